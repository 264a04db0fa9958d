"""The leaves of a MIME tree: which are the body, and which are attached files."""

import codecs
import re
from collections.abc import Iterator
from email.message import Message
from pathlib import PurePosixPath

from pbem.mail import headers
from pbem.mail.html import html_lines
from pbem.mail.message import Attachment
from pbem.mail.wrapping import truer, unflow

MAX_TEXT_BYTES = 1_000_000
_TEXT_SUFFIXES = (".yaml", ".yml", ".txt", ".text", ".md", ".json")
_AS_TEXT = "Save it as plain text (.txt or .yaml), or paste its text into the mail."
_WINMAIL = (
    "Outlook packed this mail into winmail.dat, which only Outlook can open. "
    "Choose Format Text > Plain Text or HTML, and send it again."
)
_RTF = f"It is Rich Text (RTF). {_AS_TEXT} In TextEdit, choose Format > Make Plain Text."
_WORD = f"It is a Word or other office document. {_AS_TEXT}"
_SEALED = "It is encrypted, or sealed with S/MIME. Send it again with that turned off."
_ARCHIVE = "It is a compressed archive. Attach the file itself."
# By content, since TextEdit and Word will gladly save under the name orders.txt.
_BY_CONTENT = {
    b"{\\rtf": _RTF,
    b"\x78\x9f\x3e\x22": _WINMAIL,
    b"\xd0\xcf\x11\xe0": _WORD,
    b"%PDF-": f"It is a PDF. {_AS_TEXT}",
    b"PK\x03\x04": f"It is a Word or other office document, or a zip archive. {_AS_TEXT}",
}
_BY_SUFFIX = {".rtf": _RTF, ".zip": _ARCHIVE, ".gz": _ARCHIVE, ".7z": _ARCHIVE} | dict.fromkeys(
    (".doc", ".docx", ".odt", ".pages", ".xls", ".xlsx"), _WORD
)
_BY_TYPE = {"application/ms-tnef": _WINMAIL, "application/vnd.ms-tnef": _WINMAIL}
_REST_OF_BODY = re.compile(r"ATT\d{5}\.(txt|htm)")  # Exchange's name for text below a file
_MAC_METADATA = "application/applefile"
_LINE_END = re.compile(r"\r\n|[\r\u2028\u2029]")


class UnreadableMail(Exception):
    """The body cannot be read. The message is for its sender."""


def payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _decode(part: Message, data: bytes) -> str:
    """The mark or the declared charset decides; a byte that does not fit shows as U+FFFD."""
    charset = part.get_content_charset() or "utf-8"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        charset = "utf-16"
    elif data.startswith(codecs.BOM_UTF8) or charset == "us-ascii":
        charset = "utf-8"
    elif charset == "iso-8859-1":  # the label that Windows programs put on their curly quotes
        charset = "cp1252"
    try:
        text = data.decode(charset, "replace").encode(errors="replace").decode()
    except (LookupError, ValueError):
        text = data.decode("utf-8", "replace")
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))


def _children(part: Message) -> list[Message]:
    inside = part.get_payload() if part.is_multipart() else []
    return [child for child in inside if isinstance(child, Message)]


def _name(part: Message) -> str:
    return headers.decoded(headers.one_line(str(part.get_filename("")))[:255])


def _is_body(part: Message) -> bool:
    if part.get_content_type() not in ("text/plain", "text/html"):
        return False
    if name := _name(part):
        return bool(_REST_OF_BODY.fullmatch(name))
    return part.get_content_disposition() != "attachment"


def body_lines(part: Message) -> list[str]:
    """Every piece of the body in turn: Apple Mail splits it around each attachment."""
    if part.get_content_maintype() != "multipart":
        return _leaf_lines(part) if _is_body(part) else []
    if part.get_content_subtype() == "alternative":
        return _best_version(_children(part))
    return [line for child in _children(part) for line in body_lines(child)]


def _best_version(children: list[Message]) -> list[str]:
    versions: list[list[str]] = []
    for child in children:
        try:
            versions += filter(None, [body_lines(child)])
        except UnreadableMail:  # Word's HTML for a quoted report can be ten times its text
            if not versions:
                raise
    return truer(versions[0], versions[-1]) if len(versions) > 1 else next(iter(versions), [])


def _leaf_lines(part: Message) -> list[str]:
    data = payload(part)
    if part.get_content_subtype() == "html":
        data = re.sub(rb"data:image/[^\"'\s]+", b"", data)  # a quoted report's maps
    if len(data) > MAX_TEXT_BYTES:
        raise UnreadableMail(
            f"Its text is over the limit of {MAX_TEXT_BYTES // 10**6} MB. "
            "Delete the quoted mail below yours, and send it again."
        )
    text = _decode(part, data)
    if part.get_content_subtype() == "html":
        lines = html_lines(text)
    else:
        lines = text.removesuffix("\n").split("\n")
        if str(part.get_param("format")).lower() == "flowed":
            lines = unflow(lines, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return [line.replace("\xa0", " ") for line in lines] if any(map(str.strip, lines)) else []


def attachments(part: Message) -> Iterator[Attachment]:
    """Files at any depth, but none from inside an attached mail, which someone else wrote."""
    media_type = part.get_content_type()
    if part.get_content_maintype() == "multipart":
        if not part.is_multipart():
            raise UnreadableMail("It arrived damaged: its parts cannot be told apart.")
        if media_type == "multipart/encrypted":
            raise UnreadableMail(_SEALED)
        for child in _children(part):
            if not _is_spare(child, part):
                yield from attachments(child)
    elif media_type.endswith("pkcs7-mime"):
        raise UnreadableMail(_SEALED)
    elif part.get_content_maintype() == "message":
        why = "It is a whole mail. Attach the file itself, or paste its text."
        yield Attachment(_name(part) or "attached mail", media_type, b"", unreadable=why)
    elif not _is_body(part) and media_type != _MAC_METADATA:
        yield _attachment(part)


def _is_spare(part: Message, parent: Message) -> bool:
    """The body once more, in a form for a watch or a calendar, or Gmail's emoji reaction."""
    return (
        parent.get_content_subtype() == "alternative"
        and part.get_content_maintype() == "text"
        and not _name(part)
        and any(map(_is_body, _children(parent)))
    )


def _attachment(part: Message) -> Attachment:
    name, media_type, data = _name(part), part.get_content_type(), payload(part)
    suffix = PurePosixPath(name.lower()).suffix
    why = (
        _BY_TYPE.get(media_type)
        or _BY_SUFFIX.get(suffix)
        or next((why for start, why in _BY_CONTENT.items() if data.startswith(start)), None)
    )
    is_text = suffix in _TEXT_SUFFIXES or media_type == "text/plain" or "yaml" in media_type
    if name and not suffix and media_type == "application/octet-stream":
        is_text = b"\0" not in data  # a file saved as plain "orders"
    if not (why or is_text or name) and media_type.startswith("text/"):
        why = f"It is written as {headers.one_line(media_type)[:40]}. Send it as plain text."
    if why or not is_text:
        return Attachment(name, media_type, data, unreadable=why)
    if len(data) > MAX_TEXT_BYTES:
        why = f"It is over the limit of {MAX_TEXT_BYTES // 10**6} MB for a text file."
    elif "\0" in (text := _decode(part, data)):
        why = "It is not plain text. Save it as UTF-8, or paste its text into the mail."
    else:
        return Attachment(name, media_type, data, text=text)
    return Attachment(name, media_type, data, unreadable=why)

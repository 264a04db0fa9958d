"""An `Outgoing` as bytes.

The parts are joined here because the standard generator walks every line of every picture in
Python, which for a report with its maps costs more than resolving the turn.
"""

import base64
import binascii
import hashlib
import re
from datetime import datetime
from email.header import Header
from email.utils import encode_rfc2231, format_datetime, formataddr

from pbem.mail.headers import MESSAGE_ID, is_address, one_line
from pbem.mail.message import File, Outgoing

MAX_SUBJECT_CHARS = 400
MAX_REFERENCES = 10
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_.@-]+")


def compose(mail: Outgoing, sender: str, date: datetime, name: str = "") -> bytes:
    """The whole mail, marked as automatic so that no away notice answers it."""
    if not (is_address(mail.to) and is_address(sender) and MESSAGE_ID.fullmatch(mail.message_id)):
        raise ValueError("a mail needs two bare addresses and a <Message-ID>")
    headers = [
        f"From: {formataddr((one_line(name), sender))}",
        f"To: {mail.to}",
        f"Subject: {_subject(mail.subject)}",
        f"Date: {format_datetime(date)}",
        f"Message-ID: {mail.message_id}",
        *_thread(mail),
        f"Auto-Submitted: {'auto-replied' if mail.in_reply_to else 'auto-generated'}",
        "X-Auto-Response-Suppress: OOF, AutoReply",
        "MIME-Version: 1.0",
    ]
    return "\r\n".join([*headers, ""]).encode("ascii") + _body(mail)


def _subject(text: str) -> str:
    text = one_line(text)[:MAX_SUBJECT_CHARS].encode(errors="replace").decode()
    if text.isascii() and "=?" not in text:
        return text
    return Header(text, "utf-8", header_name="Subject").encode(linesep="\r\n")


def _thread(mail: Outgoing) -> list[str]:
    """A mail also refers to itself. Microsoft replaces its Message-ID, but replies keep this."""
    parent = mail.in_reply_to if MESSAGE_ID.fullmatch(mail.in_reply_to or "") else None
    earlier = (*mail.references, parent) if parent else ()
    chain = dict.fromkeys(filter(MESSAGE_ID.fullmatch, (*earlier, mail.message_id)))
    references = "References: " + "\r\n ".join(list(chain)[-MAX_REFERENCES:])
    return [f"In-Reply-To: {parent}", references] if parent else [references]


def _body(mail: Outgoing) -> bytes:
    # "=_" occurs in neither quoted-printable nor base64, so no content can imitate a boundary.
    mark = "=_" + hashlib.sha256(mail.message_id.encode()).hexdigest()[:12]
    body = _text("plain", mail.text)
    images = [_file(image, "inline") for image in mail.images]
    files = [_file(file, "attachment") for file in mail.attachments]
    if mail.html is None:
        files = images + files
    else:
        page = _multipart(
            'related; type="text/html"', f"{mark}r", _text("html", mail.html), *images
        )
        body = _multipart("alternative", f"{mark}a", body, page)
    return _multipart("mixed", f"{mark}m", body, *files)


def _multipart(subtype: str, boundary: str, *parts: bytes) -> bytes:
    if len(parts) == 1:
        return parts[0]
    head = f'Content-Type: multipart/{subtype};\r\n boundary="{boundary}"\r\n'.encode()
    rule = f"\r\n--{boundary}".encode()
    return (rule + b"\r\n").join([head, *parts]) + rule + b"--\r\n"


def _text(subtype: str, text: str) -> bytes:
    lines = re.sub(r"\r\n?", "\n", text).removesuffix("\n") + "\n"
    encoded = binascii.b2a_qp(lines.encode(errors="replace")).replace(b"\n", b"\r\n")
    return (
        f"Content-Type: text/{subtype}; charset=utf-8\r\n"
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    ).encode() + encoded


def _file(file: File, disposition: str) -> bytes:
    plain = _PLAIN_NAME.fullmatch(file.name)
    name = f'filename="{file.name}"' if plain else f"filename*={encode_rfc2231(file.name, 'utf-8')}"
    charset = "; charset=utf-8" if file.media_type.startswith("text/") else ""
    encoding, data = _encoded(file)
    headers = [
        f"Content-Type: {one_line(file.media_type)}{charset}",
        f"Content-Disposition: {disposition}; {name}",
        f"Content-Transfer-Encoding: {encoding}",
    ]
    if disposition == "inline":
        if not plain:
            raise ValueError("an image's name is its Content-ID, so it must be plain ASCII")
        headers.append(f"Content-ID: <{file.name}>")
    return "\r\n".join([*headers, "", ""]).encode("ascii") + data.replace(b"\n", b"\r\n")


def _encoded(file: File) -> tuple[str, bytes]:
    """Text is a fifth smaller as quoted-printable. Line ends are escaped, so no byte changes."""
    if file.media_type.startswith("text/") or file.media_type == "application/json":
        return "quoted-printable", binascii.b2a_qp(file.data, istext=False).replace(b"\r", b"")
    return "base64", base64.encodebytes(file.data)

"""Bytes from a mailbox as an `Incoming`."""

import hashlib
import re
from dataclasses import replace
from datetime import datetime
from email import message_from_bytes
from email.message import Message
from email.parser import BytesHeaderParser

from pbem.mail import automatic, headers, parts
from pbem.mail.message import Incoming, Kind
from pbem.mail.parts import UnreadableMail
from pbem.mail.quoting import mark_lines

MAX_MAIL_BYTES = 10_000_000
MAX_HEAD_BYTES = 200_000
MAX_PARTS = 200
MAX_LINES = 20_000
_MAX_RAW_LINES = 250_000  # a mail at the size limit has 130,000 lines of base64
_BOUNCE_BYTES = 100_000
_HEAD_END = re.compile(rb"\r?\n\r?\n")
_PART_HEADER = re.compile(rb"[\r\n]content-type:", re.I)
_BOUNDARY = re.compile(rb"boundary[*0-9 ]*=", re.I)
_MAX_MULTIPARTS = 20
_SHORTEN = "Send it again without large attachments or the quoted mail."


def read_mail(raw: bytes, arrived: datetime, size: int | None = None) -> Incoming:
    """Read a mail. Of one past the size limit, give just the headers and the true `size`."""
    end = _HEAD_END.search(raw)
    split = end.end() if end else len(raw)
    head = BytesHeaderParser(policy=headers.POLICY).parsebytes(raw[: min(split, MAX_HEAD_BYTES)])
    body = raw[split:]
    mail = _envelope(head, body, arrived)
    if mail.kind is Kind.BOUNCE:
        text = body[:_BOUNCE_BYTES].decode(errors="replace")
        return replace(mail, bounce=automatic.read_bounce(head, text))
    if mail.kind is not Kind.PERSONAL:
        return mail
    try:
        if max(size or 0, len(raw)) > MAX_MAIL_BYTES or split > MAX_HEAD_BYTES:
            raise UnreadableMail(
                f"It is over the limit of {MAX_MAIL_BYTES // 10**6} MB. {_SHORTEN}"
            )
        return _with_content(mail, raw)
    except UnreadableMail as error:
        return replace(mail, problem=str(error))


def _envelope(head: Message, body: bytes, arrived: datetime) -> Incoming:
    parent = headers.message_ids(head, "in-reply-to")[:1]
    earlier = [one for one in headers.message_ids(head, "references") if one not in parent]
    return Incoming(
        sender=headers.sender(head),
        subject=headers.decoded(headers.value(head, "subject")),
        message_id=next(iter(headers.message_ids(head, "message-id")), None),
        digest=_digest(head, body),
        arrived=arrived,
        kind=automatic.classify(head),
        in_reply_to=next(iter(parent), None),
        references=(*earlier, *parent),
        dmarc_failed=automatic.dmarc_failed(head),
    )


def _digest(head: Message, body: bytes) -> str:
    """Leave out what servers add or change on the way."""
    written = [
        headers.value(head, name)
        for name in ("from", "date", "message-id", "subject", "in-reply-to")
    ]
    digest = hashlib.sha256("\n".join([*written, ""]).encode())
    digest.update(body.replace(b"\r\n", b"\n").rstrip())
    return digest.hexdigest()


def _with_content(mail: Incoming, raw: bytes) -> Incoming:
    # Counted before parsing, which would take long on such a mail.
    too_many = UnreadableMail(f"It has over {MAX_PARTS} parts, or is nested too deep. {_SHORTEN}")
    if (
        len(_PART_HEADER.findall(raw)) > MAX_PARTS
        or len(_BOUNDARY.findall(raw)) > _MAX_MULTIPARTS
        or raw.count(b"\n--") > MAX_LINES
    ):
        raise too_many
    too_long = UnreadableMail(f"It is over the limit of {MAX_LINES:,} lines. {_SHORTEN}")
    if max(raw.count(b"\n"), raw.count(b"\r")) > _MAX_RAW_LINES:
        raise too_long
    try:
        message = message_from_bytes(raw, policy=headers.POLICY)
        files = tuple(parts.attachments(message))
        lines = parts.body_lines(message)
    except (ValueError, LookupError, TypeError) as error:  # malformed parameters raise late
        raise UnreadableMail("It arrived damaged: its headers are malformed.") from error
    if len(files) > MAX_PARTS:
        raise too_many
    if len(lines) > MAX_LINES:
        raise too_long
    return replace(mail, lines=mark_lines(lines), attachments=files)

"""Header values as clean text.

Mail is parsed with the `compat32` policy, which leaves headers alone. The modern policy raises on
malformed ones as they are read, and is many times slower.
"""

import re
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses

MAX_HEADER_CHARS = 8000
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_ADDRESS = re.compile(r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[A-Za-z0-9][A-Za-z0-9.-]{0,252}")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f]+")


class _Bounded(Compat32):
    """Cuts each header short, since parsing parameters takes quadratic time."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, text = super().header_source_parse(sourcelines)
        return name, text[:MAX_HEADER_CHARS]


POLICY = _Bounded()


def is_address(text: str) -> bool:
    """Whether this is a bare address that is safe in a header and an SMTP command."""
    return _ADDRESS.fullmatch(text) is not None


def one_line(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def values(message: Message, name: str) -> list[str]:
    """Every header of this lower-case name, from the top down."""
    return [
        one_line(str(value).encode(errors="surrogateescape").decode(errors="replace"))
        for key, value in message.raw_items()
        if key.lower() == name
    ]


def value(message: Message, name: str) -> str:
    return next(iter(values(message, name)), "")


def decoded(text: str) -> str:
    """Undo `=?utf-8?q?...?=`, leaving a malformed word as it came."""
    try:
        text = str(make_header(decode_header(text))) if text.isascii() else text
    except (HeaderParseError, LookupError, ValueError):
        return text
    return one_line(text.encode(errors="replace").decode())


def _addresses(message: Message, name: str) -> list[str]:
    fields = [field for field in values(message, name) if field]
    try:
        return [address.lower() for _, address in getaddresses(fields) if "@" in address]
    except RecursionError:  # comments nested without end
        return []


def sender(message: Message) -> str | None:
    found = _addresses(message, "from")
    return found[0] if len(found) == 1 and is_address(found[0]) else None


def message_ids(message: Message, name: str) -> list[str]:
    return MESSAGE_ID.findall(value(message, name))

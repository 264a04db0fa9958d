"""Text as editors, phones and mail programs leave it."""

import json
import re
from pathlib import Path

from pbem.files import limits
from pbem.model.faults import refusal

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"

_SPACES = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_LINE_ENDS = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys(CURLY_QUOTES, '"')
    | dict.fromkeys("\u200c\u200d", "")
    | {"\u2026": "..."}
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
)
_AS_PLAIN_TEXT = "Save it as plain text, in UTF-8."


def read_file(path: Path) -> bytes:
    """No more of it than is needed to see that it is too large."""
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def lines_of(data: bytes | str, source: str, most: int = limits.FILE_BYTES) -> list[str]:
    """The lines of a file, with ordinary spaces and nothing invisible."""
    if len(data) > most:
        raise refusal(f"This is over the limit of {most // 1000:,} KB.", source=source)
    text = data if isinstance(data, str) else _decoded(data, source)
    if text.startswith("{\\rtf"):
        raise refusal("This is rich text (RTF).", _AS_PLAIN_TEXT, source=source)
    text = tidy(_LINE_ENDS.sub("\n", text))
    if found := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        cause = f"This holds a control character (U+{ord(found[0]):04X})."
        raise refusal(cause, _AS_PLAIN_TEXT, line, source)
    return _without_tabs(text.split("\n"))


def tidy(text: str) -> str:
    return _SPACES.sub(" ", _INVISIBLE.sub("", text))


def plain(text: str) -> str:
    """With the punctuation of a typewriter. For keywords and names, never for prose."""
    return text.translate(_PLAIN)


def folded(text: str) -> str:
    """A key or a name, as it is compared."""
    return " ".join(plain(text).lower().split())


def keyword(text: str) -> str:
    """`Dig in`, `dig-in` and `dig_in` are all `dig_in`."""
    return re.sub("[ -]", "_", folded(text))


def indent_of(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def _decoded(data: bytes, source: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal("This is not UTF-8 text.", _AS_PLAIN_TEXT, line, source) from None


def _without_tabs(lines: list[str]) -> list[str]:
    """Where other lines are indented with spaces, a leading tab stays: its width is in doubt."""
    mixed = any(line.startswith(" ") and line.strip() for line in lines)
    # Two is the width of the "- " that starts a list item.
    return [(line if mixed and line[:1] == "\t" else line.expandtabs(2)).rstrip() for line in lines]

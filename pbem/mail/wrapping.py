"""Undoing the line breaks that mail programs add."""

import re
from collections.abc import Iterable

_ENTRY = re.compile(r" *[\w-]+:")
_SHORTEST_FLOW = 50
_SHORTEST_WRAP = 68
_LONGEST_WRAP = 80
_MOST_PIECES = 40


def unflow(lines: Iterable[str], delete_space: bool) -> list[str]:
    """Decode format=flowed (RFC 3676), in which a line that ends in a space goes on."""
    paragraphs: list[tuple[int, list[str]]] = []
    flowing = False
    above = ""
    for line in lines:
        text = line.lstrip(">")
        depth = len(line) - len(text)
        text = text.removeprefix(" ")
        # Some programs leave in a space typed at the end of a line. It must not join two entries.
        stray = len(above) < _SHORTEST_FLOW and not above.endswith(", ") and _ENTRY.match(text)
        if not flowing or stray or paragraphs[-1][0] != depth or text == "-- ":
            paragraphs.append((depth, []))
        above = line
        flowing = text.endswith(" ") and text != "-- "
        paragraphs[-1][1].append(text[:-1] if flowing and delete_space else text)
    return [("> " if depth else "") + "".join(pieces) for depth, pieces in paragraphs]


def may_be_wrapped(line: str, below: str) -> bool:
    """Whether the first word below would not have fitted on this line."""
    if not line.strip() or not below.strip() or below[0].isspace() or len(line) > _LONGEST_WRAP:
        return False
    return len(line) + 1 + len(below.split(maxsplit=1)[0]) > _SHORTEST_WRAP


def rejoin(plain: list[str], rich: list[str]) -> list[str]:
    """Mend a hard-wrapped text part, as Gmail writes it, from the lines of its HTML twin."""
    whole = {" ".join(line.split()) for line in rich}
    mended = []
    start = 0
    while start < len(plain):
        end = _paragraph_end(plain, start, whole)
        mended.append(" ".join([*(line.rstrip() for line in plain[start:end]), plain[end]]))
        start = end + 1
    return mended


def _paragraph_end(plain: list[str], start: int, whole: set[str]) -> int:
    joined = " ".join(plain[start].split())
    if joined in whole:
        return start
    for end in range(start + 1, min(start + _MOST_PIECES, len(plain))):
        if not may_be_wrapped(plain[end - 1], plain[end]):
            break
        joined = " ".join([joined, *plain[end].split()])
        if joined in whole:
            return end
    return start

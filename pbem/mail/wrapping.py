"""Undoing the line breaks that mail programs add."""

import re
from collections.abc import Iterable
from itertools import pairwise

_ENTRY = re.compile(r" *[\w-]+:")
_SHORTEST_FLOW = 50
_SHORTEST_WRAP = 68
_LONGEST_WRAP = 80
_MOST_COMPARED = 200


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


def truer(plain: list[str], rich: list[str]) -> list[str]:
    """Of a text part and its HTML twin, the one that the writer saw.

    That is nearly always the HTML. In the text made from it, Gmail wraps lines and stars bold
    words, and Samsung and Yahoo run lines together. But HTML made from Markdown joins short lines.
    """
    page = "\n".join(" ".join(line.split()) for line in rich)
    for line, below in pairwise(plain[:_MOST_COMPARED]):
        if line.startswith(">") or "@" in line:  # the quote begins
            break
        typed_break = line.strip() and below.strip() and len(line) < _SHORTEST_FLOW
        joined = " ".join(f"{line} {below}".split())
        if typed_break and not may_be_wrapped(line, below) and joined in page:
            return plain
    return rich

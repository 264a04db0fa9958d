"""Rule 1.1: flat-topped hexes, with columns B, D, F.. half a hex lower.

A hex is one integer that packs its axial coordinates. So hexes sort by column and then row, and
the difference of two is the same anywhere on the map, which lets sight lines be worked out once.
"""

import math
import re
from enum import StrEnum
from functools import cache, lru_cache
from string import ascii_uppercase

type Hex = int

COLUMN = 4001  # odd, so that a row of hexes spreads well in a hash table


class Direction(StrEnum):
    NORTH = "north"
    NORTH_EAST = "north-east"
    SOUTH_EAST = "south-east"
    SOUTH = "south"
    SOUTH_WEST = "south-west"
    NORTH_WEST = "north-west"


STEPS = (-1, COLUMN - 1, COLUMN, 1, 1 - COLUMN, -COLUMN)
"""What to add to a hex to reach each neighbour, clockwise from north."""

_LABEL = re.compile(r"([A-Z]{1,2})([0-9]{1,3})", re.IGNORECASE | re.ASCII)


def axial(offset: int) -> tuple[int, int]:
    q, r = divmod(offset + COLUMN // 2, COLUMN)
    return q, r - COLUMN // 2


def hex_at(column: int, row: int) -> Hex:
    """Both count from 0, so A1 is (0, 0). No hex on a map is 0, so a hex is always true."""
    return (column + 1) * COLUMN + row - column // 2


def column_row(hex: Hex) -> tuple[int, int]:
    column, r = axial(hex - COLUMN)
    return column, r + column // 2


def column_letters(column: int) -> str:
    first, last = divmod(column, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def label(hex: Hex) -> str:
    column, row = column_row(hex)
    return f"{column_letters(column)}{row + 1}"


def parse_hex(text: str) -> Hex | None:
    """The hex that a label such as `d4` names, whether or not a given map reaches it."""
    found = _LABEL.fullmatch(text)
    if not found or not int(found[2]):
        return None
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return hex_at(column - 1, int(found[2]) - 1)


class _Lengths(dict[int, int]):
    def __missing__(self, offset: int) -> int:
        q, r = axial(offset)
        self[offset] = length = max(abs(q), abs(r), abs(q + r))
        return length


LENGTH = _Lengths()
"""`LENGTH[a - b]` is `distance(a, b)`, for inner loops."""


def distance(a: Hex, b: Hex) -> int:
    return LENGTH[a - b]


def neighbours(hex: Hex) -> list[Hex]:
    """All six, clockwise from north, whether or not they are on the map."""
    return [hex + step for step in STEPS]


@lru_cache(maxsize=64)
def _disc(radius: int) -> tuple[int, ...]:
    span = range(-radius, radius + 1)
    return tuple(q * COLUMN + r for q in span for r in span if abs(q + r) <= radius)


def within(hex: Hex, radius: int) -> list[Hex]:
    """In order, with `hex` itself, whether or not they are on the map."""
    return [hex + offset for offset in _disc(radius)]


def straight_line(a: Hex, b: Hex) -> list[Hex] | None:
    """From a to b, both included, if they lie in one of the six directions from each other."""
    length = distance(a, b)
    for step in STEPS:
        if a + step * length == b:
            return [a + step * n for n in range(length + 1)]
    return None


@cache
def centre(hex: Hex) -> tuple[float, float]:
    """Right and down from the centre of A1, for hexes that measure 1 from centre to corner."""
    q, r = axial(hex - COLUMN)
    return 1.5 * q, math.sqrt(3) * (r + q / 2)


def direction(origin: Hex, towards: Hex) -> Direction:
    """The nearest of the six directions. A tie goes to the first, clockwise from north."""
    return _direction(towards - origin)


@lru_cache(maxsize=4096)
def _direction(offset: int) -> Direction:
    q, r = axial(offset)
    along = [(2 * q + r) * dq + (2 * r + q) * dr for dq, dr in map(axial, STEPS)]
    return list(Direction)[along.index(max(along))]


def hexside(a: Hex, b: Hex) -> int:
    """One key for the side between two adjacent hexes, whichever is named first."""
    return a + b

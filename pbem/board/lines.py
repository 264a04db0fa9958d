"""The geometry of a line from centre to centre, in whole numbers.

Points are on a grid where a hex is 4 wide and 2 high. That squashes the picture, but changes
nothing about which sides a line crosses.
"""

from functools import lru_cache
from typing import NamedTuple

from pbem.board.hexes import STEPS, axial, hexside

# Side n of a hex runs from corner n to corner n + 1, clockwise from the north side.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


class Crossing(NamedTuple):
    """A side that a line meets. Hexes are offsets from the line's start."""

    side: int
    behind: int
    ahead: int
    along: bool
    """The line runs along this side instead of crossing it."""
    past_midway: int
    """Negative before the line's midpoint, 0 on it and positive beyond."""


type Trace = tuple[Crossing, ...]


def _point(offset: int) -> tuple[int, int]:
    q, r = axial(offset)
    return 3 * q, 2 * r + q


def _trace(offset: int) -> Trace:
    """Walk a line that has been moved a hair to one hand, so that it meets no corner."""
    dx, dy = _point(offset)
    crossings = []
    here = 0
    while here != offset:
        x, y = _point(here)
        off_line = [dx * (y + cy) - dy * (x + cx) for cx, cy in _CORNERS]
        onward = here
        for n, step in enumerate(STEPS):
            first, second = off_line[n], off_line[n + 1]
            along = first == second == 0
            if along or first <= 0 < second:
                # How far each corner is past the midpoint, weighted to where the line meets them.
                a, b = (
                    (2 * (x + cx) - dx) * dx + (2 * (y + cy) - dy) * dy
                    for cx, cy in _CORNERS[n : n + 2]
                )
                past = a + b if along else a * second - b * first
                beyond = here + step
                crossings.append(Crossing(hexside(here, beyond), here, beyond, along, past))
                onward = onward if along else beyond
        here = onward
    return tuple(crossings)


def _turned(crossing: Crossing, offset: int) -> Crossing:
    side, behind, ahead, along, past_midway = crossing
    return Crossing(2 * offset - side, offset - ahead, offset - behind, along, -past_midway)


@lru_cache(maxsize=8192)
def traces(offset: int) -> tuple[Trace, ...]:
    """One trace, or one to either hand where the line meets a corner or runs along a side."""
    left = _trace(offset)
    # The grid looks the same turned about the line's midpoint, which swaps the two hands.
    right = tuple(_turned(crossing, offset) for crossing in reversed(left))
    return (left,) if left == right else (left, right)


@lru_cache(maxsize=8192)
def passed_through(offset: int) -> tuple[int, ...]:
    """The hexes between the two ends whose inside the line enters, as offsets from its start."""
    entered = [{c.ahead for c in trace if not c.along} - {offset} for trace in traces(offset)]
    return tuple(sorted(set.intersection(*entered)))

"""Rule 4.1: the line of sight."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from functools import lru_cache

from pbem.board.board import Board
from pbem.board.hexes import COLUMN, LENGTH, Hex, neighbours
from pbem.board.lines import Crossing, Trace, traces
from pbem.board.terrain import Colour, Level

_GROUND, _SLOPE, _HILLTOP = Level
_LEAFY = frozenset({Colour.GREEN, Colour.GREY})
_LINES_A_HEX = 6  # about half a megabyte for a usual board
_FEW = 12


def in_sight(board: Board, a: Hex, b: Hex) -> bool:
    """Most units stand still, so the same lines are asked for again and again."""
    known, line = board.sight_lines, a << 32 | b if a < b else b << 32 | a
    clear = known.get(line)
    if clear is None:
        if len(known) >= _LINES_A_HEX * len(board.terrain):
            known.clear()
        clear = known[line] = _sees(board, a, b)
    return clear


def _sees(board: Board, a: Hex, b: Hex) -> bool:
    if LENGTH[a - b] <= 1:
        return True
    if board.level[a] > board.level[b]:
        a, b = b, a
    if board.level[b] is _GROUND and (a in board.gullies or b in board.gullies):
        return False
    for trace in traces(b - a):  # noqa: SIM110 - a generator here costs a fifth of all spotting
        if _clear(board, a, b, trace):
            return True
    return False


def _clear(board: Board, low: Hex, high: Hex, trace: Trace) -> bool:
    screens, origin = board.screens, 2 * low
    oranges = 0
    for crossing in trace:
        side = origin + crossing[0]
        if side not in screens:
            continue
        colours = board.colours.get(side, ())
        leafy = not _LEAFY.isdisjoint(colours) or _through_cover(board, low, high, crossing)
        if leafy and _green_blocks(board, low, high, crossing):
            return False
        if Colour.BROWN in colours and _brown_blocks(board, low, high, crossing):
            return False
        if Colour.ORANGE in colours:
            oranges += 1
            if _orange_blocks(board, low, high, oranges):
                return False
    return True


def _through_cover(board: Board, low: Hex, high: Hex, crossing: Crossing) -> bool:
    """Rule 1.3: a line through woods or town crosses a green or grey side going in and out."""
    behind, ahead = low + crossing.behind, low + crossing.ahead
    return not crossing.along and (
        (ahead != high and ahead in board.cover) or (behind != low and behind in board.cover)
    )


def _green_blocks(board: Board, low: Hex, high: Hex, crossing: Crossing) -> bool:
    level = board.level
    if level[high] is _GROUND or (level[low] is _GROUND and crossing.behind == 0):
        return True
    return level.get(low + crossing.behind) is level.get(low + crossing.ahead) is _HILLTOP


def _brown_blocks(board: Board, low: Hex, high: Hex, crossing: Crossing) -> bool:
    if board.level[high] is not _HILLTOP:
        return True
    return board.level[low] is _GROUND and crossing.past_midway <= 0


def _orange_blocks(board: Board, low: Hex, high: Hex, count: int) -> bool:
    if board.level[high] is not _HILLTOP:
        return True
    return board.level[low] is not _HILLTOP and count >= 2


def field_of_view(board: Board, eyes: Iterable[Hex], radius: int) -> set[Hex]:
    """Every hex within `radius` of one of `eyes` and in sight from it."""
    seen: set[Hex] = set()
    for eye in set(eyes):
        unseen = (hex for hex in board.within(eye, radius) if hex not in seen)
        seen.update([hex for hex in unseen if _sees(board, eye, hex)])
    return seen


@lru_cache(maxsize=2048)
def _with_neighbours(hex: Hex) -> tuple[Hex, ...]:
    return hex, *neighbours(hex)


class Lookout:
    """How near a moving group of observers comes to each hex that it is asked about.

    Between two postings most observers stand still, so only the newcomers are tried again.
    """

    def __init__(self, board: Board, radius: int) -> None:
        self._board, self._radius = board, radius
        self.eyes: set[Hex] = set()
        self._all: list[Hex] = []
        self._new: list[Hex] = []
        self._now: dict[Hex, tuple[int, Hex | None]] = {}
        self._before = self._now

    def post(self, eyes: set[Hex]) -> None:
        if eyes != self.eyes:
            self._all, self._new, self.eyes = sorted(eyes), sorted(eyes - self.eyes), eyes
            self._before, self._now = self._now, {}

    def man(self, eye: Hex) -> list[Hex]:
        """Add one observer. Gives the hexes, of those asked about, to which it may matter."""
        self.eyes.add(eye)
        insort(self._all, eye)
        self._before = {}
        nearer = [hex for hex, (range, _) in self._now.items() if LENGTH[eye - hex] < range]
        seen = [hex for hex in nearer if in_sight(self._board, eye, hex)]
        self._now.update((hex, (LENGTH[eye - hex], eye)) for hex in seen)
        return [*seen, *_with_neighbours(eye)]

    def vacate(self, eye: Hex) -> list[Hex]:
        """The reverse of `man`."""
        self.eyes.remove(eye)
        del self._all[bisect_left(self._all, eye)]
        self._before = {}
        watched = [hex for hex, (_, nearest) in self._now.items() if nearest == eye]
        self.forget(watched)
        return [*watched, *_with_neighbours(eye)]

    def forget(self, hexes: Iterable[Hex]) -> None:
        for hex in hexes:
            self._now.pop(hex, None)

    def is_beside(self, hex: Hex) -> bool:
        """Whether an observer is in the hex or next to it."""
        return not self.eyes.isdisjoint(_with_neighbours(hex))

    def range_to(self, hex: Hex) -> int:
        """From the nearest observer that has it in sight, or more than the radius if none has."""
        if found := self._now.get(hex):
            return found[0]
        found, eyes = self._before.get(hex), self._new
        if not found or (found[1] and found[1] not in self.eyes):
            found, eyes = (self._radius + 1, None), self._all
        best = found[0]
        if len(eyes) > _FEW:
            span = best * COLUMN
            eyes = eyes[bisect_left(eyes, hex - span) : bisect_left(eyes, hex + span)]
        nearer = [(d, eye) for eye in eyes if (d := LENGTH[eye - hex]) < best]
        nearer.sort()
        for candidate in nearer:
            if in_sight(self._board, candidate[1], hex):
                found = candidate
                break
        self._now[hex] = found
        return found[0]

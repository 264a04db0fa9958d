"""Where hexes fall in a picture. Every centre is on a whole pixel, so that tiles can be pasted."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbem.board.hexes import Hex, column_row, hex_at
from pbem.board.terrain import Map

type Point = tuple[float, float]
type Pixel = tuple[int, int]

APOTHEM = math.sqrt(3) / 2
CORNERS: tuple[Point, ...] = (
    (-0.5, -APOTHEM),
    (0.5, -APOTHEM),
    (1, 0),
    (0.5, APOTHEM),
    (-0.5, APOTHEM),
    (-1, 0),
)
"""Of a hex of radius 1. Side n runs from corner n to the next, clockwise from the north side."""


def polar(length: float, degrees: float, origin: Point = (0, 0)) -> Point:
    """Degrees run clockwise from north, so side n of a hex faces 60 n."""
    angle = math.radians(degrees)
    return origin[0] + length * math.sin(angle), origin[1] - length * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> Pixel:
        return self.right - self.left, self.bottom - self.top

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point
        return (
            self.left + margin <= x <= self.right - margin
            and self.top + margin <= y <= self.bottom - margin
        )


class Grid(NamedTuple):
    radius: int
    """From a hex's centre to a corner, in pixels. A multiple of 4."""
    half: int
    """From its centre to a side. Even."""

    @property
    def pitch(self) -> int:
        """From one column to the next."""
        return self.radius * 3 // 2

    def centre(self, hex: Hex) -> Pixel:
        column, row = column_row(hex)
        radius, half = self
        return radius + column * radius * 3 // 2, half * (1 + 2 * row + column % 2)

    def whole(self, map: Map) -> Box:
        columns, rows = len(map.rows[0]), len(map.rows)
        return Box(0, 0, columns * self.pitch + self.radius // 2, (2 * rows + 1) * self.half)

    def around(self, hexes: Iterable[Hex], margin: int) -> Box:
        xs, ys = zip(*map(self.centre, hexes), strict=True)
        return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def hexes(self, box: Box) -> Iterator[tuple[Hex, Pixel]]:
        """All that lie in or beside a box, on the map or off it, with their centres in the box."""
        pitch, half = self.pitch, self.half
        for row in range(box.top // (2 * half) - 1, box.bottom // (2 * half) + 1):
            for column in range(box.left // pitch - 1, box.right // pitch + 1):
                x, y = self.radius + column * pitch, half * (1 + 2 * row + column % 2)
                yield hex_at(column, row), (x - box.left, y - box.top)


LARGE, MEDIUM, STANDARD = Grid(48, 42), Grid(36, 32), Grid(28, 24)
SMALL, TINY, DISTANT = Grid(20, 18), Grid(16, 14), Grid(12, 10)


def grid_for(map: Map) -> Grid:
    """The scale at which a whole map is drawn."""
    for grid, most_pixels in ((LARGE, 1.3e6), (MEDIUM, 1.8e6), (STANDARD, 4e6), (SMALL, 6e6)):
        if math.prod(grid.whole(map).size) <= most_pixels:
            return grid
    return TINY

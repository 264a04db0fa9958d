"""One part of the map at one scale, being drawn on."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from pbem.board.hexes import STEPS, Hex
from pbem.report.maps import marks
from pbem.report.maps.counters import Piece, Size, stack
from pbem.report.maps.grid import Box, Grid, Pixel, Point, bearing, polar
from pbem.report.maps.palette import Ink, indexed
from pbem.report.maps.pen import Sprite, stamp


class Sheet:
    """Its ground may be a strip of the box, which starts `skip` pixels down."""

    def __init__(
        self, ground: Image.Image, grid: Grid, box: Box, bold: bool = False, skip: int = 0
    ) -> None:
        self.image = ground.convert("RGB")
        self.grid, self.box, self.size = grid, box, Size.on(grid, bold)
        self.inside = Box(0, 0, *box.size)
        self._strip = Box(0, skip, ground.width, skip + ground.height)
        self.shown: set[str] = set()
        """The kinds of mark that were drawn, for the legend."""

    def at(self, hex: Hex) -> Pixel:
        x, y = self.grid.centre(hex)
        return x - self.box.left, y - self.box.top

    def put(self, sprite: Sprite, point: Point) -> None:
        stamp(self.image, sprite, (point[0], round(point[1]) - self._strip.top))

    def mark(self, sprite: Sprite, hex: Hex, offset: Point = (0, 0)) -> None:
        """The offset is in hex radii."""
        (x, y), radius = self.at(hex), self.grid.radius
        if self._strip.holds((x, y), -2 * radius):
            self.put(sprite, (x + offset[0] * radius, y + offset[1] * radius))

    def label(self, sprite: Sprite, point: Point) -> None:
        """Moved in from the edge, if need be, so that all of it can be read."""
        across, down = sprite.width / 2 + 2, sprite.height / 2 + 2
        x = min(max(point[0], across), self.inside.right - across)
        self.put(sprite, (x, min(max(point[1], down), self.inside.bottom - down)))

    def stack(self, pieces: list[Piece], hex: Hex) -> None:
        at, radius = self.at(hex), self.grid.radius
        if self.inside.holds(at, -radius) and self._strip.holds(at, -6 * radius):
            for sprite, (x, y) in stack(pieces, self.size):
                self.put(sprite, (at[0] + x, at[1] + y))

    def path(self, hexes: Sequence[Hex], ink: Ink, later: bool = False) -> None:
        """A jump between hexes that do not touch is left blank."""
        for start, end in pairwise(hexes):
            if end - start in STEPS:
                (ax, ay), (bx, by) = self.at(start), self.at(end)
                sprite = marks.leg(self.grid, STEPS.index(end - start) % 3, ink, later)
                self.put(sprite, ((ax + bx) // 2, (ay + by) // 2))

    def arrow(self, start: Point, end: Point, ink: Ink, short: float) -> None:
        """Its head alone, `short` radii before the end."""
        radius, degrees = self.grid.radius, bearing(start, end)
        head = marks.arrowhead(radius, round(degrees / 6) * 6 % 360, ink)
        self.put(head, polar(-short * radius, degrees, end))

    def fire(self, start: Point, end: Point, ink: Ink, lobbed: bool = False) -> None:
        """Dashes, or dots for shells that are `lobbed`."""
        radius, degrees = self.grid.radius, bearing(start, end)
        length, spacing = (0.0, 0.4) if lobbed else (0.34, 0.72)
        dash = marks.dash(radius, 0 if lobbed else round(degrees / 6) * 6 % 180, ink, length)
        dx, dy = polar(radius, degrees)
        for n in range(int((math.dist(start, end) / radius - 1.9) / spacing) + 1):
            back = 1.55 + n * spacing
            self.put(dash, (end[0] - back * dx, end[1] - back * dy))

    def sight_line(self, start: Hex, end: Hex, ink: Ink) -> None:
        origin, target = self.at(start), self.at(end)
        degrees, speck = bearing(origin, target), marks.speck(self.grid.radius, ink)
        for back in range(self.grid.radius, int(math.dist(origin, target)), self.grid.radius // 3):
            self.put(speck, polar(-back, degrees, target))

    def exit(self, inner: Point, outer: Point) -> Point:
        """Where the line between them leaves the sheet."""
        share = min(
            ((0 if far < 0 else limit) - near) / (far - near)
            for near, far, limit in zip(inner, outer, self.box.size, strict=True)
            if not 0 <= far <= limit
        )
        return inner[0] + (outer[0] - inner[0]) * share, inner[1] + (outer[1] - inner[1]) * share

    def finish(self) -> Image.Image:
        return indexed(self.image)

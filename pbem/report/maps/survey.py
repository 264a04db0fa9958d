"""Lays a map's tiles, layer by layer, over one part of it."""

from collections.abc import Collection
from itertools import pairwise

from PIL import Image

from pbem.board.board import Board
from pbem.board.hexes import STEPS, Hex, column_letters, column_row, hex_at, hexside
from pbem.board.terrain import HILLTOPS, TOWNS, WOODS, Colour, Edge, Terrain
from pbem.report.maps import palette as inks
from pbem.report.maps import tiles, ways
from pbem.report.maps.grid import SMALL, Box, Grid, Pixel
from pbem.report.maps.pen import Sprite, lettering, stamp

_STREAMS = frozenset({Terrain.GULLY, Terrain.FORD})
_WATERS = _STREAMS | {Terrain.POND, Terrain.SWAMP}
_HILLS = HILLTOPS | {Terrain.SLOPE}
_AREAS = (
    ({Terrain.SWAMP, Terrain.POND}, inks.MARSH, inks.MARSH),
    ({Terrain.POND}, inks.WATER, inks.DEEP_WATER),
    ({Terrain.WOODS}, inks.UNDERGROWTH, inks.TREE),
    ({Terrain.TOWN}, inks.PAVING, inks.PAVING),
)
_GROWTH = {
    **dict.fromkeys(WOODS, tiles.trees),
    **dict.fromkeys(TOWNS, tiles.houses),
    Terrain.SWAMP: tiles.reeds,
    Terrain.POND: tiles.ripples,
}
_TO_SIDE = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_OFF_THE_MAP = {Edge.NORTH: (0,), Edge.EAST: (1, 2), Edge.SOUTH: (3,), Edge.WEST: (5, 4)}


class Survey:
    def __init__(self, board: Board, grid: Grid, box: Box) -> None:
        self._board, self._grid = board, grid
        self._image = Image.new("RGB", box.size, inks.CLEAR)
        self._all = dict(grid.hexes(box))
        self._hexes = [
            (hex, at, board.terrain[hex]) for hex, at in self._all.items() if hex in board
        ]

    def draw(self, labels: bool = True) -> Image.Image:
        self._area(_HILLS, inks.SLOPE, inks.EARTH)
        self._hilltops()
        for kinds, fill, rim in _AREAS:
            self._area(kinds, fill, rim)
        self._streams()
        self._growth()
        self._hexsides()
        self._roads()
        self._margin()
        if labels:
            self._labels()
        return self._image

    def _put(self, sprite: Sprite, at: Pixel) -> None:
        stamp(self._image, sprite, at)

    def _middle(self, at: Pixel, side: int) -> Pixel:
        across, down = self._grid.pitch // 2, self._grid.half // 2
        x, y = _TO_SIDE[side]
        return at[0] + across * x, at[1] + down * y

    def _beyond(self, hex: Hex) -> Terrain:
        """Off the map the ground goes on as it was, so that a wood is cut off and not rounded."""
        column, row = column_row(hex)
        board = self._board
        nearest = hex_at(min(max(column, 0), board.columns - 1), min(max(row, 0), board.rows - 1))
        return board.terrain[nearest]

    def _area(self, kinds: Collection[Terrain], fill: inks.Ink, rim: inks.Ink) -> None:
        if not any(terrain in kinds for _, _, terrain in self._hexes):
            return
        terrain, grid = self._board.terrain, self._grid
        near = {hex + step for hex in self._all for step in STEPS}
        members = {hex for hex in near if (terrain.get(hex) or self._beyond(hex)) in kinds}
        for hex, (x, y) in self._all.items():
            for way, upper, lower in ((1, STEPS[1], STEPS[2]), (-1, STEPS[5], STEPS[4])):
                inside = hex in members, hex + upper in members, hex + lower in members
                if any(inside):
                    self._put(
                        tiles.patch(grid, way > 0, inside, fill, rim), (x + way * grid.radius, y)
                    )

    def _hilltops(self) -> None:
        for hex, at, terrain in self._hexes:
            if terrain in HILLTOPS:
                self._put(tiles.hexagon(self._grid, inks.HILLTOP), at)
                for side, step in enumerate(STEPS):
                    if self._board.terrain.get(hex + step, terrain) not in HILLTOPS:
                        self._put(tiles.hillside(self._grid, side), self._middle(at, side))

    def _leading_off(self, hex: Hex, sides: ways.Sides) -> ways.Sides:
        """A road or stream that ends at the map's edge runs on over it."""
        if len(sides) != 1:
            return sides
        exits = [side for edge in self._board.edges(hex) for side in _OFF_THE_MAP[edge]]
        onward = sorted(exits, key=lambda side: abs((side - sides[0]) % 6 - 3))
        if onward and (onward[0] - sides[0]) % 6 in (2, 3, 4):
            return tuple(sorted((*sides, onward[0])))
        return sides

    def _flows(self, hex: Hex) -> ways.Sides:
        around = [self._board.terrain.get(hex + step) for step in STEPS]
        wet = [terrain in _STREAMS for terrain in around]
        # Three stream hexes that all touch would make a ring, so their north-south link goes.
        sides = [n for n in range(6) if wet[n] and (n % 3 or not (wet[n - 1] or wet[n + 1]))]
        course = self._leading_off(hex, tuple(sides))
        mouths = [n for n in range(6) if around[n] in _WATERS and not wet[n]]
        return course if len(course) > 1 else tuple(sorted((*course, *mouths[:1])))

    def _streams(self) -> None:
        for hex, at, terrain in self._hexes:
            if terrain in _STREAMS:
                self._put(ways.stream(self._grid, self._flows(hex), terrain is Terrain.FORD), at)

    def _growth(self) -> None:
        for hex, at, terrain in self._hexes:
            luck = hex * hex * 2654435761 >> 13
            if terrain in _GROWTH:
                self._put(_GROWTH[terrain](self._grid, luck % tiles.VARIANTS), at)
            elif terrain is Terrain.CLEAR and luck % 7 == 0 and self._grid > SMALL:
                self._put(tiles.grass(self._grid, luck % tiles.VARIANTS), at)

    def _hexsides(self) -> None:
        rules, coloured = tiles.rules(self._grid), self._board.colours
        for at in self._all.values():
            self._put(rules, at)
        for hex, at in self._all.items():
            for side in (5, 0, 1):
                colours = coloured.get(hexside(hex, hex + STEPS[side]))
                if colours and hex in self._board:
                    for n, colour in enumerate(c for c in reversed(Colour) if c in colours):
                        bar = tiles.hexside(self._grid, side, colour, n > 0)
                        self._put(bar, self._middle(at, side))

    def _roads(self) -> None:
        board = self._board
        laid = {hexside(*pair) for road in board.map.roads for pair in pairwise(road)}
        for hex, at, terrain in self._hexes:
            if hex in board.roads:
                joined = [n for n in range(6) if hex + STEPS[n] in board.roads[hex]]
                sides = tuple(n for n in joined if hexside(hex, hex + STEPS[n]) in laid)
                streets = tuple(n for n in joined if n not in sides)
                sides = self._leading_off(hex, sides)
                self._put(ways.road(self._grid, sides, streets, terrain is Terrain.GULLY), at)

    def _margin(self) -> None:
        for hex, at in self._all.items():
            if hex not in self._board:
                self._put(tiles.hexagon(self._grid, inks.FRAME), at)

    def _labels(self) -> None:
        """Letters and numbers are set apart, since a map has few of each but many pairs."""
        size = 6 + self._grid.radius // 6
        for hex, (x, y), terrain in self._hexes:
            ink, halo = _label_inks(terrain, hex in self._board.roads)
            column, row = column_row(hex)
            letters = lettering(column_letters(column), size, ink, halo)
            number = lettering(str(row + 1), size, ink, halo)
            gap = -1 if halo else 0
            left = x - (letters.width + gap + number.width) // 2
            level = y - self._grid.half + size * 3 // 4 + 1
            self._put(letters, (left + letters.width // 2, level))
            self._put(number, (left + letters.width + gap + number.width // 2, level))


def _label_inks(terrain: Terrain, road: bool) -> tuple[inks.Ink, inks.Ink | None]:
    if terrain in WOODS:
        return inks.ROAD, inks.DARK_GREEN
    if terrain in TOWNS:
        return inks.FRAME, inks.ROAD
    if terrain in (Terrain.SLOPE, Terrain.GULLY):
        return inks.RIDGE, inks.SLOPE
    return inks.GRID, inks.CLEAR if road or terrain is Terrain.FORD else None

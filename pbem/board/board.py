"""A map, indexed for play."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from pbem.board.hexes import STEPS, Hex, column_row, hex_at, hexside, neighbours, within
from pbem.board.terrain import COVER, HILLTOPS, TOWNS, WOODS, Colour, Edge, Map, Terrain


class Board:
    def __init__(self, map: Map) -> None:
        self.map = map
        self.columns, self.rows = len(map.rows[0]), len(map.rows)
        by_letter = {terrain.value: terrain for terrain in Terrain}
        levels = {terrain: terrain.level for terrain in Terrain}
        self.terrain: dict[Hex, Terrain] = {
            hex_at(column, row): by_letter[map.rows[row][column]]
            for column in range(self.columns)
            for row in range(self.rows)
        }
        self.level = {hex: levels[terrain] for hex, terrain in self.terrain.items()}
        self.cover = self.hexes_of(COVER)
        self.gullies = self.hexes_of({Terrain.GULLY})
        self.colours: dict[int, frozenset[Colour]] = self._colours()
        """By `hexside(a, b)`. A wooded hilltop's edge can be both green and orange."""
        self.roads: dict[Hex, frozenset[Hex]] = self._roads()
        """For each hex on a road, the neighbours that the road leads to."""
        self.sight_lines: dict[int, bool] = {}
        """Those lately traced by `in_sight`."""

    def __contains__(self, hex: Hex) -> bool:
        return hex in self.terrain

    def hexes_of(self, kinds: Iterable[Terrain]) -> frozenset[Hex]:
        wanted = frozenset(kinds)
        return frozenset(hex for hex, terrain in self.terrain.items() if terrain in wanted)

    def neighbours(self, hex: Hex) -> list[Hex]:
        return [near for near in neighbours(hex) if near in self.terrain]

    def within(self, hex: Hex, radius: int) -> list[Hex]:
        radius = min(radius, self.columns + self.rows)
        return [near for near in within(hex, radius) if near in self.terrain]

    def joined_by_road(self, a: Hex, b: Hex) -> bool:
        return b in self.roads.get(a, ())

    def edges(self, hex: Hex) -> list[Edge]:
        """The edges of the map that a hex lies on."""
        column, row = column_row(hex)
        lies_on = (row == 0, column == self.columns - 1, row == self.rows - 1, column == 0)
        return [edge for edge, on in zip(Edge, lies_on, strict=True) if on]

    @cached_property
    def screens(self) -> frozenset[int]:
        """Every side that might block sight, so that a sight line can pass over the rest."""
        around_cover = (hexside(hex, hex + step) for hex in self.cover for step in STEPS)
        return frozenset(self.colours).union(around_cover)

    @cached_property
    def range_to_road(self) -> dict[Hex, int]:
        """Empty on a map with no road."""
        ranges = dict.fromkeys(self.roads, 0)
        queue = list(ranges)
        for hex in queue:
            for near in self.neighbours(hex):
                if near not in ranges:
                    ranges[near] = ranges[hex] + 1
                    queue.append(near)
        return ranges

    def _borders(self, kinds: Iterable[Terrain], beyond: Iterable[Terrain]) -> Iterator[list[Hex]]:
        others = self.hexes_of(beyond)
        for hex in self.hexes_of(kinds):
            yield from ([hex, near] for near in neighbours(hex) if near in others)

    def _colours(self) -> dict[int, frozenset[Colour]]:
        colours: dict[int, frozenset[Colour]] = {}
        bare: frozenset[Colour] = frozenset()
        for colour, kinds, beyond in (
            (Colour.GREEN, WOODS, WOODS),
            (Colour.GREY, TOWNS, TOWNS),
            (Colour.ORANGE, HILLTOPS, set(Terrain) - HILLTOPS),
        ):
            for a, b in self._borders(kinds, beyond):
                colours[hexside(a, b)] = colours.get(hexside(a, b), bare) | {colour}
        for side in self.map.hexsides:
            key = hexside(side.a, side.b)
            colours[key] = colours.get(key, bare) | {side.colour} if side.colour else bare
        return {key: found for key, found in colours.items() if found}

    def _roads(self) -> dict[Hex, frozenset[Hex]]:
        links: dict[Hex, set[Hex]] = {}
        for road in (*self.map.roads, *self._borders(TOWNS, TOWNS)):
            for a, b in pairwise(road):
                links.setdefault(a, set()).add(b)
                links.setdefault(b, set()).add(a)
        return {hex: frozenset(links[hex]) for hex in sorted(links)}


@lru_cache(maxsize=16)
def board_of(map: Map) -> Board:
    return Board(map)

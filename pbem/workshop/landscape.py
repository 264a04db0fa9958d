"""A plausible map from a seed: a stream, hills, villages, the roads between them, and woods."""

from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from pbem.board.board import Board
from pbem.board.hexes import STEPS, Hex, column_row, distance, hex_at, neighbours
from pbem.board.routes import Network
from pbem.board.terrain import Map, Place, Terrain
from pbem.model.faults import refusal

SMALLEST, LARGEST = 8, 100

_STEMS = (
    "Berez Dubr Kamen Kalin Lip Olsh Sosn Vishn Yasen Gor Mal Krasn Ozer Petr Ivan Zhuk Bel Orl"
)
_ENDINGS = "ovka ino ki ovo itsa aya"
_ROAD_COST = {
    Terrain.CLEAR: 4,
    Terrain.TOWN: 2,
    Terrain.FORD: 2,
    Terrain.SLOPE: 14,
    Terrain.HILLTOP: 14,
    Terrain.GULLY: 30,
}


def generate_map(seed: str, columns: int = 33, rows: int = 31) -> Map:
    """A main road runs from the west edge to the east, through the first of its `places`."""
    if not SMALLEST <= min(columns, rows) <= max(columns, rows) <= LARGEST:
        cause = f"A map of {columns} by {rows} cannot be generated."
        raise refusal(cause, f"Each side must be from {SMALLEST} to {LARGEST}.")
    return _Landscape(Random(f"map/{seed}"), columns, rows).build()


def mirrored(map: Map) -> Map:
    """The west half and its reflection. Only an odd number of columns has a mirror line."""
    columns = len(map.rows[0])
    if columns % 2 == 0:
        raise ValueError("A mirrored map needs an odd number of columns.")
    half = columns // 2
    rows = tuple(row[: half + 1] + row[:half][::-1] for row in map.rows)
    legs = [leg for road in map.roads for leg in pairwise(road)]
    west = [leg for leg in legs if max(column_row(hex)[0] for hex in leg) <= half]
    east = [(reflection(a, columns), reflection(b, columns)) for a, b in west]
    places = tuple(place for place in map.places if column_row(place.hex)[0] <= half)
    return Map(rows, _chained(west + east), (), places)


def reflection(hex: Hex, columns: int) -> Hex:
    column, row = column_row(hex)
    return hex_at(columns - 1 - column, row)


def _chained(legs: list[tuple[Hex, Hex]]) -> tuple[tuple[Hex, ...], ...]:
    """As roads, with no leg twice."""
    roads: list[list[Hex]] = []
    laid = set()
    for a, b in legs:
        if frozenset((a, b)) in laid:
            continue
        laid.add(frozenset((a, b)))
        if roads and roads[-1][-1] == a:
            roads[-1].append(b)
        else:
            roads.append([a, b])
    return tuple(map(tuple, roads))


class _Landscape:
    def __init__(self, chance: Random, columns: int, rows: int) -> None:
        self._chance, self._columns, self._rows = chance, columns, rows
        self._board = Board(Map((Terrain.CLEAR * columns,) * rows))
        self._ground = dict(self._board.terrain)
        self._hexes = list(self._ground)
        self._centre = hex_at(columns // 2, rows // 2)
        self._rough = {hex: chance.randint(0, 3) for hex in self._hexes}
        """Makes roads wander."""
        self._legs: list[tuple[Hex, Hex]] = []
        self._paved: set[Hex] = set()
        self._places: list[Place] = []
        self._names = ["".join(name) for name in product(_STEMS.split(), _ENDINGS.split())]
        chance.shuffle(self._names)

    def build(self) -> Map:
        area, chance = len(self._hexes), self._chance
        streams = [self._stream(column) for column in self._springs()]
        villages = [self._village(self._centre, 5)]
        villages += [self._village(hex, chance.randint(2, 4)) for hex in self._sites(area // 220)]
        for hex in self._sites(area // 150 + 1):
            self._hill(hex)
        self._roads(villages)
        for stream in streams:
            self._fords_and_marshes(stream)
        self._woods()
        rows = tuple(
            "".join(self._ground[hex_at(column, row)] for column in range(self._columns))
            for row in range(self._rows)
        )
        return Map(rows, _chained(self._legs), (), tuple(self._places))

    def _is_clear(self, hex: Hex, radius: int = 0) -> bool:
        return all(self._ground[near] is Terrain.CLEAR for near in self._board.within(hex, radius))

    def _sites(self, count: int) -> Iterator[Hex]:
        """On open ground, each well away from the places named before it."""
        for _ in range(count):
            tries = self._chance.choices(self._hexes, k=12)
            sites = [hex for hex in tries if self._is_clear(hex, 2) and not self._board.edges(hex)]
            if sites:
                yield max(sites[:4], key=lambda a: min(distance(a, p.hex) for p in self._places))

    def _blob(self, centre: Hex, size: int, margin: int = 0) -> list[Hex]:
        """Clear hexes that hang together. Those that touch it twice are likelier to join."""
        blob = [centre]
        while len(blob) < size:
            rim = [near for hex in blob for near in self._board.neighbours(hex)]
            rim = [hex for hex in rim if hex not in blob and self._is_clear(hex, margin)]
            if not rim:
                break
            blob.append(self._chance.choice(rim))
        return blob

    def _village(self, centre: Hex, size: int) -> Hex:
        self._ground |= dict.fromkeys(self._blob(centre, size), Terrain.TOWN)
        self._places.append(Place(self._names.pop(), centre))
        return centre

    def _hill(self, centre: Hex) -> None:
        most = min(9, len(self._hexes) // 60 + 1)
        top = self._blob(centre, self._chance.randint(most // 2 + 1, most), margin=2)
        slopes = [near for hex in top for near in self._board.neighbours(hex)]
        self._ground |= dict.fromkeys(slopes, Terrain.SLOPE) | dict.fromkeys(top, Terrain.HILLTOP)
        if len(top) > 3 and self._chance.random() < 0.4:
            self._ground |= dict.fromkeys(top[-2:], Terrain.HILLTOP_WOODS)
        self._places.append(Place(f"Hill {self._chance.randint(104, 256)}", centre))

    def _springs(self) -> list[int]:
        """The columns in which streams rise."""
        middle = self._columns // 2
        first = middle + self._chance.choice((-1, 1)) * max(self._columns // 7, 2)
        return [column for column in (first - 36, first, first + 36) if 0 < column < self._columns]

    def _stream(self, column: int) -> list[Hex]:
        """From the north edge to the south. It never doubles back, so it never touches itself."""
        south_east, south, south_west = STEPS[2:5]
        stream, heading = [hex_at(column, 0)], south
        while column_row(stream[-1])[1] < self._rows - 1:
            here = stream[-1]
            drift = column_row(here)[0] - column
            homeward = south_west if drift > 0 else south_east
            turns = [south_east, south_west, homeward] if heading == south else [south]
            choices = [heading, heading if abs(drift) < 3 else turns[-1], *turns]
            self._chance.shuffle(choices)
            free = (way for way in choices if self._may_flow(here + way))
            heading = next(free, south)
            stream.append(here + heading)
        self._ground |= dict.fromkeys(stream, Terrain.GULLY)
        return stream

    def _may_flow(self, hex: Hex) -> bool:
        """It keeps off the edges, and out of the main village's column."""
        column = column_row(hex)[0]
        return hex in self._ground and column not in (0, self._columns // 2, self._columns - 1)

    def _roads(self, villages: list[Hex]) -> None:
        columns, rows, between = self._columns, self._rows, self._chance.randint
        west, east = (hex_at(end, between(rows // 3, rows * 2 // 3)) for end in (0, columns - 1))
        north, south = (hex_at(between(2, columns - 3), end) for end in (0, rows - 1))
        self._road(west, villages[0])
        self._road(villages[0], east)
        joined = villages[:1]
        for hex in [*sorted(villages[1:], key=lambda hex: distance(hex, joined[0])), north, south]:
            if self._ground[hex] in (Terrain.CLEAR, Terrain.TOWN):
                self._road(hex, min(joined, key=lambda other: distance(hex, other)))
                joined.append(hex)

    def _road(self, start: Hex, end: Hex) -> None:
        """It goes round hills, crosses a stream but once, and joins a road that it meets."""
        laid = {frozenset(leg) for leg in self._legs}

        def cost(a: Hex, b: Hex) -> int:
            if frozenset((a, b)) in laid:
                return 2
            beside = b not in self._paved and not self._paved.isdisjoint(neighbours(b))
            extra = self._rough[b] + 3 * beside + 9 * bool(self._board.edges(b))
            return _ROAD_COST.get(self._ground[b], 20) + extra

        road = [start, *(Network(self._board, cost, 2, 2).route(start, end) or ())]
        self._legs += pairwise(road)
        self._paved.update(road)
        wet = [hex for hex in road if self._ground[hex] is Terrain.GULLY]
        self._ground |= dict.fromkeys(wet, Terrain.FORD)

    def _fords_and_marshes(self, stream: list[Hex]) -> None:
        for n in range(self._chance.randint(2, 5), len(stream), 9):
            if all(self._ground[hex] is Terrain.GULLY for hex in stream[max(n - 3, 0) : n + 4]):
                self._ground[stream[n]] = Terrain.FORD
        for hex in self._chance.sample(stream, len(stream) // 16):
            bank = [near for near in self._board.neighbours(hex) if self._is_clear(near)]
            marsh = self._blob(self._chance.choice(bank), 4) if bank else []
            beside = {near for hex in marsh for near in self._board.within(hex, 1)}
            if marsh and not any(self._ground[near] is Terrain.FORD for near in beside):
                kinds = (Terrain.SWAMP, Terrain.SWAMP, Terrain.POND, Terrain.SWAMP)
                dry = [hex for hex in marsh if hex not in self._paved]
                self._ground |= zip(dry, kinds, strict=False)

    def _woods(self) -> None:
        """Most blocks of five hexes by five get one, so that cover is never far off."""
        chance, most = self._chance, min(9, len(self._hexes) // 40 + 2)
        for column, row in product(range(0, self._columns, 5), range(0, self._rows, 5)):
            tries = [hex_at(column + chance.randrange(5), row + chance.randrange(5)) for _ in "123"]
            sites = [hex for hex in tries if hex in self._ground and self._is_clear(hex, 1)]
            if sites:
                wood = self._blob(sites[0], chance.randint(2, chance.randint(3, most)))
                self._ground |= dict.fromkeys(wood, Terrain.WOODS)

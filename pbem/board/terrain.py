"""Rules 1.2 and 1.3: kinds of terrain and hexside, and a map as its designer wrote it."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from pbem.board.hexes import Hex, column_row


class Level(IntEnum):
    GROUND = 0
    SLOPE = 1
    HILLTOP = 2


class Terrain(StrEnum):
    """Each value is the letter that a map uses."""

    CLEAR = "."
    WOODS = "w"
    TOWN = "t"
    SLOPE = "s"
    HILLTOP = "h"
    HILLTOP_WOODS = "W"
    HILLTOP_TOWN = "T"
    GULLY = "g"
    FORD = "f"
    SWAMP = "m"
    POND = "p"

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def level(self) -> Level:
        if self in HILLTOPS:
            return Level.HILLTOP
        return Level.SLOPE if self is Terrain.SLOPE else Level.GROUND


WOODS = frozenset({Terrain.WOODS, Terrain.HILLTOP_WOODS})
TOWNS = frozenset({Terrain.TOWN, Terrain.HILLTOP_TOWN})
COVER = WOODS | TOWNS
HILLTOPS = frozenset({Terrain.HILLTOP, Terrain.HILLTOP_WOODS, Terrain.HILLTOP_TOWN})


class Colour(StrEnum):
    GREEN = "green"
    GREY = "grey"
    BROWN = "brown"
    ORANGE = "orange"


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


@dataclass(frozen=True, slots=True)
class Hexside:
    """Gives the side between two hexes a colour, or with `None` strips it of all."""

    a: Hex
    b: Hex
    colour: Colour | None


@dataclass(frozen=True, slots=True)
class Place:
    """A name printed on the map."""

    name: str
    hex: Hex


@dataclass(frozen=True, slots=True)
class Map:
    rows: tuple[str, ...]
    """Terrain letters. All rows are equally long."""
    roads: tuple[tuple[Hex, ...], ...] = ()
    """Each road lists every hex that it passes through."""
    hexsides: tuple[Hexside, ...] = ()
    places: tuple[Place, ...] = ()

    def with_terrain(self, hex: Hex, terrain: Terrain) -> "Map":
        column, row = column_row(hex)
        rows = list(self.rows)
        rows[row] = rows[row][:column] + terrain + rows[row][column + 1 :]
        return replace(self, rows=tuple(rows))

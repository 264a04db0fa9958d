"""A referee's overrides of the position."""

from dataclasses import dataclass
from typing import Literal

from pbem.board.hexes import Hex
from pbem.board.terrain import Terrain
from pbem.model.counters import Counter


@dataclass(frozen=True, slots=True)
class MoveUnit:
    unit: str
    hex: Hex
    line: int = 0
    kind: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class SetHits:
    """Four destroy the unit. Fewer bring a destroyed one back."""

    unit: str
    hits: float
    line: int = 0
    kind: Literal["hits"] = "hits"


@dataclass(frozen=True, slots=True)
class AddUnit:
    unit: str
    side: str
    counter: Counter
    hex: Hex
    line: int = 0
    kind: Literal["add"] = "add"


@dataclass(frozen=True, slots=True)
class RemoveUnit:
    unit: str
    line: int = 0
    kind: Literal["remove"] = "remove"


@dataclass(frozen=True, slots=True)
class SetTerrain:
    hex: Hex
    terrain: Terrain
    line: int = 0
    kind: Literal["terrain"] = "terrain"


@dataclass(frozen=True, slots=True)
class SetMines:
    hex: Hex
    laid: bool = True
    side: str = ""
    """The side that is told of new mines, if any."""
    line: int = 0
    kind: Literal["mine"] = "mine"


@dataclass(frozen=True, slots=True)
class Reveal:
    """Gives the enemy a contact with the unit's type and hex."""

    unit: str
    line: int = 0
    kind: Literal["reveal"] = "reveal"


@dataclass(frozen=True, slots=True)
class SetSpotting:
    ranges: tuple[int, int, int]
    line: int = 0
    kind: Literal["spotting"] = "spotting"


type Edit = MoveUnit | SetHits | AddUnit | RemoveUnit | SetTerrain | SetMines | Reveal | SetSpotting

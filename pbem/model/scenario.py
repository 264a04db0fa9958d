"""What a scenario fixes for the whole game."""

from dataclasses import dataclass, field

from pbem.board.board import Board, board_of
from pbem.board.hexes import Hex
from pbem.board.terrain import Edge, Map
from pbem.model.counters import Counter, Tables, UnitClass

REFEREE = "referee"
"""The seat that sees the truth. No side may take this name."""


@dataclass(frozen=True, slots=True)
class Setting:
    """What both players know."""

    name: str
    rules: str
    turns: int
    spotting: tuple[int, int, int]
    map: Map = field(hash=False)
    tables: Tables = field(hash=False)
    nations: dict[str, str] = field(hash=False)
    """By side, in alphabetical order. There are two sides."""
    description: str = ""

    @property
    def board(self) -> Board:
        return board_of(self.map)

    def enemy_of(self, side: str) -> str:
        first, second = self.nations
        return second if side == first else first


@dataclass(frozen=True, slots=True)
class Objective:
    """A hex is held by the side that last began or ended a turn in it."""

    name: str
    hexes: tuple[Hex, ...]
    points: float
    """For each of its hexes held at the end."""


@dataclass(frozen=True, slots=True)
class Exit:
    edge: Edge
    points: float
    """For each unit that leaves by it, passengers included."""
    classes: tuple[UnitClass, ...] = ()
    """Empty for any."""


@dataclass(frozen=True, slots=True)
class Victory:
    """Rule 7.2. The higher score wins."""

    kills: dict[str, float] = field(default_factory=lambda: {"any": 1})
    """Points for an enemy destroyed: by its type, or else its class, or else `any`."""
    hold: tuple[Objective, ...] = ()
    exits: tuple[Exit, ...] = ()
    bonus: float = 0

    @property
    def objective_hexes(self) -> set[Hex]:
        return {hex for goal in self.hold for hex in goal.hexes}

    def points_for_killing(self, counter: Counter) -> float:
        names = (counter.type, counter.unit_class, "any")
        return next((self.kills[name] for name in names if name in self.kills), 0)


@dataclass(frozen=True, slots=True)
class Side:
    """What only this side is told."""

    name: str
    nation: str
    briefing: str = ""
    victory: Victory = field(default_factory=Victory)
    panic: int = 0
    """From 1 to 5, or 0 for none."""
    attacker: bool = False
    """Kampfpanzer: its units count as moving on turn 1."""

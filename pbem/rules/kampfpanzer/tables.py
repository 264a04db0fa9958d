"""The tables, read from their cells into numbers."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pbem.board.board import Board
from pbem.board.hexes import Hex
from pbem.model.counters import Mobility
from pbem.model.scenario import Setting
from pbem.model.units import HITS_TO_DESTROY
from pbem.rules.charts import Going, going_of
from pbem.rules.features import Features

HITS = {"-": 0, "D1": 1, "D2": 2, "D3": 3, "X": HITS_TO_DESTROY}
BEST_COLUMN = 6


class Table(StrEnum):
    FIRE = "fire"
    H_STATIONARY = "h-stationary"
    H_MOVING = "h-moving"
    ASSAULT = "assault"


class Weapon(NamedTuple):
    """Rule K5: what its attack factor is multiplied by."""

    armoured: Fraction
    soft: Fraction
    adjacent: Fraction


@dataclass(frozen=True, eq=False)
class Tables:
    weapons: dict[str, Weapon]
    results: dict[Table, dict[int, dict[str, str]]]
    """By table, modified roll and odds."""
    recovery: dict[int, int]
    going: dict[Mobility, Going]
    stacking: int
    entrenched: int

    def capacity(self, board: Board, features: Features, hex: Hex, nation: str) -> int:
        """Rule K10.2: the same for everyone, wrecks or no."""
        return self.stacking


@lru_cache(maxsize=16)
def tables_of(setting: Setting) -> Tables:
    cells = setting.tables
    return Tables(
        weapons={
            weapon.upper(): Weapon(*(Fraction(row[name]) for name in Weapon._fields))
            for weapon, row in cells["weapons"].items()
        },
        results={table: {int(roll): row for roll, row in cells[table].items()} for table in Table},
        recovery={HITS[d.upper()]: int(row["up-to"]) for d, row in cells["recovery"].items()},
        going=going_of(cells["movement"]),
        stacking=int(cells["limits"]["stacking"]["value"]),
        entrenched=int(cells["limits"]["entrenched-defence-times"]["value"]),
    )

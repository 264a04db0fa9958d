"""The game's tables, read from their cells into numbers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pbem.board.board import Board
from pbem.board.hexes import Hex
from pbem.board.terrain import Terrain
from pbem.model.counters import Mobility
from pbem.model.knowledge import FeatureKind
from pbem.model.scenario import Setting
from pbem.rules.charts import Going, going_of
from pbem.rules.features import Features, features_in

FIRE_INCREMENTS = (4, 7, 10, 13, 16)


class Weapon(NamedTuple):
    """One row of rule 5.2, each multiplier as a numerator and a denominator."""

    armoured_near: tuple[int, int]
    armoured_far: tuple[int, int]
    other: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Tables:
    increments: dict[int, tuple[int, ...]]
    going: dict[Mobility, Going]
    stacking: dict[str, dict[str, int]]
    weapons: dict[str, Weapon]
    combat: dict[int, dict[str, str]]

    def movement_increments(self, move: int) -> tuple[int, ...]:
        """Rule 2.2. No unit can spend more than one MF an increment."""
        return self.increments.get(min(move, 16), ())

    def limit(self, nation: str, wrecks: str = "no-wrecks") -> int:
        """A nation that the table lacks stacks as its first does."""
        row = self.stacking[wrecks]
        return row[nation if nation in row else min(row)]

    def capacity(self, board: Board, features: Features, hex: Hex, nation: str) -> int:
        """Rule 6.3."""
        here = features_in(features, hex)
        wrecks = [wreck.nation for wreck in here if wreck.kind is FeatureKind.WRECK]
        if not wrecks:
            return self.limit(nation)
        row = f"{len(wrecks)}-{wrecks[0]}"
        if len(set(wrecks)) > 1 or row not in self.stacking:
            row = "more-wrecks" if len(wrecks) > 1 else "1-russian"
        return max(self.limit(nation, row), board.terrain[hex] is Terrain.FORD)


@lru_cache(maxsize=16)
def tables_of(setting: Setting) -> Tables:
    cells = setting.tables
    return Tables(
        increments={
            int(move): tuple(sorted(set(map(int, row["moves-on"].split()))))
            for move, row in cells["increments"].items()
        },
        going=going_of(cells["movement"]),
        stacking={
            wrecks: {nation: int(limit) for nation, limit in row.items()}
            for wrecks, row in cells["stacking"].items()
        },
        weapons={
            weapon.upper(): Weapon(
                *(
                    Fraction(row[name.replace("_", "-")]).as_integer_ratio()
                    for name in Weapon._fields
                )
            )
            for weapon, row in cells["weapons"].items()
        },
        combat={
            int(roll): {odds: result.upper() for odds, result in row.items()}
            for roll, row in cells["combat"].items()
        },
    )

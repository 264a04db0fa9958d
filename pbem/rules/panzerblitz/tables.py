"""The game's tables, read from their cells into numbers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pbem.model.counters import Mobility
from pbem.model.scenario import Setting

FIRE_INCREMENTS = (4, 7, 10, 13, 16)


class Going(NamedTuple):
    """One column of rule 3.2, each cell as written: `2`, `+3` or `barred`."""

    open: str
    on_or_off_slope: str
    along_slope: str
    swamp: str
    pond: str
    green_side: str
    out_of_gully: str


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


@lru_cache(maxsize=16)
def tables_of(setting: Setting) -> Tables:
    cells = setting.tables
    going = {
        Mobility(column): Going(
            *(cells["movement"][row.replace("_", "-")][column].lower() for row in Going._fields)
        )
        for column in cells["movement"]["open"]
    }
    return Tables(
        increments={
            int(move): tuple(sorted(set(map(int, row["moves-on"].split()))))
            for move, row in cells["increments"].items()
        },
        going=going | {Mobility.TOWED: going[Mobility.FOOT]},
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

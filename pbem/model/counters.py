"""Rule 1.4: what is printed on a counter."""

from dataclasses import dataclass
from enum import StrEnum


class UnitClass(StrEnum):
    """What can be told of a unit at the second spotting range."""

    TANK = "tank"
    TRANSPORT = "transport"
    INFANTRY = "infantry"
    GUN = "gun"


class Mobility(StrEnum):
    TRACKED = "tracked"
    VEHICLE = "vehicle"
    TRUCK = "truck"
    CAVALRY = "cavalry"
    FOOT = "foot"
    TOWED = "towed"


@dataclass(frozen=True, slots=True)
class Counter:
    nation: str
    type: str
    """As scenarios write it: `panther`."""
    name: str
    """As reports write it: `Panther`."""
    kind: str
    """`tank`, `assault-gun`, `mortar`, `engineer`, ..."""
    attack: int
    weapon: str
    """A, H, M or I. Empty if unarmed."""
    range: int
    defence: int
    move: int
    unit_class: UnitClass
    mobility: Mobility
    armoured: bool

    @property
    def vehicle(self) -> bool:
        return self.unit_class in (UnitClass.TANK, UnitClass.TRANSPORT)


type Counters = dict[str, dict[str, Counter]]
"""By nation, then type."""

type Tables = dict[str, dict[str, dict[str, str]]]
"""By table, row and column, each cell as it was written."""


def is_armed(counter: Counter) -> bool:
    return bool(counter.attack and counter.weapon)

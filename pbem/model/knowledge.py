"""Rule 4.5: what a side has seen of the enemy and of the ground."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from pbem.board.hexes import Hex
from pbem.model.counters import Counter, UnitClass


class Detail(IntEnum):
    """How much has been made out. Reports call it `level`."""

    MOVEMENT = 1
    CLASS = 2
    TYPE = 3


@dataclass(frozen=True, slots=True)
class Contact:
    number: int
    hex: Hex
    unit_class: UnitClass | None = None
    counter: Counter | None = None
    in_sight: bool = True
    seen_on: int = 0
    """Once lost, the turn on which it was last in sight."""
    hits: float = 0
    """Only those that the side saw it take."""
    destroyed: bool = False
    """Seen to be destroyed. It is then no longer in sight."""

    @property
    def id(self) -> str:
        return f"contact-{self.number}"

    @property
    def detail(self) -> Detail:
        if self.counter:
            return Detail.TYPE
        return Detail.CLASS if self.unit_class else Detail.MOVEMENT

    def fits(self, target: Hex | str) -> bool:
        """Whether an entry of a `targets` posture names it."""
        return target in (self.hex, self.id, self.unit_class)


class FeatureKind(StrEnum):
    MINES = "mines"
    WRECK = "wreck"
    BLOCK = "block"
    FORT = "fort"


@dataclass(frozen=True, slots=True, order=True)
class Feature:
    """Something on the ground that is not printed on the map. Two wrecks may be alike."""

    hex: Hex
    kind: FeatureKind
    nation: str = ""
    """Of a wreck."""
    blocks_road: bool = False
    """Of a wreck."""
    defence: int = 0
    """Of a fort."""

"""The true state of a game, and the part of it that one side knows."""

from dataclasses import dataclass, field, replace

from pbem.board.hexes import Hex
from pbem.model.counters import Counters
from pbem.model.knowledge import Contact, Feature, FeatureKind
from pbem.model.scenario import Setting, Side
from pbem.model.units import Unit


@dataclass(slots=True)
class Force:
    """All that one side owns and knows, and nothing else."""

    side: Side
    units: dict[str, Unit]
    """By id, in order of id, destroyed ones included."""
    features: tuple[Feature, ...] = ()
    """As far as it knows. It begins with its own mines and works."""
    contacts: dict[str, Contact] = field(default_factory=dict)
    """By id, in order of first sight, lost and destroyed ones included."""
    clearing: dict[Hex, int] = field(default_factory=dict)
    """Rolls of 1 that its engineers have made against each hex (rule 6.2)."""

    @property
    def minefields(self) -> set[Hex]:
        return {feature.hex for feature in self.features if feature.kind is FeatureKind.MINES}

    def copy(self) -> "Force":
        units = {id: unit.copy() for id, unit in self.units.items()}
        return Force(self.side, units, self.features, dict(self.contacts), dict(self.clearing))


@dataclass(frozen=True, slots=True)
class Scenario:
    setting: Setting
    forces: dict[str, Force]
    """Each with its units as set up, and the mines and works that it has laid."""
    counters: Counters
    """Every type that the referee could add. A scenario's own types are secret."""


@dataclass(frozen=True, slots=True)
class Position:
    """One side's knowledge as a turn opens: all that orders may be made from or checked against."""

    setting: Setting
    turn: int
    force: Force


@dataclass(frozen=True, slots=True)
class Score:
    reason: str
    points: float


@dataclass(frozen=True, slots=True)
class Result:
    winner: str | None
    reason: str
    """A clause such as "the last turn has been played"."""
    scores: dict[str, tuple[Score, ...]]

    def total(self, side: str) -> float:
        return sum(score.points for score in self.scores[side])


@dataclass(slots=True)
class State:
    """The truth between two turns."""

    setting: Setting
    turn: int
    """The open turn. It is 0 while units wait to be set up."""
    forces: dict[str, Force]
    features: tuple[Feature, ...] = ()
    tracks: dict[str, str] = field(default_factory=dict)
    """For each unit, the contact that the enemy knows it as."""
    exposed: tuple[str, ...] = ()
    """Units that sprang an ambush and have been in sight ever since."""
    lying_low: dict[str, int] = field(default_factory=dict)
    """Units that may not spring another ambush yet, with the increments since each was seen."""
    holders: dict[Hex, str] = field(default_factory=dict)
    """The side that holds each objective hex."""
    result: Result | None = None

    def position(self, side: str) -> Position:
        return Position(self.setting, self.turn, self.forces[side])

    def units(self) -> dict[str, Unit]:
        """Both sides', in order of id."""
        both = {id: unit for force in self.forces.values() for id, unit in force.units.items()}
        return dict(sorted(both.items()))

    def copy(self) -> "State":
        return replace(
            self,
            forces={side: force.copy() for side, force in self.forces.items()},
            tracks=dict(self.tracks),
            lying_low=dict(self.lying_low),
            holders=dict(self.holders),
        )

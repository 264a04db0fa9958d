"""A unit, as its own side knows it. What only the referee knows of it is in `State`."""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter

from pbem.board.hexes import Hex
from pbem.model.counters import Counter
from pbem.model.orders import DEFAULT_POSTURES, Postures, Step

HITS_TO_DESTROY = 4


def in_order(id: str) -> tuple[str, int]:
    """A sort key that puts pz2 before pz10."""
    stem = id.rstrip("0123456789")
    return stem, int(id[len(stem) :] or -1)


class Status(StrEnum):
    UNDEPLOYED = "undeployed"
    """To be set up on turn 0, somewhere in its zone."""
    DUE = "due"
    """A reinforcement that has not yet entered."""
    ACTIVE = "active"
    DESTROYED = "destroyed"
    EXITED = "exited"
    REMOVED = "removed"
    """By the referee. It scores for nobody."""


_ACTIVE = Status.ACTIVE  # `on_map` is the hottest test in a turn, and an enum is slow to look in


class Reaction(StrEnum):
    """What a unit is in the middle of, ahead of its steps."""

    PAUSED = "paused"
    WITHDRAWING = "withdrawing"
    LEAVING_MINES = "leaving_mines"


@dataclass(slots=True)
class Unit:
    """Every field is immutable, so a shallow copy is a whole one."""

    id: str
    side: str
    counter: Counter
    hex: Hex
    """Where it is or was last; will enter; or will be set up if given no `deploy`."""
    status: Status = Status.ACTIVE
    zone: tuple[Hex, ...] = ()
    due: int = 0
    """The turn on which a reinforcement enters."""
    hits: float = 0
    carrier: str = ""
    passenger: str = ""
    dug_in: bool = False
    ambush: Hex | None = None

    steps: tuple[Step, ...] = ()
    postures: Postures = DEFAULT_POSTURES
    progress: int = 0
    """Increments, shots or MF that have gone into the first step."""
    route: tuple[Hex, ...] = ()
    """The hexes still to enter on the way to the next waypoint."""
    held_up: int = 0
    """Since when it has been waiting for room, on the clock of `fired_at`. 0 if it is not."""
    reaction: Reaction | None = None
    trail: tuple[Hex, ...] = ()
    """The hexes that it has left this turn, or has yet to withdraw through. Latest last."""

    came_from: Hex | None = None
    on_road: bool = False
    moving: bool = False
    owed: int = 0
    """Movement increments until it arrives (rule 3.3)."""
    forfeit: bool = False
    """It loses its next movement increment (rule 5.1)."""
    fired_at: int = 0
    """When it last fired, in increments since the game began."""
    pinned_until: int = 0
    """When it may fire again after an ambush, on the same clock."""
    attacked_on: int | None = None
    """The last turn on which it was attacked."""

    def copy(self) -> "Unit":
        return Unit(*_values(self))

    def was_attacked_lately(self, turn: int) -> bool:
        """On this turn or the last, which is what `fire return` waits for."""
        return self.attacked_on is not None and self.attacked_on >= turn - 1

    @property
    def on_map(self) -> bool:
        """A passenger is not on the map apart from its carrier."""
        return self.status is _ACTIVE and not self.carrier

    @property
    def starts_from(self) -> Hex:
        """Where its first step will begin. One in a minefield must back out first."""
        backs_out = self.reaction is Reaction.LEAVING_MINES
        return self.came_from if backs_out and self.came_from else self.hex

    @property
    def in_play(self) -> bool:
        """On the map, aboard a carrier, or still to come."""
        return self.status in (Status.ACTIVE, Status.DUE, Status.UNDEPLOYED)


_values = attrgetter(*(field.name for field in fields(Unit)))

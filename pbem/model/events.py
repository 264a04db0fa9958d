"""What happens in a turn. Each seat has its own list, made as things happen.

In a side's list, `unit` is always one of its own, and the enemy goes by contact id alone.
Increment 0 is the start of the turn.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import Discriminator

from pbem.board.hexes import Direction, Hex
from pbem.model.knowledge import Contact, Feature
from pbem.model.orders import Step, Trigger
from pbem.model.outcomes import Outcome
from pbem.model.state import State


@dataclass(slots=True)
class Moved:
    """A passenger goes with its carrier, and has none of its own."""

    increment: int
    unit: str
    to: Hex
    by_road: bool = False
    kind: Literal["move"] = "move"


@dataclass(slots=True)
class Arrived:
    increment: int
    unit: str
    kind: Literal["arrive"] = "arrive"


class Note(StrEnum):
    """Something that a unit did or suffered. Beside each, what `Noted.hex` is if not its own."""

    DEPLOYED = "deployed"
    ENTERED = "entered"
    PLACED = "placed"  # by the referee
    PUSHED = "pushed"
    WITHDREW = "withdrew"  # from a contest
    EXITED = "exited"
    REMOVED = "removed"
    LOADED = "loaded"
    UNLOADED = "unloaded"
    DUG_IN = "dug_in"
    PULLED_OFF = "pulled_off"
    AMBUSH_SET = "ambush_set"  # the ambush hex
    AMBUSH_LIFTED = "ambush_lifted"  # the ambush hex, which new orders gave up
    CONTESTED = "contested"
    REPULSED = "repulsed"  # the hex that it tried to enter
    HELD_UP = "held_up"  # the full hex
    PAUSED = "paused"
    RESUMED = "resumed"
    WITHDRAWING = "withdrawing"
    TRIGGERED = "triggered"
    PANICKED = "panicked"
    THROWN_BACK = "thrown_back"  # from a close assault
    CLEARING = "clearing"  # the minefield, against which it rolled a 1
    CLEARED = "cleared"  # the minefield


PLACINGS = (Note.DEPLOYED, Note.ENTERED, Note.PLACED, Note.PUSHED, Note.WITHDREW)
"""These put a unit in `Noted.hex` without a move."""


@dataclass(slots=True)
class Noted:
    increment: int
    unit: str
    note: Note
    hex: Hex
    passenger: str = ""
    trigger: Trigger | None = None
    """The `when` order that was `TRIGGERED`."""
    kind: Literal["note"] = "note"


@dataclass(slots=True)
class StepEnded:
    """Any outcome but `DONE` also drops the steps after it, which `dropped` lists."""

    increment: int
    unit: str
    step: Step
    outcome: Outcome
    hex: Hex
    dropped: tuple[Step, ...] = ()
    kind: Literal["step"] = "step"


class Mode(StrEnum):
    DIRECT = "direct"
    INDIRECT = "indirect"
    AMBUSH = "ambush"
    CONTEST = "contest"
    ASSAULT = "assault"
    OVERRUN = "overrun"
    MINE = "mine"
    OPPORTUNITY = "opportunity"


@dataclass(frozen=True, slots=True)
class Roll:
    odds: str
    die: int
    modifier: int
    result: str
    hits: float


@dataclass(slots=True)
class Attack:
    increment: int
    mode: Mode
    side: str
    """The attacker's. Empty for mines."""
    hex: Hex
    attackers: tuple[str, ...]
    """Those that this seat knows of."""
    origins: tuple[Hex, ...]
    """Where each of `attackers` stood."""
    targets: tuple[str, ...]
    """Empty for fire that landed where this seat saw nothing."""
    rolls: tuple[Roll, ...] | None = None
    """`None` where rule 8.2 withholds them."""
    hits: float | None = None
    """On each target. `None` where this seat cannot tell."""
    directions: tuple[Direction, ...] = ()
    """From which unseen fire came."""
    kind: Literal["attack"] = "attack"


@dataclass(slots=True)
class Damaged:
    increment: int
    unit: str
    hits: float
    """Its new total."""
    destroyed: bool
    kind: Literal["damage"] = "damage"


@dataclass(slots=True)
class SecondaryExplosions:
    increment: int
    hex: Hex
    kind: Literal["secondary_explosions"] = "secondary_explosions"


class Change(StrEnum):
    NEW = "new"
    REGAINED = "regained"
    IDENTIFIED = "identified"
    MOVED = "moved"
    LOST = "lost"
    HIT = "hit"
    RECOVERED = "recovered"
    DESTROYED = "destroyed"


@dataclass(slots=True)
class Sighting:
    increment: int
    change: Change
    contact: Contact
    """As it now stands."""
    kind: Literal["contact"] = "contact"


@dataclass(slots=True)
class FeatureChanged:
    increment: int
    feature: Feature
    gone: bool = False
    kind: Literal["feature"] = "feature"


@dataclass(slots=True)
class Initiative:
    """Which side begins a phase in which the two take turns."""

    increment: int
    side: str
    die: int
    kind: Literal["initiative"] = "initiative"


type Event = Annotated[
    Moved
    | Arrived
    | Noted
    | StepEnded
    | Attack
    | Damaged
    | SecondaryExplosions
    | Sighting
    | Initiative
    | FeatureChanged,
    Discriminator("kind"),  # or each stored event is tried as every kind in turn
]

type Events = dict[str, list[Event]]
"""By seat: each side, and the referee."""


class Played(NamedTuple):
    state: State
    events: Events

"""The order language, however it was written."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from operator import attrgetter
from typing import Any

from pbem.board.hexes import Hex
from pbem.model.counters import UnitClass

UNLIMITED = 999
"""`contest: hold`, or `max_range: any`."""


class Verb(StrEnum):
    """Beside each, the fields of `Step` that it uses."""

    MOVE = "move"  # hexes
    WAIT = "wait"  # count
    WAIT_UNTIL = "wait_until"  # count
    WAIT_FOR = "wait_for"  # unit
    FOLLOW = "follow"  # unit
    TAKE_COVER = "take_cover"
    STOP = "stop"
    SHOOT = "shoot"  # count
    POSTURE = "posture"  # postures
    LOAD = "load"  # unit
    UNLOAD = "unload"
    PULL_OFF = "pull_off"
    DIG_IN = "dig_in"
    EXIT = "exit"
    AMBUSH = "ambush"  # one hex
    OVERRUN = "overrun"  # one hex or a contact
    CLEAR_WRECK = "clear_wreck"  # one hex
    BOMBARD = "bombard"  # one hex, perhaps a count
    ASSAULT = "assault"  # one hex or a contact, perhaps a count
    CLEAR_MINES = "clear_mines"  # one hex, perhaps a count
    DEPLOY = "deploy"  # one hex


TRAVEL = frozenset({Verb.MOVE, Verb.FOLLOW, Verb.TAKE_COVER})
"""The steps that do nothing but go somewhere."""


class Fire(StrEnum):
    FREE = "free"
    STOPPED = "stopped"
    RETURN = "return"
    HOLD = "hold"


class OnContact(StrEnum):
    HALT = "halt"
    PAUSE = "pause"
    CONTINUE = "continue"
    WITHDRAW = "withdraw"


class Aim(StrEnum):
    UNIT = "unit"
    HEX = "hex"


type Target = Hex | str
"""A hex, a contact such as `contact-3`, or the value of a `UnitClass`."""


@dataclass(frozen=True, slots=True)
class Condition:
    """Rule 9.4. Every part that is given must hold."""

    contact: bool = False
    """Its side sees an enemy of `unit_class` `within` so many hexes. With no range, it does."""
    unit_class: UnitClass | None = None
    within: int | None = None
    attacked: bool = False
    hits: float | None = None
    enemy_in: Hex | None = None


@dataclass(frozen=True, slots=True)
class Postures:
    """`None` leaves a posture as it is."""

    fire: Fire | None = None
    on_contact: OnContact | None = None
    contest: int | None = None
    targets: tuple[Target, ...] | None = None
    max_range: int | None = None
    aim: Aim | None = None
    when: "tuple[Trigger, ...] | None" = None
    opportunity: bool | None = None
    """Kampfpanzer: may take opportunity fire."""
    combine: tuple[str, ...] | None = None
    """Kampfpanzer: the units that join in its attack."""

    def given(self) -> dict[str, Any]:
        return {name: value for name in _POSTURES if (value := getattr(self, name)) is not None}

    def __or__(self, later: "Postures") -> "Postures":
        values = _values(self)
        pairs = zip(values, _values(later), strict=True)
        merged = tuple([old if new is None else new for old, new in pairs])
        return self if merged == values else Postures(*merged)

    def without(self, other: "Postures") -> "Postures":
        return replace(self, **dict.fromkeys(other.given()))


_POSTURES = tuple(posture.name for posture in fields(Postures))
_values = attrgetter(*_POSTURES)
UNCHANGED = Postures()
DEFAULT_POSTURES = Postures(Fire.STOPPED, OnContact.HALT, 1, (), UNLIMITED, Aim.UNIT, (), True, ())


@dataclass(frozen=True, slots=True)
class Step:
    verb: Verb
    hexes: tuple[Hex, ...] = ()
    unit: str = ""
    contact: str = ""
    count: int | None = None
    postures: Postures | None = None


@dataclass(frozen=True, slots=True)
class Trigger:
    condition: Condition
    steps: tuple[Step, ...] | None = None
    """`None` keeps the unit's own."""
    postures: Postures = UNCHANGED


@dataclass(frozen=True, slots=True)
class UnitOrder:
    steps: tuple[Step, ...] | None = None
    """`None` keeps the unit's unfinished steps."""
    postures: Postures = UNCHANGED
    line: int = field(default=0, compare=False)
    step_lines: tuple[int, ...] = field(default=(), compare=False)
    """Where each step was written, if not all on `line`."""

    def line_of(self, step: int) -> int:
        return self.step_lines[step] if step < len(self.step_lines) else self.line


@dataclass(frozen=True, slots=True)
class Orders:
    """One side's orders for one turn. Names are in lower case, and units in the order listed."""

    units: dict[str, UnitOrder] = field(default_factory=dict)
    defaults: Postures = UNCHANGED
    game: str | None = None
    side: str | None = None
    turn: int | None = None
    revision: int | None = None
    ready: bool = True
    lines: dict[str, int] = field(default_factory=dict, compare=False)
    """Where `game`, `side`, `turn`, `revision` and `defaults` were written."""

    def amended(self, later: "Orders") -> "Orders":
        """The one set that does what this set, and then a later one, would do."""
        units = {
            id: UnitOrder(order.steps, order.postures.without(later.defaults))
            for id, order in self.units.items()
        }
        for id, order in later.units.items():
            earlier = units.get(id, UnitOrder())
            steps = earlier.steps if order.steps is None else order.steps
            units[id] = replace(order, steps=steps, postures=earlier.postures | order.postures)
        return replace(later, units=units, defaults=self.defaults | later.defaults)

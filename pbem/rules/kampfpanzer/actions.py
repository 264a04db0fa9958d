"""Rule K9.1: what a side may do next, from its knowledge alone."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from pbem.board.hexes import LENGTH, Hex
from pbem.model.counters import Counter
from pbem.model.knowledge import Contact
from pbem.model.units import Unit
from pbem.rules.going import network_for
from pbem.rules.kampfpanzer.field import Outlook
from pbem.rules.kampfpanzer.firepower import can_attack, reckoned


@dataclass(frozen=True, slots=True)
class Engage:
    """One attack. `close` makes it a close assault."""

    units: tuple[str, ...]
    contact: str
    close: bool = False


@dataclass(frozen=True, slots=True)
class Enter:
    unit: str
    hex: Hex


@dataclass(frozen=True, slots=True)
class Entrench:
    unit: str


@dataclass(frozen=True, slots=True)
class Leave:
    """By the edge of the map."""

    unit: str


type Action = Engage | Enter | Entrench | Leave | None
"""`None` passes, holds fire or halts, and is always legal."""

type Play[T] = Generator[Offer, Action, T]
"""Part of a turn. It makes offers, and is sent the action that is chosen from each."""


class Moment(Enum):
    FIRE = auto()
    MOVE = auto()
    ONWARD = auto()
    """A unit is under way, with movement left."""
    OPPORTUNITY = auto()


def can_entrench(counter: Counter) -> bool:
    return not counter.vehicle


@dataclass(frozen=True, slots=True)
class Offer:
    moment: Moment
    outlook: Outlook
    mover: Unit | None = None
    left: int = 0
    """The side's own unit that is under way, and its movement left, in halves."""
    passing: Contact | None = None
    """The enemy at whom there is an opportunity."""

    @property
    def side(self) -> str:
        return self.outlook.force.side.name

    @property
    def to_fire(self) -> bool:
        return self.moment in (Moment.FIRE, Moment.OPPORTUNITY)

    def units(self) -> list[Unit]:
        return [self.mover] if self.mover else self.outlook.ready()

    def actions(self, unit: Unit) -> Iterator[Action]:
        """All that one of `units` may do alone. Attacks that differ only by unit may combine."""
        if self.to_fire:
            yield from self.attacks(unit)
            return
        yield from (Enter(unit.id, hex) for hex in self.exits(unit, unit.hex))
        if unit.counter.move and self.outlook.board.edges(unit.hex):
            yield Leave(unit.id)
        if not self.mover and can_entrench(unit.counter) and not unit.dug_in:
            yield Entrench(unit.id)

    def attacks(self, unit: Unit) -> Iterator[Engage]:
        for contact in [self.passing] if self.passing else self._near(unit):
            for close in (False, True):
                if self.can_engage(unit, contact, close):
                    yield Engage((unit.id,), contact.id, close)

    def _near(self, unit: Unit) -> list[Contact]:
        spotted, range = self.outlook.spotted, unit.counter.range or 1
        near = [c for hex in spotted if LENGTH[hex - unit.hex] <= range for c in spotted[hex]]
        return sorted(near, key=lambda contact: contact.number)

    def can_engage(self, unit: Unit, contact: Contact, close: bool) -> bool:
        if not contact.in_sight or (self.passing and (close or contact != self.passing)):
            return False
        return can_attack(self.outlook, unit, reckoned(self.outlook, contact), close)

    def exits(self, unit: Unit, hex: Hex) -> dict[Hex, int]:
        """The hexes that it could enter from this one, with their costs in halves."""
        steps = network_for(self.outlook, unit.counter)[hex] if unit.counter.move else {}
        return {near: cost for near, cost in steps.items() if has_room(self.outlook, near)}

    def allows(self, action: Action) -> bool:
        if action is None:
            return True
        own = self.outlook.force.units
        if not isinstance(action, Engage):
            unit = own.get(action.unit)
            return unit is not None and self._is_up(unit) and action in self.actions(unit)
        contact = self.outlook.force.contacts.get(action.contact)
        units = [own[id] for id in set(action.units) if id in own]
        return (
            self.to_fire
            and contact is not None
            and 0 < len(units) == len(action.units)
            and all(self._is_up(u) and self.can_engage(u, contact, action.close) for u in units)
        )

    def _is_up(self, unit: Unit) -> bool:
        return unit is self.mover if self.mover else self.outlook.is_ready(unit)


def has_room(outlook: Outlook, hex: Hex) -> bool:
    """Rule K10.2, as far as the side knows."""
    full = len(outlook.stacks.get(hex, ())) >= outlook.tables.stacking
    return not full and hex not in outlook.spotted

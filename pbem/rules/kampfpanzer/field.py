"""What this rule set keeps while a turn is played."""

from collections.abc import Mapping
from functools import cached_property
from typing import Self

from pbem.board.hexes import LENGTH, Hex
from pbem.model.knowledge import Contact
from pbem.model.outcomes import Outcome
from pbem.model.state import Position, State
from pbem.model.units import Status, Unit
from pbem.rules import field
from pbem.rules.dice import Dice
from pbem.rules.kampfpanzer.tables import Tables, tables_of

FIRE_PHASE, MOVEMENT_PHASE, REMOVAL_PHASE = 1, 2, 3


class Outlook(field.Outlook):
    """It is amended as things happen, since to work it out afresh for each hex would be slow."""

    tables: Tables

    def __init__(self, position: Position) -> None:
        super().__init__(position, tables_of(position.setting))
        self.spent: set[str] = set()
        """The side's units that have fired, moved, entrenched or panicked this turn."""
        self._last_seen: dict[int, Hex] = {}

    def is_ready(self, unit: Unit) -> bool:
        """Rules K1, K2 and K7: one thing a turn, and nothing while panicked or disrupted."""
        return unit.on_map and not unit.hits and unit.id not in self.spent

    def ready(self) -> list[Unit]:
        return [unit for unit in self.force.units.values() if self.is_ready(unit)]

    def within_range_of(self, hex: Hex) -> list[str]:
        """The side's units for which it is not too far off to attack."""
        units = self.force.units.values()
        return [u.id for u in units if LENGTH[hex - u.hex] <= (u.counter.range or 1)]

    @cached_property
    def engaged(self) -> set[str]:
        """While nothing moves, no other unit has a contact within its range."""
        return {id for hex in self.spotted for id in self.within_range_of(hex)}

    def refresh(self) -> Self:
        return self

    def start_afresh(self) -> None:
        super().refresh()
        vars(self).pop("engaged", None)
        self._last_seen = {c.number: hex for hex, found in self.spotted.items() for c in found}

    def restack(self, hex: Hex, units: list[Unit]) -> None:
        self.stacks[hex] = units
        if not units:
            del self.stacks[hex]

    def revise(self, contact: Contact) -> set[Hex]:
        """Gives the hexes where the picture has changed."""
        spotted, number, changed = self.spotted, contact.number, set()
        if was_at := self._last_seen.pop(number, None):
            changed.add(was_at)
            if others := [other for other in spotted.pop(was_at) if other.number != number]:
                spotted[was_at] = others
        if contact.in_sight:
            changed.add(hex := contact.hex)
            spotted[hex] = sorted([*spotted.get(hex, ()), contact], key=lambda each: each.number)
            self._last_seen[number] = hex
            if hex != was_at and "engaged" in vars(self):
                self.engaged.update(self.within_range_of(hex))
        return changed


class Field(field.Field):
    outlooks: Mapping[str, Outlook]

    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state, dice, Outlook)
        self.tables = tables_of(self.setting)
        for unit in self.units.values():
            attacking = state.turn <= 1 and self.forces[unit.side].side.attacker
            unit.moving |= attacking or unit.status is Status.DUE
        self.moved_last_turn = {unit.id for unit in self.units.values() if unit.moving}
        """Rule K4."""
        self.moved: set[str] = set()
        self.unsettled: set[str] = set()
        """The units that may have a step to end, or cause to react."""
        self.attending: set[str] = set()
        """Those that wait for another unit, or follow it."""
        self.alert: dict[str, dict[str, int]] = {side: {} for side in self.forces}
        """By side, each unit that a sighting could unsettle, and from how far off."""
        self.heard = dict.fromkeys(self.forces, 0)
        """How many of each side's events its outlook has taken in."""

    @property
    def is_forecast(self) -> bool:
        """There is then only one side, and no die is to be relied on."""
        return len(self.forces) == 1

    def spend(self, unit: Unit) -> None:
        self.outlooks[unit.side].spent.add(unit.id)
        self.unsettled.add(unit.id)

    def end_step(self, unit: Unit, outcome: Outcome = Outcome.DONE) -> None:
        super().end_step(unit, outcome)
        self.unsettled.add(unit.id)

"""What this rule set keeps while a turn is played."""

from collections.abc import Mapping

from pbem.model.state import Position, State
from pbem.model.units import Status, Unit
from pbem.rules import field
from pbem.rules.dice import Dice
from pbem.rules.kampfpanzer.tables import Tables, tables_of

FIRE_PHASE, MOVEMENT_PHASE, REMOVAL_PHASE = 1, 2, 3


class Outlook(field.Outlook):
    tables: Tables

    def __init__(self, position: Position) -> None:
        super().__init__(position, tables_of(position.setting))
        self.spent: set[str] = set()
        """The side's units that have fired, moved, entrenched or panicked this turn."""

    def is_ready(self, unit: Unit) -> bool:
        """Rules K1, K2 and K7: one thing a turn, and nothing while panicked or disrupted."""
        return unit.on_map and not unit.hits and unit.id not in self.spent

    def ready(self) -> list[Unit]:
        return [unit for unit in self.force.units.values() if self.is_ready(unit)]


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

    @property
    def is_forecast(self) -> bool:
        """There is then only one side, and no die is to be relied on."""
        return len(self.forces) == 1

    def spend(self, unit: Unit) -> None:
        self.outlooks[unit.side].spent.add(unit.id)

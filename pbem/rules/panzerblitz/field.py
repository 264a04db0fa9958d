"""What this rule set keeps while a turn is played."""

from collections.abc import Mapping

from pbem.model.knowledge import FeatureKind
from pbem.model.state import Position, State
from pbem.rules import field
from pbem.rules.dice import Dice
from pbem.rules.panzerblitz.tables import Tables, tables_of


class Outlook(field.Outlook):
    tables: Tables

    def __init__(self, position: Position) -> None:
        super().__init__(position, tables_of(position.setting))


class Field(field.Field):
    outlooks: Mapping[str, Outlook]

    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state, dice, Outlook)
        self.tables = tables_of(self.setting)
        self.obliged: set[str] = set()
        """Units whose present bombard, assault or clear_mines has been carried out this turn."""
        self.suspect = {f.hex for f in state.features if f.kind is FeatureKind.MINES}.union(
            *(force.minefields for force in state.forces.values())
        )
        """Hexes that are mined, or thought to be. None is added during a turn."""
        self.last_shot = max((unit.fired_at for unit in self.units.values()), default=0)

    def begin(self, increment: int) -> None:
        super().begin(increment)
        self.damaged_by_fire: set[str] = set()
        self.ambushers: set[str] = set()
        self.struck_mines: set[str] = set()

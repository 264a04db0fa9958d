"""What any rule set keeps while a turn is played under fog."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Self

from pbem.board.hexes import LENGTH, Hex
from pbem.board.sight import Lookout, in_sight
from pbem.model.knowledge import Contact
from pbem.model.state import Position, State
from pbem.model.units import Unit
from pbem.rules.battle import Battle
from pbem.rules.charts import Charts
from pbem.rules.dice import Dice
from pbem.rules.features import Features


class Outlook:
    """One side's knowledge at one moment. Whatever decides for a side is given only this."""

    def __init__(self, position: Position, tables: Charts) -> None:
        self.setting, self.turn, self.force = position.setting, position.turn, position.force
        self.board, self.tables = self.setting.board, tables

    @cached_property
    def stacks(self) -> dict[Hex, list[Unit]]:
        stacks: dict[Hex, list[Unit]] = {}
        for unit in self.force.units.values():
            if unit.on_map:
                stacks.setdefault(unit.hex, []).append(unit)
        return stacks

    @cached_property
    def spotted(self) -> dict[Hex, list[Contact]]:
        spotted: dict[Hex, list[Contact]] = {}
        for contact in self.force.contacts.values():
            if contact.in_sight:
                spotted.setdefault(contact.hex, []).append(contact)
        return spotted

    def seen_by(
        self, unit: Unit, radius: int, among: dict[Hex, list[Contact]]
    ) -> Iterator[Contact]:
        for hex, contacts in among.items():
            if LENGTH[hex - unit.hex] <= radius and in_sight(self.board, unit.hex, hex):
                yield from contacts

    def refresh(self) -> Self:
        """Forget what was worked out for an earlier moment."""
        vars(self).pop("stacks", None)
        vars(self).pop("spotted", None)
        return self


class Field(Battle):
    def __init__(self, state: State, dice: Dice, outlook: Callable[[Position], Outlook]) -> None:
        super().__init__(state, dice)
        self.outlooks: Mapping[str, Outlook] = {
            side: outlook(self.state.position(side)) for side in self.forces
        }
        self.lookouts = {
            side: Lookout(self.board, self.setting.spotting[0]) for side in self.forces
        }
        self.surveyed: dict[str, tuple[Features, Features, list[Hex]]] = {}
        """For each side: the true features and its own as last compared, and where they differ."""
        self.in_sight_at_start = {
            side: {contact.number for contact in force.contacts.values() if contact.in_sight}
            for side, force in self.forces.items()
        }
        self.reacted: set[str] = set()
        """Units whose `on_contact` is spent for this turn."""

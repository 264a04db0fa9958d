"""A turn in progress: a working copy of the state, and what each seat has been told."""

from pbem.board.hexes import Hex
from pbem.model.events import Event, Events, Note, Noted, Played, StepEnded
from pbem.model.knowledge import Contact
from pbem.model.orders import Verb
from pbem.model.outcomes import Outcome
from pbem.model.scenario import REFEREE
from pbem.model.state import State
from pbem.model.units import Unit
from pbem.rules.dice import Dice

INCREMENTS = 16


class Battle:
    """Holds the game and decides nothing. The rules are functions that take one."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state.copy()
        self.setting, self.board = state.setting, state.setting.board
        self.forces = self.state.forces
        self.units = self.state.units()
        self.events: Events = {seat: [] for seat in (*self.forces, REFEREE)}
        self.stacks: dict[Hex, list[Unit]] = {}
        """The units on the map. No list is empty."""
        self.stirred = True
        """Something has happened that could change what is seen."""
        self._dice = dice
        self.begin(0)
        for unit in self.units.values():
            if unit.on_map:
                self.stacks.setdefault(unit.hex, []).append(unit)

    def begin(self, increment: int) -> None:
        self.increment = increment
        self.now = self.state.turn * INCREMENTS + increment
        self.attacked: set[str] = set()
        self.hit: set[str] = set()
        """Both by id, on this increment."""
        self._counts: dict[tuple[str | int, ...], int] = {}

    def played(self) -> Played:
        return Played(self.state, self.events)

    def roll(self, *purpose: str | int, faces: int = 6) -> int:
        return self._dice.roll(self.state.turn, self.increment, *purpose, faces=faces)

    def count(self, *purpose: str | int) -> int:
        """1 the first time on this increment, then 2, so that a repeat gets fresh dice."""
        self._counts[purpose] = count = self._counts.get(purpose, 0) + 1
        return count

    def friends_in(self, hex: Hex, side: str) -> list[Unit]:
        return [unit for unit in self.stacks.get(hex, ()) if unit.side == side]

    def enemies_in(self, hex: Hex, side: str) -> list[Unit]:
        enemies = [unit for unit in self.stacks.get(hex, ()) if unit.side != side]
        return sorted(enemies, key=lambda unit: unit.id)

    def sighted(self, unit: Unit) -> Contact | None:
        """The enemy's contact for a unit, if he has it in sight."""
        if id := self.state.tracks.get(unit.id):
            contact = self.forces[self.setting.enemy_of(unit.side)].contacts[id]
            return contact if contact.in_sight else None
        return None

    def lift(self, unit: Unit) -> None:
        """Take a unit out of its stack, if it is in one."""
        rest = [other for other in self.stacks.pop(unit.hex, ()) if other is not unit]
        if rest:
            self.stacks[unit.hex] = rest
        self.stirred = True

    def put(self, unit: Unit, hex: Hex) -> None:
        self.lift(unit)
        unit.hex = hex
        self.stacks.setdefault(hex, []).append(unit)
        if unit.passenger:
            self.units[unit.passenger].hex = hex

    def tell(self, side: str, event: Event) -> None:
        """For what happens to a side's own units, which the referee hears in the same words."""
        self.events[side].append(event)
        self.events[REFEREE].append(event)

    def note(self, unit: Unit, note: Note, hex: Hex | None = None) -> None:
        self.tell(unit.side, Noted(self.increment, unit.id, note, hex or unit.hex, unit.passenger))

    def end_step(self, unit: Unit, outcome: Outcome = Outcome.DONE) -> None:
        """End the first step, if there is one. Unless it is done, the rest are dropped."""
        if unit.steps:
            step, rest = unit.steps[0], unit.steps[1:]
            unit.steps, dropped = (rest, ()) if outcome is Outcome.DONE else ((), rest)
            unit.progress, unit.route, unit.held_up = 0, (), 0
            if dropped or step.verb is Verb.AMBUSH:
                unit.ambush = None
            ended = StepEnded(self.increment, unit.id, step, outcome, unit.hex, dropped)
            self.tell(unit.side, ended)

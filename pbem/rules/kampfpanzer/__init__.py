"""Kampfpanzer, by Robert A. Dushay's solitaire rules, with tables of our own."""

from collections.abc import Mapping
from dataclasses import replace

from pbem.board.hexes import Hex
from pbem.board.routes import Network
from pbem.model.counters import Counter
from pbem.model.faults import Fault
from pbem.model.knowledge import Contact
from pbem.model.orders import Orders, Verb
from pbem.model.scenario import Setting
from pbem.model.state import Position, State
from pbem.model.units import Unit
from pbem.rules import going
from pbem.rules.dice import Dice
from pbem.rules.kampfpanzer import checks, sight, staff
from pbem.rules.kampfpanzer.actions import can_entrench
from pbem.rules.kampfpanzer.field import FIRE_PHASE, MOVEMENT_PHASE, REMOVAL_PHASE, Field, Outlook
from pbem.rules.kampfpanzer.firepower import can_attack, prospect, reckoned
from pbem.rules.kampfpanzer.sequence import level_of
from pbem.rules.kampfpanzer.solitaire import Activations
from pbem.rules.kampfpanzer.tables import tables_of
from pbem.rules.plotting import Plotting
from pbem.rules.ruleset import Ability, Increment, RuleSet
from pbem.rules.sitting import Sitting


class Kampfpanzer:
    title = "Kampfpanzer"
    increments: tuple[Increment, ...] = (
        Increment(FIRE_PHASE, "Fire phase", "the fire phase", fire=True, in_turns=True),
        Increment(MOVEMENT_PHASE, "Movement phase", "the movement phase", fire=True, in_turns=True),
        Increment(REMOVAL_PHASE, "Removal phase", "the removal phase", fire=False),
    )
    verbs = checks.VERBS
    postures: tuple[str, ...] = (
        "fire",
        "on_contact",
        "targets",
        "max_range",
        "opportunity",
        "combine",
        "when",
    )

    def battle(self, state: State, dice: Dice) -> Field:
        return Field(state, dice)

    def play(self, battle: Field, orders: Mapping[str, Orders]) -> None:
        staff.play_turn(battle, orders)

    def sit(self, state: State, dice: Dice, given: Mapping[str, Orders]) -> Sitting:
        return Activations(state, dice, given) if state.turn else Plotting(state, dice, given)

    def spot(self, battle: Field) -> None:
        sight.spot(battle)

    def check(self, position: Position, orders: Orders) -> list[Fault]:
        return list(checks.check(Outlook(position), orders))

    def advise(self, position: Position, orders: Orders) -> list[Fault]:
        return list(checks.advise(Outlook(position), orders))

    def abilities(self, position: Position) -> dict[str, dict[Verb, Ability]]:
        return checks.abilities(Outlook(position))

    def damage(self, hits: float) -> str:
        return f"D{level_of(hits)}" if hits else "no disruption"

    def can_stand(self, setting: Setting, counter: Counter, hex: Hex) -> bool:
        return going.can_stand(tables_of(setting), setting.board, counter, hex)

    def can_dig_in(self, setting: Setting, counter: Counter, hex: Hex) -> bool:
        return can_entrench(counter)

    def stacking(self, setting: Setting, nation: str) -> int:
        return tables_of(setting).stacking

    def can_carry(self, carrier: Counter, passenger: Counter) -> bool:
        return False

    def network(self, position: Position, unit: Unit) -> Network:
        return going.network_for(Outlook(position), unit.counter)

    def movement_increments(self, position: Position, unit: Unit) -> tuple[int, ...]:
        return () if unit.hits else (MOVEMENT_PHASE,) * unit.counter.move

    def expected_hits(self, position: Position, unit: Unit, at: Hex, contact: Contact) -> float:
        outlook, there = Outlook(position), unit if unit.hex == at else replace(unit, hex=at)
        mark = reckoned(outlook, contact)
        ways = (close for close in (False, True) if can_attack(outlook, there, mark, close))
        return max((prospect(outlook, [there], mark, close).hits for close in ways), default=0)


RULES: RuleSet[Field] = Kampfpanzer()

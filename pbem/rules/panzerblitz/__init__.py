"""PanzerBlitz in 16 increments. Each module is a section of the rulebook."""

from collections.abc import Mapping

from pbem.board.hexes import Hex, distance
from pbem.board.routes import Network
from pbem.model.counters import Counter, is_armed
from pbem.model.faults import Fault
from pbem.model.knowledge import Contact
from pbem.model.orders import Orders, Verb
from pbem.model.scenario import Setting
from pbem.model.state import Position, State
from pbem.model.units import Reaction, Unit
from pbem.model.wording import in_halves
from pbem.rules import going, spotting
from pbem.rules.battle import INCREMENTS
from pbem.rules.dice import Dice
from pbem.rules.panzerblitz import abilities, advice, checks, sequence, transport
from pbem.rules.panzerblitz.field import Field, Outlook
from pbem.rules.panzerblitz.firepower import Gunnery
from pbem.rules.panzerblitz.tables import FIRE_INCREMENTS, tables_of
from pbem.rules.panzerblitz.targeting import Targeting
from pbem.rules.plotting import Plotting
from pbem.rules.ruleset import Ability, Increment, RuleSet
from pbem.rules.sitting import Sitting


class PanzerBlitz:
    title = "PanzerBlitz"
    increments = tuple(
        Increment(n, f"Increment {n}", str(n), n in FIRE_INCREMENTS)
        for n in range(1, INCREMENTS + 1)
    )
    verbs = frozenset(Verb)
    postures: tuple[str, ...] = (
        "fire",
        "on_contact",
        "contest",
        "targets",
        "max_range",
        "aim",
        "when",
    )

    def battle(self, state: State, dice: Dice) -> Field:
        return Field(state, dice)

    def play(self, battle: Field, orders: Mapping[str, Orders]) -> None:
        sequence.play_turn(battle)

    def sit(self, state: State, dice: Dice, given: Mapping[str, Orders]) -> Sitting:
        return Plotting(state, dice, given)

    def spot(self, battle: Field) -> None:
        spotting.spot(battle)

    def check(self, position: Position, orders: Orders) -> list[Fault]:
        return list(checks.check(Outlook(position), orders))

    def advise(self, position: Position, orders: Orders) -> list[Fault]:
        return list(advice.advise(Outlook(position), orders))

    def abilities(self, position: Position) -> dict[str, dict[Verb, Ability]]:
        return abilities.abilities(Outlook(position))

    def damage(self, hits: float) -> str:
        number = in_halves(hits) or "no"
        return f"{number} hit" if 0 < hits <= 1 else f"{number} hits"

    def can_stand(self, setting: Setting, counter: Counter, hex: Hex) -> bool:
        return going.can_stand(tables_of(setting), setting.board, counter, hex)

    def can_dig_in(self, setting: Setting, counter: Counter, hex: Hex) -> bool:
        return hex in setting.board.cover

    def stacking(self, setting: Setting, nation: str) -> int:
        return tables_of(setting).limit(nation)

    def can_carry(self, carrier: Counter, passenger: Counter) -> bool:
        return transport.can_carry(carrier, passenger)

    def network(self, position: Position, unit: Unit) -> Network:
        return going.network_for(Outlook(position), unit.counter)

    def movement_increments(self, position: Position, unit: Unit) -> tuple[int, ...]:
        spoken_for = unit.forfeit + unit.owed + (unit.reaction is Reaction.LEAVING_MINES)
        return tables_of(position.setting).movement_increments(unit.counter.move)[spoken_for:]

    def expected_hits(self, position: Position, unit: Unit, at: Hex, contact: Contact) -> float:
        if not is_armed(unit.counter) or not 0 < distance(at, contact.hex) <= unit.counter.range:
            return 0
        outlook = Outlook(position)
        targeting = Targeting(outlook, Gunnery(outlook))
        options = targeting.options(unit, at, {contact.hex: [contact]})
        return max((targeting.expected([option]) for option in options), default=0)


RULES: RuleSet[Field] = PanzerBlitz()

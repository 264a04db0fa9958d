"""A turn at the terminal for which orders are plotted unit by unit, and then played together."""

from collections.abc import Iterator, Mapping

from pbem.board.hexes import Hex, distance, label
from pbem.model.events import Played
from pbem.model.faults import RefusedError
from pbem.model.orders import Fire, Orders, Postures, Step, UnitOrder, Verb
from pbem.model.scenario import REFEREE
from pbem.model.state import Position, State
from pbem.model.units import Status, Unit
from pbem.model.wording import spoken
from pbem.rules import rule_set
from pbem.rules.checks import check_orders
from pbem.rules.dice import Dice
from pbem.rules.issuing import with_orders
from pbem.rules.reach import within_reach
from pbem.rules.sitting import Choice, Prompt
from pbem.rules.turn import resolve

_BARE = (Verb.TAKE_COVER, Verb.DIG_IN, Verb.UNLOAD, Verb.PULL_OFF, Verb.EXIT, Verb.STOP)


class Plotting:
    def __init__(self, state: State, dice: Dice, given: Mapping[str, Orders]) -> None:
        self._state, self._dice, self._rules = state, dice, rule_set(state.setting.rules)
        self._waiting = [side for side in state.forces if side not in given and self._units(side)]
        self._orders = {side: given.get(side, Orders()) for side in state.forces}
        self.played = Played(state, {seat: [] for seat in (*state.forces, REFEREE)})
        self._play_if_ready()

    @property
    def prompt(self) -> Prompt | None:
        if not self._waiting:
            return None
        side, turn = self._waiting[0], self._state.turn
        last = "run the turn" if turn else "start the battle"
        return Prompt(
            side,
            heading="Orders" if turn else "Set-up",
            units=self._units(side),
            pointing=Verb.MOVE if turn else Verb.DEPLOY,
            done=f"go on to the {self._waiting[1]} side" if self._waiting[1:] else last,
            plotted=self._orders[side],
        )

    def answer(self, orders: Orders | None) -> str:
        if orders is None:
            del self._waiting[0]
            self._play_if_ready()
            return ""
        position, whole = self._position, self._orders[self._waiting[0]].amended(orders)
        if faults := check_orders(position, whole):
            raise RefusedError(faults)
        self._orders[self._waiting[0]] = whole
        doubts = [f for f in self._rules.advise(position, whole) if f.unit in orders.units]
        return " ".join(f"{fault.cause} {fault.fix}" for fault in doubts)

    def choices(self, unit: str) -> list[Choice]:
        position, plotted = self._position, self._orders[self._waiting[0]]
        if not position.turn:
            return []
        ordered = with_orders(position.force, plotted).units[unit]
        return [
            choice
            for choice in (*self._steps(ordered), *self._fire(ordered))
            if not check_orders(position, Orders({unit: choice.order}))
        ]

    def reach(self, unit: str) -> dict[Hex, tuple[Hex, ...]]:
        position, rules = self._position, self._rules
        mover = position.force.units[unit]
        if not position.turn:
            setting = position.setting
            return {h: (h,) for h in mover.zone if rules.can_stand(setting, mover.counter, h)}
        halves = 0 if mover.carrier else 2 * len(rules.movement_increments(position, mover))
        return within_reach(
            rules.network(position, mover), mover.hex, halves, position.force.minefields
        )

    @property
    def _position(self) -> Position:
        return self._state.position(self._waiting[0])

    def _play_if_ready(self) -> None:
        if not self._waiting:
            self.played = resolve(self._state, self._orders, self._dice)

    def _units(self, side: str) -> tuple[str, ...]:
        turn, units = self._state.turn, self._state.forces[side].units.values()
        if turn:
            return tuple(u.id for u in units if u.in_play and u.due <= turn and not u.carrier)
        return tuple(u.id for u in units if u.status is Status.UNDEPLOYED and not u.carrier)

    def _steps(self, unit: Unit) -> Iterator[Choice]:
        force, cover = self._position.force, self._state.setting.board.cover
        pointless = {
            Verb.TAKE_COVER: unit.hex in cover,
            Verb.DIG_IN: unit.dug_in,
            Verb.UNLOAD: not unit.passenger,
            Verb.PULL_OFF: not unit.on_road,
            Verb.STOP: not unit.steps,
        }
        for verb in _BARE:
            if not pointless.get(verb):
                yield Choice(spoken(verb), UnitOrder((Step(verb),)))
        for other in force.units.values():
            if other.on_map and other.hex == unit.hex and other is not unit and not unit.passenger:
                yield Choice(f"load {other.id}", UnitOrder((Step(Verb.LOAD, unit=other.id),)))
        for contact in force.contacts.values():
            if contact.in_sight and distance(contact.hex, unit.hex) == 1:
                for verb in (Verb.ASSAULT, Verb.OVERRUN):
                    step = Step(verb, (contact.hex,))
                    yield Choice(f"{verb} {label(contact.hex)}", UnitOrder((step,)))

    def _fire(self, unit: Unit) -> Iterator[Choice]:
        position = self._position
        for fire in Fire if unit.counter.weapon else ():
            if fire is not unit.postures.fire and fire is not Fire.RETURN:
                yield Choice(f"fire {fire}", UnitOrder(postures=Postures(fire=fire)))
        for contact in (c for c in position.force.contacts.values() if c.in_sight):
            if hits := self._rules.expected_hits(position, unit, unit.hex, contact):
                order = UnitOrder(postures=Postures(targets=(contact.id,)))
                words = f"target #{contact.number} {label(contact.hex)}"
                yield Choice(words, order, f"{hits:.1f} hits")

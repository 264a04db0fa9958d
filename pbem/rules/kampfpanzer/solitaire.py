"""Rule K9.1: at the terminal, a player chooses one activation at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pbem.board.hexes import Hex, label
from pbem.model.events import StepEnded
from pbem.model.faults import RefusedError
from pbem.model.orders import Fire, Orders, Postures, Step, UnitOrder, Verb
from pbem.model.outcomes import Outcome
from pbem.model.state import State
from pbem.model.units import Unit
from pbem.rules.checks import check_orders
from pbem.rules.dice import Dice
from pbem.rules.going import network_for
from pbem.rules.issuing import issue
from pbem.rules.kampfpanzer.actions import Action, Entrench, Leave, Moment, Offer, has_room
from pbem.rules.kampfpanzer.field import Field
from pbem.rules.kampfpanzer.firepower import figures, reckoned
from pbem.rules.kampfpanzer.sequence import Turn, initiative
from pbem.rules.kampfpanzer.staff import staffs_for
from pbem.rules.kampfpanzer.steps import doing, take_stock
from pbem.rules.kampfpanzer.targeting import Plan, plan
from pbem.rules.reach import within_reach
from pbem.rules.sitting import Choice, Prompt
from pbem.rules.turn import close_turn, open_turn

_DONE = {
    Moment.FIRE: "cease fire",
    Moment.MOVE: "end your moves",
    Moment.ONWARD: "halt here",
    Moment.OPPORTUNITY: "hold fire",
}


class Activations:
    def __init__(self, state: State, dice: Dice, given: Mapping[str, Orders]) -> None:
        field = open_turn(state, given, dice)
        assert isinstance(field, Field)
        self._field, self._staffs = field, staffs_for(field, given)
        self._by_orders = {(side, moment) for side in given for moment in Moment}
        self._passed: dict[tuple[str, Moment], set[int]] = {}
        """With the contacts that were then in sight. Only another brings the question back."""
        self._heard = dict.fromkeys(field.forces, 0)
        self._turn = Turn(field)
        self.played = field.played()
        self.prompt: Prompt | None = None
        self._go_on()

    def answer(self, orders: Orders | None) -> str:
        offer = self._offer
        if orders and (faults := check_orders(self._field.state.position(offer.side), orders)):
            raise RefusedError(faults)
        self._heard[offer.side] = len(self._field.events[offer.side])
        remark = ""
        if orders is None:
            if offer.moment in (Moment.FIRE, Moment.MOVE):
                self._passed[offer.side, offer.moment] = _in_sight(offer)
            self._turn.apply(None)
        elif orders == Orders():
            along = [Moment.ONWARD] if offer.moment is Moment.MOVE else []
            self._by_orders.update((offer.side, moment) for moment in (offer.moment, *along))
        else:
            remark = self._carry_out(offer, orders)
        self._go_on()
        return remark

    def choices(self, unit: str) -> list[Choice]:
        offer = self._offer
        own = offer.outlook.force.units[unit]
        return list(_attacks(offer, own) if offer.to_fire else self._moves(offer, own))

    def reach(self, unit: str) -> dict[Hex, tuple[Hex, ...]]:
        offer = self._offer
        outlook, own = offer.outlook, offer.outlook.force.units[unit]
        if offer.to_fire:
            targets = (outlook.force.contacts[attack.contact] for attack in offer.attacks(own))
            return {contact.hex: (contact.hex,) for contact in targets}
        left = offer.left or 2 * own.counter.move
        full = (hex for hex in outlook.stacks if not has_room(outlook, hex))
        avoid = {*outlook.force.minefields, *outlook.spotted, *full}
        return within_reach(network_for(outlook, own.counter), own.hex, left, avoid, in_one_go=True)

    @property
    def _offer(self) -> Offer:
        assert self._turn.offer
        return self._turn.offer

    def _go_on(self) -> None:
        """As far as the next question that is worth asking."""
        while offer := self._turn.offer:
            by_orders = (offer.side, offer.moment) in self._by_orders
            action = self._staffs[offer.side].decide(offer) if by_orders or offer.mover else None
            if not (by_orders or action) and (units := self._undecided(offer)):
                self.prompt = self._prompt(offer, units)
                return
            self._turn.apply(action)
        self.prompt, self.played = None, close_turn(self._field)

    def _undecided(self, offer: Offer) -> tuple[str, ...]:
        passed = self._passed.get((offer.side, offer.moment))
        if passed is not None and _in_sight(offer) <= passed:
            return ()
        if offer.mover:
            return (offer.mover.id,) if self._cut_short(offer.mover) else ()
        units = offer.units()
        if offer.passing:
            units = [u for u in units if u.postures.opportunity and u.postures.fire != Fire.HOLD]
        open_to = _attacks if offer.to_fire else Offer.actions
        return tuple(unit.id for unit in units if any(open_to(offer, unit)))

    def _cut_short(self, unit: Unit) -> StepEnded | None:
        news = reversed(self._field.events[unit.side][self._heard[unit.side] :])
        last = next((e for e in news if isinstance(e, StepEnded) and e.unit == unit.id), None)
        return last if last and last.outcome is not Outcome.DONE else None

    def _prompt(self, offer: Offer, units: tuple[str, ...]) -> Prompt:
        first = f"{initiative(self._field).side.capitalize()} first"
        heading = f"Fire phase, {first}" if offer.to_fire else f"Movement phase, {first}"
        if offer.passing:
            heading = f"Opportunity fire at #{offer.passing.number} in {label(offer.passing.hex)}"
        if offer.mover:
            heading = f"{offer.mover.id} has {offer.left / 2:g} movement left"
        return Prompt(
            offer.side,
            heading,
            units,
            pointing="targets" if offer.to_fire else Verb.MOVE,
            done=_DONE[offer.moment],
            auto="" if offer.mover else "leave the rest of this phase to standing orders",
            target=offer.passing.hex if offer.passing else None,
        )

    def _carry_out(self, offer: Offer, orders: Orders) -> str:
        """An order that cannot be acted on now stands, as it would by mail."""
        force = offer.outlook.force
        before = {id: force.units[id].postures for id in orders.units}
        issue(force, orders)
        # He gave the order with these in plain view, so only others are cause to halt.
        self._field.in_sight_at_start[offer.side] |= _in_sight(offer)
        self._field.reacted -= orders.units.keys()
        self._field.unsettled.update(force.units)
        take_stock(self._field)
        for id, order in orders.units.items():
            unit = force.units[id]
            if not any(unit is up for up in offer.units()):
                continue
            action = self._activation(offer, unit, order)
            if offer.to_fire:  # a target and partners are for this one attack
                kept = before[id]
                unit.postures = replace(unit.postures, targets=kept.targets, combine=kept.combine)
            if action:
                self._turn.apply(action)
                return ""
            if offer.to_fire and _asks_for_fire(unit, order):
                return f"{id} has no such attack that could score."
        return "Noted as a standing order."

    def _activation(self, offer: Offer, unit: Unit, order: UnitOrder) -> Action:
        staff = self._staffs[offer.side]
        if not offer.to_fire:
            return staff.move(offer, unit) if order.steps or order == UnitOrder() else None
        if order.steps and doing(unit) is Verb.ASSAULT:
            return None if offer.passing else staff.assault(offer, unit)
        named = bool(order.postures.targets)
        return staff.fire(offer, unit, named_only=named) if _asks_for_fire(unit, order) else None

    def _moves(self, offer: Offer, unit: Unit) -> Iterator[Choice]:
        if offer.mover and (ended := self._cut_short(unit)) and ended.outcome is Outcome.CONTACT:
            yield Choice("press on", UnitOrder((ended.step, *ended.dropped)))
        if unit.steps:
            yield Choice("carry on", UnitOrder())
        cover = offer.outlook.board.cover
        if unit.counter.move and cover and unit.hex not in cover:
            yield Choice("take cover", UnitOrder((Step(Verb.TAKE_COVER),)))
        if offer.allows(Entrench(unit.id)):
            yield Choice("entrench", UnitOrder((Step(Verb.DIG_IN),)))
        if offer.allows(Leave(unit.id)):
            yield Choice("leave the map", UnitOrder((Step(Verb.EXIT),)))


def _in_sight(offer: Offer) -> set[int]:
    return {contact.number for found in offer.outlook.spotted.values() for contact in found}


def _asks_for_fire(unit: Unit, order: UnitOrder) -> bool:
    postures, shoots = order.postures, bool(order.steps) and doing(unit) is Verb.SHOOT
    return bool(shoots or postures.targets or postures.combine or postures.fire is Fire.FREE)


def _attacks(offer: Offer, unit: Unit) -> Iterator[Choice]:
    """At each target: alone, and with each further unit that improves the odds, best first."""
    groups = []
    for attack in offer.attacks(unit):
        contact = offer.outlook.force.contacts[attack.contact]
        able = [u for u in offer.units() if offer.can_engage(u, contact, attack.close)]
        able.sort(key=lambda other: (other is not unit, -other.counter.attack))
        sizes = [plan(offer, able[:n], contact, attack.close) for n in range(1, len(able) + 1)]
        least = {each.prospect: each for each in reversed(sizes) if each.prospect.chance}
        if found := sorted(least.values(), key=lambda each: len(each.units)):
            groups.append(found[:2] + found[2:][-1:])
    for group in sorted(groups, key=lambda found: (len(found[0].units), -found[0].worth)):
        yield from (_choice(offer, each) for each in group)


def _choice(offer: Offer, attack: Plan) -> Choice:
    outlook, contact = offer.outlook, attack.contact
    others = tuple(unit.id for unit in attack.units[1:])
    order = UnitOrder(postures=Postures(targets=(contact.id,), combine=others))
    if attack.close:
        order = UnitOrder((Step(Verb.ASSAULT, contact=contact.id),), Postures(combine=others))
    words = [f"{'assault' if attack.close else 'fire'} #{contact.number}"]
    words += [f"+{id}" for id in others] or [label(contact.hex)]
    mark = reckoned(outlook, contact)
    odds = figures(outlook.tables, outlook.board, attack.units, mark, attack.close).odds
    return Choice(" ".join(words), order, f"{odds} {attack.prospect.chance:.0%}")

"""Rule K9: a side's orders answer each offer for it, from its knowledge alone."""

from collections.abc import Iterable, Mapping, Sequence

from pbem.board.hexes import Hex, distance
from pbem.model.events import Note
from pbem.model.orders import TRAVEL, Orders, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.features import mined
from pbem.rules.intents import aimed_at, next_hex, way_round
from pbem.rules.kampfpanzer import targeting
from pbem.rules.kampfpanzer.actions import Action, Engage, Enter, Entrench, Leave, Moment, Offer
from pbem.rules.kampfpanzer.field import Field
from pbem.rules.kampfpanzer.sequence import Turn
from pbem.rules.kampfpanzer.steps import count_attack, doing

_ASSAULT = Verb.ASSAULT  # an enum is slow to look in


def play_turn(field: Field, orders: Mapping[str, Orders]) -> None:
    staffs = staffs_for(field, orders)
    turn = Turn(field)
    while turn.offer:
        turn.apply(staffs[turn.offer.side].decide(turn.offer))


def staffs_for(field: Field, orders: Mapping[str, Orders]) -> dict[str, "Staff"]:
    return {side: Staff(field, side, orders.get(side, Orders()).units) for side in field.forces}


class Staff:
    """It reads only the offer. The field is for telling its side why a step has ended."""

    def __init__(self, field: Field, side: str, listed: Iterable[str]) -> None:
        own = field.forces[side].units
        self._field, self._old_mines = field, field.forces[side].minefields
        self._units = [own[id] for id in dict.fromkeys([*listed, *own])]

    def decide(self, offer: Offer) -> Action:
        if offer.mover:
            return self.move(offer, offer.mover)
        if offer.to_fire:
            return self._first_attack(offer)
        spent = offer.outlook.spent
        busy = (u for u in self._units if u.id not in spent and (u.steps or u.reaction))
        moves = (self.move(offer, unit) for unit in busy if offer.outlook.is_ready(unit))
        return next(filter(None, moves), None)

    def _within_range(self, offer: Offer) -> list[Unit]:
        """In the order listed. One that is to assault must learn it if it cannot."""
        outlook = offer.outlook
        if offer.passing:
            ids = set(outlook.within_range_of(offer.passing.hex))
        else:
            assaulting = (u.id for u in self._units if u.steps and u.steps[0].verb is _ASSAULT)
            ids = outlook.engaged.union(assaulting)
        ids -= outlook.spent
        return [u for u in self._units if u.id in ids and outlook.is_ready(u)] if ids else []

    def _first_attack(self, offer: Offer) -> Engage | None:
        """Those that are to join another's attack wait for it."""
        ready = self._within_range(offer)
        called = {id for unit in ready for id in unit.postures.combine or () if id != unit.id}
        willing = [unit for unit in ready if targeting.wants_to_fire(offer, unit)]
        for unit in sorted(ready, key=lambda unit: unit.id in called):
            if offer.moment is Moment.FIRE and (assault := self.assault(offer, unit)):
                return assault
            if targeting.wants_to_fire(offer, unit) and (fire := self.fire(offer, unit, willing)):
                return fire
        return None

    def fire(
        self, offer: Offer, unit: Unit, helpers: Sequence[Unit] = (), named_only: bool = False
    ) -> Engage | None:
        plan = targeting.choose(unit, targeting.plans(offer, unit, helpers), named_only)
        return plan.action if plan else None

    def assault(self, offer: Offer, unit: Unit) -> Engage | None:
        """If that is its step. Others with the same step go in with it."""
        if doing(unit) is not Verb.ASSAULT:
            return None
        step, outlook = unit.steps[0], offer.outlook
        hex = aimed_at(outlook, step)
        there = outlook.spotted.get(hex, []) if hex else []
        there = [contact for contact in there if step.contact in ("", contact.id)]
        options = []
        for contact in (c for c in there if offer.can_engage(unit, c, True)):
            alike = [
                other
                for other in outlook.ready()
                if doing(other) is Verb.ASSAULT
                and aimed_at(outlook, other.steps[0]) == hex
                and other.steps[0].contact in ("", contact.id)
                and offer.can_engage(other, contact, True)
            ]
            party = {u.id: u for u in (*targeting.partners(offer, unit, contact, True), *alike)}
            options.append(targeting.plan(offer, list(party.values()), contact, True))
        if options:
            return max(options, key=lambda option: option.worth).action
        far = hex and distance(unit.hex, hex) != 1
        if hex and not far and self._field.is_forecast:  # the armour is taken to be there
            self._field.spend(unit)
            count_attack([unit], close=True)
        else:
            self._field.end_step(unit, Outcome.NOT_ADJACENT if far else Outcome.NO_ARMOUR)
        return None

    def move(self, offer: Offer, unit: Unit) -> Action:
        self._field.unsettled.add(unit.id)
        if unit.reaction:
            return self._fall_back(offer, unit)
        if doing(unit) in TRAVEL:
            hex = self._next_hex(offer, unit)
            return Enter(unit.id, hex) if hex else None
        if doing(unit) is Verb.EXIT:
            if offer.allows(Leave(unit.id)):
                return Leave(unit.id)
            self._field.end_step(unit, Outcome.NOT_AT_EDGE)
        digs = doing(unit) is Verb.DIG_IN and offer.allows(Entrench(unit.id))
        return Entrench(unit.id) if digs else None

    def _fall_back(self, offer: Offer, unit: Unit) -> Action:
        if unit.reaction is not Reaction.WITHDRAWING:
            return None
        if unit.trail and offer.allows(back := Enter(unit.id, unit.trail[-1])):
            return back
        unit.reaction = None
        return None

    def _next_hex(self, offer: Offer, unit: Unit) -> Hex | None:
        outlook, step = offer.outlook, unit.steps[0]
        hex = next_hex(outlook, unit)
        if isinstance(hex, Outcome):
            self._field.end_step(unit, hex)
            return None
        if not hex or (step.verb is Verb.FOLLOW and hex == outlook.force.units[step.unit].hex):
            return None
        exits, waited = offer.exits(unit, unit.hex), unit.held_up
        if mined(outlook.force.features, hex) and hex not in self._old_mines:
            self._field.end_step(unit, Outcome.MINEFIELD)  # found since it was sent that way
        elif hex in exits:
            return hex
        elif hex in outlook.spotted:
            self._field.end_step(unit, Outcome.ENEMY_IN_HEX)
        elif way_round(outlook, unit, hex) and unit.route[0] in exits:
            return unit.route[0]
        else:
            unit.held_up = waited or self._field.now
            if not waited:
                self._field.note(unit, Note.HELD_UP, hex)
        return None

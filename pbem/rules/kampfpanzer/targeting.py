"""Rule K9.4: what a unit attacks by mail, and who joins in, from its side's knowledge alone."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.board.hexes import LENGTH
from pbem.model.knowledge import Contact
from pbem.model.orders import TRAVEL, UNLIMITED, Fire, Verb
from pbem.model.units import HITS_TO_DESTROY, Reaction, Unit
from pbem.rules.kampfpanzer.actions import Engage, Moment, Offer
from pbem.rules.kampfpanzer.firepower import Prospect, prospect, reckoned
from pbem.rules.kampfpanzer.steps import doing

_INSTEAD_OF_FIRE = TRAVEL | {Verb.EXIT, Verb.DIG_IN}


class Plan(NamedTuple):
    units: list[Unit]
    contact: Contact
    close: bool
    prospect: Prospect

    @property
    def action(self) -> Engage:
        return Engage(tuple(unit.id for unit in self.units), self.contact.id, self.close)

    @property
    def worth(self) -> float:
        """An assault's is less the disruption that it risks."""
        return self.prospect.hits - self.close * (1 - self.prospect.chance)


def wants_to_fire(offer: Offer, unit: Unit) -> bool:
    if offer.moment is Moment.OPPORTUNITY and not unit.postures.opportunity:
        return False
    if doing(unit) is Verb.SHOOT:
        return True
    if offer.moment is Moment.FIRE and doing(unit) is Verb.WAIT:
        return False
    match unit.postures.fire:
        case Fire.STOPPED if unit.reaction:
            return unit.reaction is Reaction.PAUSED
        case Fire.STOPPED:
            return doing(unit) not in _INSTEAD_OF_FIRE
        case Fire.RETURN:
            return unit.was_attacked_lately(offer.outlook.turn)
    return unit.postures.fire is Fire.FREE


def plan(offer: Offer, units: list[Unit], contact: Contact, close: bool) -> Plan:
    outlook = offer.outlook
    return Plan(units, contact, close, prospect(outlook, units, reckoned(outlook, contact), close))


def partners(offer: Offer, unit: Unit, contact: Contact, close: bool) -> list[Unit]:
    """The unit, and those of its `combine` that can join in."""
    named = (offer.outlook.force.units[id] for id in dict.fromkeys(unit.postures.combine or ()))
    ready = [other for other in named if other is not unit and offer.outlook.is_ready(other)]
    return [unit, *(other for other in ready if offer.can_engage(other, contact, close))]


def plans(offer: Offer, unit: Unit, helpers: Sequence[Unit]) -> list[Plan]:
    """Those that can score. It calls on as few of the helpers as that takes."""
    found = []
    for attack in offer.attacks(unit):
        contact = offer.outlook.force.contacts[attack.contact]
        if not _in_own_range(unit, contact):
            continue
        best = plan(offer, partners(offer, unit, contact, attack.close), contact, attack.close)
        for helper in helpers:
            if best.prospect.chance or attack.close:
                break
            able = _in_own_range(helper, contact) and offer.can_engage(helper, contact, False)
            if able and helper not in best.units:
                best = plan(offer, [*best.units, helper], contact, False)
        if best.prospect.chance:
            found.append(best)
    return found


def choose(unit: Unit, options: Sequence[Plan], named_only: bool = False) -> Plan | None:
    for target in unit.postures.targets or ():
        if wanted := [option for option in options if option.contact.fits(target)]:
            return max(wanted, key=_merit)
    sound = [option for option in options if option.worth > 0 and not named_only]
    return max(sound, key=_merit) if sound else None


def _merit(option: Plan) -> tuple[float, int]:
    """The disruption that a target already has brings it that much nearer to destruction."""
    finishing = option.prospect.chance * option.contact.hits / HITS_TO_DESTROY
    return (option.worth + finishing) / len(option.units), -option.contact.number


def _in_own_range(unit: Unit, contact: Contact) -> bool:
    limit = unit.postures.max_range
    return LENGTH[contact.hex - unit.hex] <= (UNLIMITED if limit is None else limit)

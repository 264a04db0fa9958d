"""Which steps a unit can be given, and which orders are impossible or futile."""

from collections.abc import Callable, Iterator

from pbem.board.hexes import Hex, distance, label
from pbem.model.counters import Counter, is_armed
from pbem.model.faults import Fault
from pbem.model.orders import TRAVEL, Fire, Orders, Step, UnitOrder, Verb
from pbem.model.units import Unit
from pbem.model.wording import spoken
from pbem.rules.features import mined
from pbem.rules.issuing import with_orders
from pbem.rules.itineraries import Refusal, check_itineraries
from pbem.rules.kampfpanzer.actions import can_entrench
from pbem.rules.kampfpanzer.field import Outlook
from pbem.rules.kampfpanzer.firepower import can_assault, can_attack, reckoned
from pbem.rules.kampfpanzer.steps import doing
from pbem.rules.ruleset import Ability

_WHO_CAN: dict[Verb, tuple[Callable[[Counter], object], str]] = {
    **dict.fromkeys((*TRAVEL, Verb.EXIT), (lambda c: c.move, "It stays where it is set up.")),
    Verb.SHOOT: (is_armed, "It is unarmed."),
    Verb.DIG_IN: (can_entrench, "Only infantry, cavalry and guns entrench."),
    Verb.ASSAULT: (can_assault, "Only infantry and cavalry can."),
}
VERBS = frozenset({*_WHO_CAN, Verb.WAIT, Verb.WAIT_FOR, Verb.STOP, Verb.POSTURE, Verb.DEPLOY})


def abilities(outlook: Outlook) -> dict[str, dict[Verb, Ability]]:
    edges = frozenset(filter(outlook.board.edges, outlook.board.terrain))
    common = dict.fromkeys(sorted(VERBS), Ability()) | {
        Verb.EXIT: Ability(mf=1, sites=edges, where="at the edge of the map"),
        Verb.ASSAULT: Ability(range=1),
    }
    return {
        unit.id: {verb: ability for verb, ability in common.items() if _can(unit.counter, verb)}
        for unit in outlook.force.units.values()
        if unit.in_play
    }


def _can(counter: Counter, verb: Verb) -> bool:
    return verb not in _WHO_CAN or bool(_WHO_CAN[verb][0](counter))


def check(outlook: Outlook, orders: Orders) -> Iterator[Fault]:
    def judge(unit: Unit, at: Hex | None, step: Step) -> Refusal:
        if not _can(unit.counter, step.verb):
            return f"cannot {spoken(step.verb)}", _WHO_CAN[step.verb][1]
        return _no_assault(outlook, at, step) if step.verb is Verb.ASSAULT else None

    return check_itineraries(outlook, orders, judge)


def _no_assault(outlook: Outlook, at: Hex | None, step: Step) -> Refusal:
    if step.contact and not reckoned(outlook, outlook.force.contacts[step.contact]).armoured:
        fix = f"Fire on it instead: 'targets {step.contact}'."
        return f"cannot assault {step.contact}, which is not armour", fix
    if step.hexes and at and distance(at, step.hexes[0]) != 1:
        fix = "Move it next to that hex first."
        return f"cannot reach {label(step.hexes[0])} from {label(at)}", fix
    return None


def advise(outlook: Outlook, orders: Orders) -> Iterator[Fault]:
    units = with_orders(outlook.force, orders).units
    for unit in units.values():
        order = orders.units.get(unit.id, UnitOrder())
        for cause, fix in _doubts(outlook, unit, order, units) if unit.in_play else ():
            yield Fault(f"{unit.id} {cause}.", fix, order.line, unit.id)


def _out_of_reach(outlook: Outlook, unit: Unit, order: UnitOrder) -> str:
    """Its first choice of target, if that is a contact in sight that it could not harm."""
    first, *_ = order.postures.targets or [""]
    contact = outlook.force.contacts.get(str(first))
    if not (contact and contact.in_sight and unit.on_map):
        return ""
    mark = reckoned(outlook, contact)
    return "" if any(can_attack(outlook, unit, mark, c) for c in (False, True)) else contact.id


def _doubts(
    outlook: Outlook, unit: Unit, order: UnitOrder, units: dict[str, Unit]
) -> Iterator[tuple[str, str]]:
    moves = doing(unit) in TRAVEL
    if unit.hits and unit.steps:
        yield "is disrupted, and does nothing this turn", "Its steps wait until it recovers."
    elif moves and unit.postures.fire is Fire.FREE and is_armed(unit.counter):
        yield "will not move this turn if it finds a target", "'fire stopped' makes it move."
    elif moves and unit.postures.fire is Fire.STOPPED and order.postures.targets:
        yield "moves, and so does not fire this turn", "A unit does one or the other."
    if order.postures.opportunity and unit.postures.fire is Fire.HOLD:
        yield "holds all its fire", "For opportunity fire alone, give it 'wait 3, fire stopped'."
    if not moves and (missed := _out_of_reach(outlook, unit, order)):
        yield f"cannot attack {missed} from where it stands", "It will take any other target."
    for id in order.postures.combine or ():
        if doing(units[id]) in TRAVEL:
            yield f"calls on {id}, which cannot move if it joins in", "Leave it out to free it."
    for hex in (hex for step in unit.steps if step.verb is Verb.MOVE for hex in step.hexes):
        if mined(outlook.force.features, hex):
            yield f"is sent into the minefield at {label(hex)}", "Mines hit both sides."

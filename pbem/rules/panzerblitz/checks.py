"""Orders that cannot be carried out, as far as their side can know."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pbem.board.hexes import Hex, distance, label
from pbem.board.sight import in_sight
from pbem.model.counters import Counter
from pbem.model.faults import Fault
from pbem.model.knowledge import FeatureKind
from pbem.model.orders import Orders, Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.state import Position
from pbem.model.units import Unit
from pbem.model.wording import spoken
from pbem.rules.issuing import with_orders
from pbem.rules.itineraries import Refusal, check_itineraries
from pbem.rules.panzerblitz.abilities import WHO_CAN
from pbem.rules.panzerblitz.ambush import AMBUSH_RANGE, why_no_ambush
from pbem.rules.panzerblitz.field import Outlook
from pbem.rules.panzerblitz.firepower import fires_indirectly
from pbem.rules.panzerblitz.overrun import can_pass, is_open
from pbem.rules.panzerblitz.transport import can_carry

_CLEARS = {Verb.CLEAR_WRECK: FeatureKind.WRECK, Verb.CLEAR_MINES: FeatureKind.MINES}


def check(outlook: Outlook, orders: Orders) -> Iterator[Fault]:
    outlook = _once_cleared(outlook, orders)
    return check_itineraries(outlook, orders, partial(_refusal, outlook))


def _once_cleared(outlook: Outlook, orders: Orders) -> Outlook:
    """A wreck or minefield that some unit is to clear may be gone by the time that it matters."""
    force = outlook.force
    if not force.features:
        return outlook
    steps = [step for unit in with_orders(force, orders).units.values() for step in unit.steps]
    going = {(step.hexes[0], _CLEARS[step.verb]) for step in steps if step.verb in _CLEARS}
    if not going:
        return outlook
    left = tuple(f for f in force.features if (f.hex, f.kind) not in going)
    return Outlook(Position(outlook.setting, outlook.turn, replace(force, features=left)))


def _refusal(outlook: Outlook, unit: Unit, at: Hex | None, step: Step) -> Refusal:
    return _unable(outlook, unit, step) or _misplaced(outlook, unit, at, step)


def _unable(outlook: Outlook, unit: Unit, step: Step) -> Refusal:
    if step.verb in WHO_CAN and not WHO_CAN[step.verb][0](unit.counter):
        verb = "set an ambush" if step.verb is Verb.AMBUSH else spoken(step.verb)
        return f"cannot {verb}", WHO_CAN[step.verb][1]
    if step.verb is Verb.LOAD:
        passenger = outlook.force.units[step.unit]
        if not can_carry(unit.counter, passenger.counter):
            fix = "Tanks carry units on foot; trucks, wagons and halftracks carry guns too."
            return f"cannot carry {passenger.id} ({passenger.counter.name})", fix
    return None


def _misplaced(outlook: Outlook, unit: Unit, at: Hex | None, step: Step) -> Refusal:
    if step.verb is Verb.OVERRUN and step.hexes and not is_open(outlook, step.hexes[0]):
        fix = "It must be clear, ford or bare hilltop, with no wreck, mine, block or fort."
        return f"cannot overrun {label(step.hexes[0])}", fix
    if not at:
        return None
    board, here = outlook.board, label(at)
    if step.verb in (Verb.DIG_IN, Verb.AMBUSH) and at not in board.cover:
        what = "dig in" if step.verb is Verb.DIG_IN else "set an ambush"
        why = f"cannot {what} at {here}, which is {board.terrain[at].words}"
        return why, "Move it into woods or a town first."
    if step.verb is Verb.PULL_OFF and at not in board.roads:
        return f"cannot pull off at {here}, where there is no road", "Leave that step out."
    return _out_of_reach(outlook, unit.counter, at, step) if step.hexes else None


def _out_of_reach(outlook: Outlook, counter: Counter, at: Hex, step: Step) -> Refusal:
    hex = step.hexes[0]
    range, span = distance(at, hex), f"{label(hex)} from {label(at)}"
    if step.verb is Verb.AMBUSH and (why := why_no_ambush(outlook.board, counter, at, hex)):
        reach = min(AMBUSH_RANGE, counter.range)
        return f"cannot ambush {span}: {why.words}", f"Choose a hex in sight and within {reach}."
    if step.verb is Verb.BOMBARD and not 0 < range <= counter.range:
        return f"cannot bombard {span}, {range} hexes away", f"Its range is {counter.range}."
    if step.verb is Verb.BOMBARD:
        if fires_indirectly(counter, range) or in_sight(outlook.board, at, hex):
            return None
        return f"cannot bombard {span}: {Outcome.NO_SIGHT.words}", "Move it to where it can see."
    close = step.verb in (Verb.ASSAULT, Verb.CLEAR_MINES, Verb.OVERRUN)
    if (close and range != 1) or (step.verb is Verb.CLEAR_WRECK and range > 1):
        return f"cannot reach {span}", "Move it next to that hex first."
    if step.verb is Verb.OVERRUN and not can_pass(outlook, counter, at, hex):
        return f"cannot overrun {span}", "It must be able to drive straight on to the hex beyond."
    return None

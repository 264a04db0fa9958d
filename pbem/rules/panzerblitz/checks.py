"""Orders that cannot be carried out, as far as their side can know."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbem.board.hexes import Hex, distance, hexside, label
from pbem.board.sight import in_sight
from pbem.board.terrain import Colour
from pbem.model.counters import Counter
from pbem.model.faults import Fault
from pbem.model.orders import Orders, Postures, Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Status, Unit
from pbem.rules.issuing import with_orders
from pbem.rules.panzerblitz.abilities import WHO_CAN
from pbem.rules.panzerblitz.ambush import AMBUSH_RANGE, why_no_ambush
from pbem.rules.panzerblitz.field import Outlook
from pbem.rules.panzerblitz.firepower import fires_indirectly
from pbem.rules.panzerblitz.going import can_stand, network_for, way_to
from pbem.rules.panzerblitz.overrun import can_pass, is_open
from pbem.rules.panzerblitz.transport import can_carry

type _Refusal = tuple[str, str] | None
"""The rest of a sentence that begins with the unit's id, and a fix."""


def check(outlook: Outlook, orders: Orders) -> Iterator[Fault]:
    ordered = with_orders(outlook.force, orders).units.values()
    carried = {step.unit for unit in ordered for step in unit.steps if step.verb is Verb.LOAD}
    for id, order in orders.units.items():
        unit = outlook.force.units[id]
        at = None if id in carried else start_of(unit)
        for n, fault in _walk(outlook, unit, at, order.steps or ()):
            yield replace(fault, line=order.line_of(n))
        for fault in _in_triggers(outlook, unit, order.postures):
            yield replace(fault, line=order.line)
    for unit in outlook.force.units.values():
        if unit.in_play and orders.defaults.when:
            for fault in _in_triggers(outlook, unit, orders.defaults):
                yield replace(fault, line=orders.lines.get("defaults", 0))


def start_of(unit: Unit) -> Hex | None:
    """Where its first step will begin, if that can be known."""
    if unit.carrier or unit.status is Status.UNDEPLOYED:
        return None
    return unit.came_from if unit.reaction is Reaction.LEAVING_MINES else unit.hex


def _in_triggers(outlook: Outlook, unit: Unit, postures: Postures | None) -> Iterator[Fault]:
    for trigger in postures.when or () if postures else ():
        yield from (fault for _, fault in _walk(outlook, unit, None, trigger.steps or ()))
        yield from _in_triggers(outlook, unit, trigger.postures)


def _walk(
    outlook: Outlook, unit: Unit, at: Hex | None, steps: Sequence[Step]
) -> Iterator[tuple[int, Fault]]:
    """Follow the steps, keeping track of where the unit will be for as long as that is known."""
    for n, step in enumerate(steps):
        refusal = _unable(outlook, unit, step, steps[:n]) or _misplaced(outlook, unit, at, step)
        if refusal:
            yield n, Fault(f"{unit.id} ({unit.counter.name}) {refusal[0]}.", refusal[1], 0, unit.id)
        yield from ((n, fault) for fault in _in_triggers(outlook, unit, step.postures))
        at = None if refusal else _after(at, step)


def _after(at: Hex | None, step: Step) -> Hex | None:
    if step.verb in (Verb.MOVE, Verb.DEPLOY):
        return step.hexes[-1]
    if step.verb is Verb.OVERRUN and at and step.hexes:
        return 2 * step.hexes[0] - at
    return None if step.verb in (Verb.FOLLOW, Verb.TAKE_COVER, Verb.OVERRUN) else at


def _unable(outlook: Outlook, unit: Unit, step: Step, before: Sequence[Step]) -> _Refusal:
    if step.verb in WHO_CAN and not WHO_CAN[step.verb][0](unit.counter):
        verb = "set an ambush" if step.verb is Verb.AMBUSH else step.verb.replace("_", " ")
        return f"cannot {verb}", WHO_CAN[step.verb][1]
    if any(earlier.verb is Verb.EXIT for earlier in before[-1:]):
        return "can do nothing after it exits", "Make 'exit' its last step."
    if step.verb is Verb.LOAD:
        passenger = outlook.force.units[step.unit]
        if not can_carry(unit.counter, passenger.counter):
            fix = "Tanks carry units on foot; trucks, wagons and halftracks carry guns too."
            return f"cannot carry {passenger.id} ({passenger.counter.name})", fix
    if step.contact and outlook.force.contacts[step.contact].destroyed:
        return f"cannot attack {step.contact}, which is destroyed", "Choose another target."
    return None


def _misplaced(outlook: Outlook, unit: Unit, at: Hex | None, step: Step) -> _Refusal:
    if step.verb is Verb.MOVE:
        return _no_way(outlook, unit.counter, at, step.hexes)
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
    if step.verb is Verb.EXIT and not board.edges(at):
        return f"cannot exit from {here}", "Move it to the edge of the map first."
    if step.verb is Verb.PULL_OFF and at not in board.roads:
        return f"cannot pull off at {here}, where there is no road", "Leave that step out."
    return _out_of_reach(outlook, unit.counter, at, step) if step.hexes else None


def _no_way(outlook: Outlook, counter: Counter, at: Hex | None, hexes: Sequence[Hex]) -> _Refusal:
    board = outlook.board
    for hex in hexes:
        if not can_stand(outlook.tables, board, counter, hex):
            return f"cannot enter {label(hex)}, which is {board.terrain[hex].words}", "Go round it."
        if at and distance(at, hex) == 1 and hex not in network_for(outlook, counter)[at]:
            green = Colour.GREEN in board.colours.get(hexside(at, hex), ())
            why = "the woods between them are too thick" if green else "the way is barred"
            fix = "Name a hex on the way round, or a farther one."
            return f"cannot go straight from {label(at)} to {label(hex)}: {why}", fix
        if at and way_to(outlook, counter, at, hex) is None:
            mines = " that avoids the mines you know of" if outlook.force.minefields else ""
            return f"has no way from {label(at)} to {label(hex)}{mines}", "Choose another hex."
        at = hex
    return None


def _out_of_reach(outlook: Outlook, counter: Counter, at: Hex, step: Step) -> _Refusal:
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

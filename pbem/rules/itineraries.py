"""Following each unit's steps to find those that cannot be carried out, as far as it can know."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pbem.board.hexes import Hex, distance, hexside, label
from pbem.board.terrain import Colour
from pbem.model.counters import Counter
from pbem.model.faults import Fault
from pbem.model.orders import Orders, Postures, Step, Verb
from pbem.model.units import Status, Unit
from pbem.rules.field import Outlook
from pbem.rules.going import can_stand, network_for, way_to
from pbem.rules.issuing import with_orders

type Refusal = tuple[str, str] | None
"""The rest of a sentence that begins with the unit's id, and a fix."""

type Judge = Callable[[Unit, Hex | None, Step], Refusal]
"""A rule set's own objection to a step, given where the unit will be if that is known."""


def check_itineraries(outlook: Outlook, orders: Orders, judge: Judge) -> Iterator[Fault]:
    ordered = with_orders(outlook.force, orders).units.values()
    carried = {step.unit for unit in ordered for step in unit.steps if step.verb is Verb.LOAD}
    for id, order in orders.units.items():
        unit = outlook.force.units[id]
        at = None if id in carried else start_of(unit)
        for n, fault in _walk(outlook, judge, unit, at, order.steps or ()):
            yield replace(fault, line=order.line_of(n))
        for fault in _in_triggers(outlook, judge, unit, order.postures):
            yield replace(fault, line=order.line)
    for unit in outlook.force.units.values():
        if unit.in_play and orders.defaults.when:
            for fault in _in_triggers(outlook, judge, unit, orders.defaults):
                yield replace(fault, line=orders.lines.get("defaults", 0))


def start_of(unit: Unit) -> Hex | None:
    """Where its first step will begin, if that can be known."""
    if unit.carrier or unit.status is Status.UNDEPLOYED:
        return None
    return unit.starts_from


def _in_triggers(
    outlook: Outlook, judge: Judge, unit: Unit, postures: Postures | None
) -> Iterator[Fault]:
    for trigger in postures.when or () if postures else ():
        yield from (fault for _, fault in _walk(outlook, judge, unit, None, trigger.steps or ()))
        yield from _in_triggers(outlook, judge, unit, trigger.postures)


def _walk(
    outlook: Outlook, judge: Judge, unit: Unit, at: Hex | None, steps: Sequence[Step]
) -> Iterator[tuple[int, Fault]]:
    """Follow the steps, keeping track of where the unit will be for as long as that is known."""
    for n, step in enumerate(steps):
        refusal = judge(unit, at, step) or _impossible(outlook, unit, at, step)
        if n and steps[n - 1].verb is Verb.EXIT:
            refusal = "can do nothing after it exits", "Make 'exit' its last step."
        if refusal:
            yield n, Fault(f"{unit.id} ({unit.counter.name}) {refusal[0]}.", refusal[1], 0, unit.id)
        yield from ((n, fault) for fault in _in_triggers(outlook, judge, unit, step.postures))
        at = None if refusal else _after(at, step)


def _after(at: Hex | None, step: Step) -> Hex | None:
    if step.verb in (Verb.MOVE, Verb.DEPLOY):
        return step.hexes[-1]
    if step.verb is Verb.OVERRUN and at and step.hexes:
        return 2 * step.hexes[0] - at
    return None if step.verb in (Verb.FOLLOW, Verb.TAKE_COVER, Verb.OVERRUN) else at


def _impossible(outlook: Outlook, unit: Unit, at: Hex | None, step: Step) -> Refusal:
    if step.contact and outlook.force.contacts[step.contact].destroyed:
        return f"cannot attack {step.contact}, which is destroyed", "Choose another target."
    if step.verb is Verb.EXIT and at and not outlook.board.edges(at):
        return f"cannot exit from {label(at)}", "Move it to the edge of the map first."
    return _no_way(outlook, unit.counter, at, step.hexes) if step.verb is Verb.MOVE else None


def _no_way(outlook: Outlook, counter: Counter, at: Hex | None, hexes: Sequence[Hex]) -> Refusal:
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

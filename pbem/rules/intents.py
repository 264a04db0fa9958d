"""Which hex a unit makes for next, from its side's knowledge alone."""

from pbem.board.hexes import Hex, distance
from pbem.model.orders import Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Status, Unit
from pbem.rules.field import Outlook
from pbem.rules.going import network_for, way_to


def next_hex(outlook: Outlook, unit: Unit) -> Hex | Outcome | None:
    """For a step that moves. Or why the step must end, or None to stay for now."""
    step = unit.steps[0]
    if step.verb is Verb.FOLLOW:
        leader = outlook.force.units[step.unit]
        waits = leader.status is not Status.ACTIVE or leader.hex == unit.hex
        return None if waits else _towards(outlook, unit, leader.hex)
    if step.verb is Verb.OVERRUN:
        hex = aimed_at(outlook, step)
        return _towards(outlook, unit, hex) if hex else Outcome.NO_TARGET
    if not unit.route:
        unit.route = _plan(outlook, unit, frozenset()) or ()
    if unit.route:
        return unit.route[0]
    return Outcome.NO_ROUTE if step.verb is Verb.MOVE else Outcome.NO_COVER


def aimed_at(outlook: Outlook, step: Step) -> Hex | None:
    """The step's hex, or where its contact was last seen. None if that has been destroyed."""
    if not step.contact:
        return step.hexes[0]
    contact = outlook.force.contacts[step.contact]
    return None if contact.destroyed else contact.hex


def way_round(outlook: Outlook, unit: Unit, blocked: Hex) -> bool:
    """Rule 3.6: after a whole turn's wait. False if there is none."""
    step = unit.steps[0]
    if step.verb is Verb.MOVE and step.hexes[0] == blocked:
        if len(step.hexes) == 1:
            return False
        unit.steps = (Step(Verb.MOVE, step.hexes[1:]), *unit.steps[1:])
    elif step.verb not in (Verb.MOVE, Verb.TAKE_COVER):
        return False
    full = [hex for hex in outlook.refresh().stacks if _is_full(outlook, unit, hex)]
    unit.route, unit.held_up = _plan(outlook, unit, frozenset({blocked, *full})) or (), 0
    return bool(unit.route)


def _plan(outlook: Outlook, unit: Unit, avoid: frozenset[Hex]) -> tuple[Hex, ...] | None:
    step = unit.steps[0]
    goal = step.hexes[0] if step.verb is Verb.MOVE else _nearest_cover(outlook, unit, avoid)
    return way_to(outlook, unit.counter, unit.hex, goal, avoid) if goal else None


def _towards(outlook: Outlook, unit: Unit, goal: Hex) -> Hex | Outcome:
    """For a goal that moves, so the way is worked out afresh each time."""
    if distance(unit.hex, goal) == 1 and unit.steps[0].verb is Verb.OVERRUN:
        return goal
    way = way_to(outlook, unit.counter, unit.hex, goal)
    return way[0] if way else Outcome.NO_ROUTE


def _nearest_cover(outlook: Outlook, unit: Unit, avoid: frozenset[Hex]) -> Hex | None:
    outlook.refresh()
    barred = outlook.force.minefields | avoid
    for found in network_for(outlook, unit.counter).spread(unit.hex, barred):
        free = found.hex not in outlook.spotted and not _is_full(outlook, unit, found.hex)
        if free and found.hex in outlook.board.cover:
            return found.hex
    return None


def _is_full(outlook: Outlook, unit: Unit, hex: Hex) -> bool:
    features = outlook.force.features
    limit = outlook.tables.capacity(outlook.board, features, hex, unit.counter.nation)
    return len(outlook.stacks.get(hex, ())) >= limit

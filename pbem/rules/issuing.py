"""How a set of orders changes the steps and postures that units already have."""

from pbem.model.orders import Orders, Step, Verb
from pbem.model.state import Force
from pbem.model.units import Reaction, Unit

_WORK = (Verb.DIG_IN, Verb.AMBUSH, Verb.CLEAR_WRECK)


def issue(force: Force, orders: Orders) -> None:
    defaults = orders.defaults.given()
    for unit in force.units.values():
        if not unit.in_play:
            continue
        if defaults:
            unit.postures |= orders.defaults
        if order := orders.units.get(unit.id):
            unit.postures |= order.postures
            if order.steps is not None:
                give_steps(unit, order.steps)


def with_orders(force: Force, orders: Orders) -> Force:
    force = force.copy()
    issue(force, orders)
    return force


def give_steps(unit: Unit, steps: tuple[Step, ...]) -> None:
    """Work that is merely ordered again is not begun afresh, nor is a wait for room."""
    again = bool(steps) and steps[:1] == unit.steps[:1]
    if not (again and steps[0].verb in _WORK):
        unit.progress = 0
    if not again:
        unit.held_up = 0
    if unit.ambush and Step(Verb.AMBUSH, (unit.ambush,)) not in steps:
        unit.ambush = None
    if unit.reaction is not Reaction.LEAVING_MINES:
        unit.reaction = None
    unit.steps, unit.route = steps, ()

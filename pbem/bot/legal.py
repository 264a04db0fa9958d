"""The last word on any computer player's orders."""

from dataclasses import replace

from pbem.model.orders import Orders, Postures, UnitOrder
from pbem.model.state import Position
from pbem.rules import rule_set
from pbem.rules.checks import check_orders


def heeded(position: Position, postures: Postures) -> Postures:
    """Without those that the rule set lacks."""
    known = rule_set(position.setting.rules).postures
    return replace(postures, **{name: None for name in postures.given() if name not in known})


def legal(position: Position, units: dict[str, UnitOrder]) -> Orders:
    """A unit whose order would be refused loses its last step, until the whole set passes."""
    units = {
        id: replace(order, postures=heeded(position, order.postures)) for id, order in units.items()
    }
    orders = Orders(units, side=position.force.side.name, turn=position.turn)
    while faults := check_orders(position, orders):
        for id in {fault.unit for fault in faults}.intersection(units) or set(units):
            if steps := units[id].steps:
                units[id] = replace(units[id], steps=steps[:-1])
            else:
                del units[id]
        if not units:
            break
    return orders

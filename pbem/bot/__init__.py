"""The computer player. It gives orders from one side's position alone."""

from pbem.board.hexes import distance
from pbem.bot.legal import legal
from pbem.model.orders import Orders, Step, UnitOrder, Verb
from pbem.model.state import Position


def give_orders(position: Position, seed: str) -> Orders:
    """The same position and seed give the same orders, which pass `check_orders`."""
    goals = [hex for goal in position.force.side.victory.hold for hex in goal.hexes]
    units = {}
    for n, unit in enumerate(position.force.units.values()):
        if unit.on_map and unit.counter.move and goals:
            goal = goals[n % len(goals)]
            steps = (Step(Verb.MOVE, (goal,)),)
            if unit.passenger and distance(unit.hex, goal) < 3:
                steps = (Step(Verb.UNLOAD),)
            units[unit.id] = UnitOrder(steps)
    return legal(position, units)

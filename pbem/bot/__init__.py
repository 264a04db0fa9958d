"""The computer player. It gives orders from one side's position alone.

Each turn it guesses where the enemy is (`intelligence`), shares its units among its objectives
(`missions`), sends each to the best hex that it can reach (`posts`, by `appraisal`), and tells it
what to do there (`fire_plan`, `duties`). It keeps nothing from one turn to the next, and learns
what the rules allow only through `RuleSet`.
"""

from pbem.bot.commander import Commander
from pbem.bot.legal import legal
from pbem.bot.situation import Situation
from pbem.model.orders import Orders
from pbem.model.state import Position


def give_orders(position: Position, seed: str) -> Orders:
    """The same position and seed give the same orders, which pass `check_orders`."""
    if not position.force.units or not (situation := Situation(position, seed)).units:
        return legal(position, {})
    commander = Commander(situation)
    return legal(position, commander.play() if position.turn else commander.set_up())

"""The computer player. It gives orders from one side's position alone."""

from pbem.bot.commander import Commander
from pbem.bot.legal import legal
from pbem.bot.situation import Situation
from pbem.model.orders import Orders
from pbem.model.state import Position


def give_orders(position: Position, seed: str) -> Orders:
    """The same position and seed give the same orders, which pass `check_orders`."""
    situation = Situation(position, seed)
    if not situation.units:
        return legal(position, {})
    commander = Commander(situation)
    return legal(position, commander.play() if position.turn else commander.set_up())

"""Playing turns from text, with every check that a player's would pass."""

from pbem.files.orders import read_orders
from pbem.files.scenario import read_scenario
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from pbem.view import view_of


def state_of(scenario):
    return start(read_scenario(scenario, "scenario", check_scenario))


def checked_orders(state, side, text):
    orders = read_orders(text, side)
    assert not check_orders(state.position(side), orders)
    return orders


def play_turn(game, state, orders, seed):
    """The next state, and each seat's view of the turn."""
    after, events = resolve(state, orders, Dice(seed))
    return after, {seat: view_of(game, seat, after, state, events) for seat in events}

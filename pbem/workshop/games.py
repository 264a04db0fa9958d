"""One whole game between computer players."""

from collections.abc import Callable, Iterator, Mapping

from pbem.model.orders import Orders
from pbem.model.state import Position, Scenario, State
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start

type Player = Callable[[Position, str], Orders]
"""Gives a side's orders from its position and a seed."""


def states(scenario: Scenario, players: Mapping[str, Player], seed: str) -> Iterator[State]:
    """As the game starts, and after each turn."""
    state, dice = start(scenario), Dice(seed)
    yield state
    while not state.result:
        orders = {side: player(state.position(side), seed) for side, player in players.items()}
        state = resolve(state, orders, dice).state
        yield state


def play_out(scenario: Scenario, players: Mapping[str, Player], seed: str) -> State:
    *_, last = states(scenario, players, seed)
    return last

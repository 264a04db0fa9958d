"""Generated battles, fought by the computer player once and then replayed for timing."""

import time
from typing import NamedTuple

from benchmarks.measuring import apart
from pbem.bot import give_orders
from pbem.model.state import Scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from pbem.view import view_of
from pbem.workshop.drafting import generate_scenario

SMALL = {"units": 6, "columns": 16, "rows": 12}
USUAL = {"units": 12, "columns": 33, "rows": 31}
LARGE = {"units": 30, "columns": 33, "rows": 31}
HUGE = {"units": 300, "columns": 100, "rows": 100}


class Battle(NamedTuple):
    seed: str
    scenario: Scenario
    orders: list
    """For each turn, by side."""

    def replay(self):
        """For each turn: the engine's CPU time, and each side's view."""
        state, dice = start(self.scenario), Dice(self.seed)
        for orders in self.orders:
            before, began = state, time.process_time()
            state, events = resolve(state, orders, dice)
            spent = time.process_time() - began
            yield spent, [view_of("bench", side, state, before, events) for side in orders]


def fought(seed, count, size):
    """Elsewhere, since the computer player would leave its routes in the engine's caches."""
    return apart(_fight_all, [f"{seed}-{number}" for number in range(count)], size)


def _fight_all(seeds, size):
    return [_fight(seed, generate_scenario(seed, **size)) for seed in seeds]


def _fight(seed, scenario):
    state, turns = start(scenario), []
    while not state.result:
        turns.append({side: give_orders(state.position(side), seed) for side in state.forces})
        state = resolve(state, turns[-1], Dice(seed)).state
    return Battle(seed, scenario, turns)


def turn_times(battles):
    return (spent for battle in battles for spent, _ in battle.replay())

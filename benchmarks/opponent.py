"""The computer player's strength and speed: `python -m benchmarks.opponent [GAMES] [SEED]`."""

import sys
import time
from functools import partial
from multiprocessing import Pool
from statistics import median

from pbem.bot import give_orders
from pbem.bot.sparring import random_orders, straight_orders
from pbem.rules import RULE_SETS
from pbem.workshop.drafting import generate_scenario
from pbem.workshop.games import play_out
from pbem.workshop.simulation import wilson

OPPONENTS = {
    "random": random_orders,
    "straight": straight_orders,
    "headlong": partial(straight_orders, headlong=True),
}


def wins(rules, seed):
    """Against each opponent, of two games on one mirrored scenario, with sides swapped."""
    scenario = generate_scenario(seed, 12, 25, 18, rules, turns=8, mirror=True)

    def won(opponent, ours, theirs):
        result = play_out(scenario, {ours: give_orders, theirs: opponent}, seed + ours).result
        return result.winner == ours

    return [won(each, "west", "east") + won(each, "east", "west") for each in OPPONENTS.values()]


def milliseconds(rules, seed):
    """For each set of orders in a 30 v 30 game, on a map that the process has not seen."""
    times = []

    def timed(position, seed):
        began = time.process_time()
        orders = give_orders(position, seed)
        times.append(1000 * (time.process_time() - began))
        return orders

    scenario = generate_scenario(seed, 30, rules=rules, turns=5)
    play_out(scenario, dict.fromkeys(scenario.forces, timed), seed)
    return times


def main(games=200, seed="match"):
    pairs = int(games) // 2
    for rules in RULE_SETS:
        times = [ms for n in range(5) for ms in milliseconds(rules, f"{seed}/{n}")]
        print(f"{rules}: 30 units take {median(times):.0f} ms a turn, at most {max(times):.0f}")
        with Pool() as pool:
            results = pool.map(partial(wins, rules), [f"{seed}/{n}" for n in range(pairs)])
        for name, won in zip(OPPONENTS, map(sum, zip(*results, strict=True)), strict=True):
            low, high = wilson(won, 2 * pairs)
            print(f"  against {name}: {won} of {2 * pairs} ({low:.0%} to {high:.0%})", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The property tests at length: `python -m benchmarks.sweep [TURNS] [RULES] [FIRST_SEED]`."""

import sys
import traceback
from collections import Counter
from itertools import count, takewhile

from tests.rules.invariants import check_turn
from tests.rules.leaks import compare, events_and_position, renaming_shows
from tests.rules.worlds import happenings, random_game, random_scenario


def sweep(turns, rules, first_seed):
    tally = Counter()
    for seed in takewhile(lambda _: tally["turns"] < turns, count(first_seed)):
        try:
            for before, orders, played in random_game(random_scenario(seed, rules), seed):
                tally["turns"] += 1
                check_turn(before, orders, played, seed)
                tally.update(happenings(played))
            compared, differing = compare(seed, rules, events_and_position)
            tally["turns compared with a twin"] += compared
            assert not differing, f"a leak in {differing}"
            if rules == "panzerblitz" and seed % 4 == 0:
                assert not renaming_shows(seed), "a leak of ids"
                tally["games replayed under other ids"] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            print(f"seed {seed}: {place.name}, line {place.lineno}: {error!r}", flush=True)
            tally["faults"] += 1
    return tally


if __name__ == "__main__":
    turns, rules, first_seed = [*sys.argv[1:], *("10000", "panzerblitz", "0")[len(sys.argv) - 1 :]]
    tally = sweep(int(turns), rules, int(first_seed))
    for name in sorted({*tally, "faults"}):
        print(f"{tally[name]:7} {name}")
    sys.exit(bool(tally["faults"]))

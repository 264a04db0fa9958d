"""Measure speed and size, each beside its baseline, and print the tables of docs/performance.md."""

import argparse
import secrets
import sys
import time

from benchmarks.measuring import apart, run
from benchmarks.tables import tables

BENCHMARKS = {
    "engine": "engine:turn",
    "sight": "engine:sight",
    "snapshot": "pictures:snapshot",
    "delivery": "delivery:reports",
    "receipt": "crowds:receipt",
    "rush": "crowds:rush",
    "large": "growth:large_battle",
    "late": "growth:late_turn",
    "startup": "commands:startup",
    "commands": "commands:others",
}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", choices=BENCHMARKS, help="default: all")
    parser.add_argument("--seed", default=secrets.token_hex(3), help="default: a new one")
    options = parser.parse_args()
    rows = []
    for name in options.names or BENCHMARKS:
        began = time.monotonic()
        print(name, end="", file=sys.stderr, flush=True)
        rows += apart(run, BENCHMARKS[name], options.seed)
        print(f": {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(tables(rows, " ".join([parser.prog, *options.names, "--seed", options.seed])))


if __name__ == "__main__":
    main()

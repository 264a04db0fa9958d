"""The daemon's peak memory over 20 refereed games of 30 v 30, each on a map of its own.

python -m benchmarks.many_maps [TURNS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.battles import LARGE, fought
from benchmarks.hosting import PLAYERS, empty_outbox, hosted, open_desk, orders_mail
from benchmarks.measuring import peak_bytes
from pbem.game.match import game_named
from tests.rig import REFEREE, until

GAMES = 20


def play(host, desk, battle, turn):
    for side, orders in battle.orders[turn - 1].items():
        host.rig.post(orders_mail(desk, battle.seed, side, orders))
    until(lambda: game_named(desk.store, battle.seed).turn > turn and not desk.due(1), 120, 0.1)
    host.rig.delivered.clear()


def main(turns=2):
    battles = fought("maps", GAMES, LARGE | {"turns": turns + 1})
    with (
        TemporaryDirectory() as folder,
        hosted(Path(folder)) as host,
        open_desk(host.data_dir) as desk,
    ):
        for battle in battles:
            desk.new_game(battle.seed, battle.scenario, PLAYERS, REFEREE, battle.seed)
        empty_outbox(desk)
        with host.serving() as pid:
            for turn in range(1, turns + 1):
                for battle in battles:
                    play(host, desk, battle, turn)
                print(f"After turn {turn}: {peak_bytes(pid) / 1e6:.0f} MB", file=sys.stderr)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

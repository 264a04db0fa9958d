"""Kill the daemon at random moments while games are played over Dovecot, then audit them.

python -m benchmarks.soak [KILLS]
"""

import random
import re
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from pbem.config import load_config
from pbem.store import Store
from tests.club import report_of
from tests.daemon.club import Club, Daemon, goal, orders
from tests.rig import GERMAN, RUSSIAN, Dovecot
from tests.rig.letters import parse

GAMES = 6
LONGEST_LIFE_SECONDS = 1.2
SUBJECT = re.compile(r"\[(\S+) \w+\] (?:Opening|Turn (\d+) (report|orders received))")


class Players:
    """They answer each report once, and note all that they get."""

    def __init__(self, rig):
        self.rig, self.read = rig, Counter()
        self.got = defaultdict(list)  # Message-IDs, by kind, game, turn and player
        self.sent, self.misplaced, self.unexpected = set(), 0, 0

    def look(self, answer=True):
        for player in (GERMAN, RUSSIAN):
            for raw in self.rig.delivered[player][self.read[player] :]:
                self.read[player] += 1
                self._read(player, parse(raw), answer)

    def _read(self, player, mail, answer):
        if not (found := SUBJECT.match(mail["Subject"])):
            self.unexpected += 1
            return
        game, turn, kind = found[1], int(found[2] or 0), found[3] or "report"
        self.got[kind, game, turn, player].append(mail["Message-ID"])
        if kind == "report":
            self.misplaced += report_of(mail)["units"][0]["hex"] != goal(player, turn)
            if answer and (game, turn + 1, player) not in self.sent:
                self.sent.add((game, turn + 1, player))
                self.rig.post(orders(mail, turn + 1))


def soak(club, players, kills):
    chance = random.Random(1)
    for kill in range(kills):
        if kill % 20 == 0:
            print(f"{kill} of {kills} kills", file=sys.stderr)
        daemon = Daemon(club.config)
        daemon.wait_for("Refereeing")
        end = time.monotonic() + chance.uniform(0, LONGEST_LIFE_SECONDS)
        while time.monotonic() < end:
            players.look()
            time.sleep(0.005)
        assert daemon.stop(signal.SIGKILL) == -signal.SIGKILL, daemon.log
    club.serve_once()
    players.look(answer=False)


def audit(club, players):
    """The counts, and those of them that must be zero."""
    got, sent = players.got, players.sent
    turns = [turn for turn, count in Counter(order[:2] for order in sent).items() if count == 2]
    with closing(Store(load_config(club.config).data_dir)) as store:
        resolved = sum(store.games.last(name=f"game{n}").turn - 1 for n in range(GAMES))
    counts = {
        "sets of orders sent": len(sent),
        "turns resolved": resolved,
        "mails to players": sum(map(len, got.values())),
        "repeats with the same Message-ID": sum(len(ids) - len(set(ids)) for ids in got.values()),
    }
    faults = {
        "orders with no receipt": sum(("orders received", *order) not in got for order in sent),
        "units not where ordered": players.misplaced,
        "turns resolved too often or not at all": abs(resolved - len(turns)),
        "reports missing": sum(
            ("report", *turn, to) not in got for turn in turns for to in (GERMAN, RUSSIAN)
        ),
        "mails written twice": sum(len(set(ids)) > 1 for ids in got.values()),
        "unexpected mails": players.unexpected,
    }
    return counts, faults


def main(kills=200):
    with Dovecot() as rig, tempfile.TemporaryDirectory() as folder:
        club, players = Club(rig, Path(folder)), Players(rig)
        for number in range(GAMES):
            club.start_game(f"game{number}", referee="")
        soak(club, players, kills)
        counts, faults = audit(club, players)
    for name, count in ({"kills": kills} | counts | faults).items():
        print(f"{count:6} {name}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

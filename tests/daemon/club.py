"""A small game, its players, and the daemon as a process of its own."""

import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

from pbem.config import load_config
from pbem.daemon import serve
from pbem.files.scenario import read_scenario
from pbem.inbox import Desk, Policy
from tests.club import report_of
from tests.rig import GERMAN, REFEREE, RUSSIAN, reply, until

ROOT = Path(__file__).parents[2]
SCENARIO = """
name: Two fields
turns: 999
map:
  terrain: |
    ....ww....
    ....ww....
    ....ww....
sides:
  german:
    units:
      adler: {type: panther, at: A1}
  russian:
    units:
      sokol: {type: t-34c, at: J1}
"""
UNITS = {GERMAN: "adler", RUSSIAN: "sokol"}


def goal(player, turn):
    """Another hex each turn, so that a lost order shows in the report."""
    return f"{'A' if player == GERMAN else 'J'}{turn % 3 + 1}"


def orders(report, turn, in_file=False):
    player = report["To"]
    text = f"turn: {turn}\nunits:\n  {UNITS[player]}: move {goal(player, turn)}\n"
    return reply(report, "Attached.", {"orders.yaml": text}) if in_file else reply(report, text)


class Club:
    def __init__(self, rig, folder, **settings):
        self.rig = rig
        self.config = rig.write_config(folder, **settings)

    def start_game(self, name="ford", referee=REFEREE):
        config = load_config(self.config)
        with Desk.open(config.data_dir, Policy(config.address)) as desk:
            players = {"german": GERMAN, "russian": RUSSIAN}
            desk.new_game(name, read_scenario(SCENARIO, "scenario"), players, referee=referee)

    def serve_once(self):
        serve(load_config(self.config), once=True)

    def mails(self, address, words):
        return [mail for mail in self.rig.mails(address) if re.search(words, mail["Subject"])]

    def wait_for(self, address, words):
        return until(lambda: self.mails(address, words), pause=0.05)[-1]

    def send_orders(self, *players):
        for player in players or UNITS:
            self.rig.post(orders(self.wait_for(player, "Opening"), 1))

    def assert_turn_ran_once(self, copies=1):
        """Each player has one receipt and one report, and his unit is where he sent it."""
        for player in UNITS:
            for words in ("orders received", "Turn 1 report"):
                mails = self.mails(player, words)
                assert len({mail["Message-ID"] for mail in mails}) == 1, (player, words)
                assert len(mails) <= copies
            assert report_of(mails[0])["units"][0]["hex"] == goal(player, 1)
            assert not self.mails(player, "Turn 2 report|Not accepted")


class Daemon:
    """`pbem serve`, until the block ends. It must then stop cleanly on SIGTERM."""

    def __init__(self, config):
        command = [sys.executable, "-m", "pbem", "serve", "--config", config]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.log = ""
        self._listener = threading.Thread(target=self._listen)
        self._listener.start()

    def _listen(self):
        with self.process.stderr as lines:
            for line in lines:
                self.log += line

    def wait_for(self, words):
        until(lambda: words in self.log or self.process.poll() is not None)
        assert words in self.log, self.log

    def stop(self, number):
        self.process.send_signal(number)
        status = self.process.wait(30)
        self._listener.join()
        return status

    def __enter__(self):
        self.wait_for("Refereeing")
        return self

    def __exit__(self, failure, *_):
        status = self.stop(signal.SIGKILL if failure else signal.SIGTERM)
        print(self.log)
        assert failure or (status == 0 and "Stopped." in self.log and "Traceback" not in self.log)


def pbem(*words):
    return subprocess.run(
        [sys.executable, "-m", "pbem", *words], capture_output=True, text=True, timeout=60
    )

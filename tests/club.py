"""A desk on a clock of its own, with players who write to it as mail programs do."""

import json
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from pbem.files.orders.writing import write_order
from pbem.files.scenario import read_scenario
from pbem.game.filing import on_file
from pbem.game.keys import KEY
from pbem.game.match import Match
from pbem.inbox import Desk, Policy
from pbem.mail import compose
from pbem.rules.checks import check_scenario
from pbem.store.store import FILE_NAME
from tests.rig.letters import letter, parse, reply, text_of

JUDGE, REF = "judge@example.org", "ref@example.org"
ANN, BORIS, EVE = "ann@example.org", "boris@example.org", "eve@example.org"

# The woods hide each side from the other.
SCENARIO = """\
name: The copse
rules: panzerblitz
turns: 4
map:
  terrain: |
    ..ww..
    ..ww..
    ..ww..
sides:
  german:
    briefing: Find the gun.
    units:
      pz1: {type: panther, at: A1}
      pz2: {type: panther, at: A3}
  russian:
    briefing: Lie low until dusk.
    units:
      gun1: {type: at-76, at: F1}
      tank7: {type: t-34c, at: F3}
"""
OPEN_GROUND = SCENARIO.replace("..ww..\n    ..ww..\n    ..ww..", "......\n    ......\n    ..ww.w")


def words(mail):
    """Its text, however it was wrapped."""
    return " ".join(text_of(mail).split())


def key_of(mail):
    return KEY.find(mail["Subject"])[0]


def files_of(mail):
    return {
        part.get_filename(): part.get_payload(decode=True)
        for part in mail.walk()
        if part.get_filename()
    }


def report_of(mail):
    return json.loads(files_of(mail)["report.json"])


class Club:
    def __init__(self, folder):
        self.now = datetime(2025, 6, 2, 12, tzinfo=UTC)
        self.folder = folder
        self.desk = Desk.open(folder, Policy(JUDGE, frozenset({REF})), lambda: self.now)
        self.store = self.desk.store
        self.store._db.run("PRAGMA synchronous = OFF")  # for speed: no test here cuts the power
        self.mails = defaultdict(list)

    def seat(self, name="ford", scenario=SCENARIO, german=ANN, russian=BORIS, **options):
        loaded = read_scenario(scenario, "scenario", check_scenario)
        options = {"referee": REF, "seed": "test"} | options
        self.desk.new_game(name, loaded, {"german": german, "russian": russian}, **options)

    def start(self, *args, **options):
        self.seat(*args, **options)
        return self.run()

    def take(self, mail):
        self.desk.take(mail if isinstance(mail, bytes) else mail.as_bytes(), self.now)

    def run(self):
        """Do all that the daemon would. Returns the new mail, by address."""
        self.desk.caught_up(self.now)
        while self.desk.resolve_next():
            pass
        new = defaultdict(list)
        while due := self.desk.due(1):
            if outgoing := self.desk.render(due[0].id):
                mail = parse(compose(outgoing, JUDGE, self.now))
                self.desk.sent(due[0].id)
                new[outgoing.to].append(mail)
                self.mails[outgoing.to].append(mail)
        return new

    def post(self, mail):
        self.take(mail)
        return self.run()

    def answer(self, address, text, files=None, to=-1):
        """His reply to one of his mails, not yet sent."""
        return reply(self.mails[address][to], text, files)

    def write(self, address, text, files=None, to=-1):
        return self.post(self.answer(address, text, files, to))

    def ask(self, address, text, files=None, to=-1):
        """The one answer that he gets."""
        (mail,) = self.write(address, text, files, to)[address]
        return mail

    def fresh(self, address, text, files=None, subject="Hello"):
        return self.post(letter(address, JUDGE, subject, text, files))

    def confirmed(self, address, text):
        assert "Please confirm" in self.ask(address, text)["Subject"]
        return self.write(address, "confirm")

    def play(self, german="ready", russian="ready"):
        turn = self.game().turn
        self.write(ANN, f"turn: {turn}\n{german}")
        return self.write(BORIS, f"turn: {turn}\n{russian}")

    def wait(self, **length):
        """With the daemon running all the while. Returns the new mail."""
        end, new = self.now + timedelta(**length), defaultdict(list)
        while self.now < end:
            self.now = min(end, self.now + timedelta(hours=1))
            for address, mails in self.run().items():
                new[address] += mails
        return new

    def game(self, name="ford"):
        return self.store.games.last(name=name)

    def match(self, name="ford"):
        return Match(self.store, self.game(name), self.now)

    def unit(self, id):
        return self.match().state.units()[id]

    def on_file(self, side="german"):
        """Each unit's orders, as text."""
        match = self.match()
        units = on_file(match, match.seats[side]).units
        return {id: write_order(order) for id, order in units.items()}

    def fingerprint(self):
        """All that a mail could change about a game."""
        store = self.store
        return store.games.all(), store.seats.all(), store.filings.all(), store.moments.all()


def subjects(mails):
    return [mail["Subject"].partition("] ")[2].rpartition(" (pbem-")[0] for mail in mails]


@pytest.fixture
def empty_club(tmp_path):
    club = Club(tmp_path / "data")
    yield club
    assert not club.store.parked.all()
    club.desk.close()


@cache
def _opening():
    with TemporaryDirectory() as folder:
        club = Club(Path(folder))
        mails = club.start()
        club.desk.close()
        return club.store.path.read_bytes(), mails


@pytest.fixture
def club(tmp_path, request):
    """The game `ford`, with its opening reports sent."""
    store, mails = _opening()
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / FILE_NAME).write_bytes(store)
    club = request.getfixturevalue("empty_club")
    club.mails.update({address: list(sent) for address, sent in mails.items()})
    return club

"""Games set up in a store, and players who write to them over Dovecot."""

import re
import sys
import time
from contextlib import contextmanager, redirect_stdout
from email import policy
from io import StringIO

from pbem.config import load_config
from pbem.files.orders.writing import write_orders
from pbem.game import keys
from pbem.game.match import game_named
from pbem.inbox import Desk, Policy
from tests.daemon.club import Daemon
from tests.rig import GERMAN, JUDGE, RUSSIAN, Dovecot, letter, until

PLAYERS = {"german": GERMAN, "russian": RUSSIAN}
QUIET_SECONDS = 0.7
"""Dovecot holds back news for half a second, so a mail sent sooner may ride on the last one's."""


def open_desk(data_dir):
    return Desk.open(data_dir, Policy(JUDGE))


def orders_mail(desk, game, side, orders):
    """With the seat's key in its subject, so that no report need be drawn to be replied to."""
    row = game_named(desk.store, game)
    key = desk.store.seats.last(game=row.id, name=side).key
    text = f"turn: {row.turn}\n" + re.sub(r"(?m)^turn:.*\n", "", write_orders(orders))
    return letter(PLAYERS[side], JUDGE, keys.subject(game, side, "Orders", key), text)


def hand_in(desk, mail):
    desk.take(mail.as_bytes(policy=policy.SMTP), desk.clock())


def empty_outbox(desk, draw=False):
    """As if it had all been sent. Returns the headlines."""
    with desk.store.transaction():
        letters = desk.due(sys.maxsize)
        for waiting in letters:
            if draw:
                assert desk.render(waiting.id)
            desk.sent(waiting.id)
    return [waiting.headline for waiting in letters]


class Host:
    """A Dovecot of its own, and a store."""

    def __init__(self, rig, folder):
        self.rig, self.config = rig, rig.write_config(folder, daily_limit=1_000_000)
        self.data_dir = load_config(self.config).data_dir

    @contextmanager
    def serving(self):
        """Gives the daemon's process id."""
        with redirect_stdout(StringIO()), Daemon(self.config) as daemon:
            yield daemon.process.pid

    def answer_time(self, mails, counts):
        """From posting the mails until each address has got so many more. Also gives those."""
        boxes = self.rig.delivered
        had = {address: len(boxes[address]) for address in counts}
        raws = [(mail["To"], mail.as_bytes(policy=policy.SMTP)) for mail in mails]
        time.sleep(QUIET_SECONDS)
        began = time.perf_counter()
        for address, raw in raws:
            self.rig.deliver(address, raw)
        until(lambda: all(len(boxes[to]) >= had[to] + counts[to] for to in counts), 600, 0.002)
        return time.perf_counter() - began, {to: boxes[to][had[to] :] for to in counts}


@contextmanager
def hosted(folder):
    folder.mkdir(exist_ok=True)
    with Dovecot() as rig:
        yield Host(rig, folder)


def subject_of(raw):
    return re.search(rb"(?m)^Subject: (.*)", raw)[1].decode()

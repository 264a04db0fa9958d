"""Whole 30 v 30 games by mail, with a referee, through `pbem serve` and Dovecot."""

import subprocess
import sys
from contextlib import contextmanager
from statistics import median

from benchmarks.battles import LARGE, fought
from benchmarks.hosting import PLAYERS, hosted, open_desk, subject_of
from benchmarks.measuring import peak_bytes
from benchmarks.tables import Limit, Ratio
from pbem.files.orders.writing import write_orders
from tests.rig import GERMAN, REFEREE, RUSSIAN, reply, until
from tests.rig.letters import parse


def reports(seed, folder):
    ours, theirs, sent = [], [], []
    battles = fought(seed, 2, LARGE)
    with (
        hosted(folder / "pbem") as host,
        hosted(folder / "bare") as bare,
        _bare_bot(bare.rig, folder / "ready") as ready,
        host.serving() as pid,
    ):
        for battle in battles:
            for mail, spent, pair in _turns(host, battle):
                for address, raw in pair.items():
                    (ready / address).write_bytes(raw)
                ours.append(spent)
                theirs.append(bare.answer_time([mail], dict.fromkeys(pair, 1))[0])
                sent += pair.values()
        peak = peak_bytes(pid)
    work = "Last orders sent, to both 30 v 30 reports delivered"
    yield Ratio(work, median(ours), "A bare IDLE bot mails the same two", median(theirs), 1.5)
    yield Limit("The daemon's peak memory over two 30 v 30 games", peak, 150e6)
    yield Limit("The largest 30 v 30 report, as mailed", max(map(len, sent)), 2e6)
    pages = (parse(raw).get_body(("html",)).get_content().encode() for raw in sent)
    yield Limit("The largest HTML part", max(map(len, pages)), 80e3)


def _turns(host, battle):
    """For each but the last, which ends the game: the last orders, the wait and both reports."""
    boxes = host.rig.delivered
    had = len(boxes[REFEREE])
    with open_desk(host.data_dir) as desk:
        desk.new_game(f"g{battle.seed}", battle.scenario, PLAYERS, REFEREE, battle.seed)
    _settle(boxes, had + 1)
    for turn, orders in enumerate(battle.orders[:-1], 1):
        first, last = (
            reply(parse(boxes[address][-1]), write_orders(orders[side]))
            for side, address in PLAYERS.items()
        )
        host.answer_time([first], {GERMAN: 1})
        spent, got = host.answer_time([last], {GERMAN: 1, RUSSIAN: 2})
        pair = {address: raws[-1] for address, raws in got.items()}
        assert all(f"Turn {turn} report" in subject_of(raw) for raw in pair.values())
        _settle(boxes, had + 1 + turn)
        yield last, spent, pair


def _settle(boxes, count):
    """The referee's copy goes last."""
    until(lambda: len(boxes[REFEREE]) >= count)


@contextmanager
def _bare_bot(rig, folder):
    folder.mkdir()
    settings = rig.imap_ports["tls"], rig.smtp_ports["starttls"], rig.ca_file, folder
    command = [sys.executable, "-m", "benchmarks.bare_bot", *map(str, settings)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"Ready.\n"
            yield folder
        finally:
            process.terminate()

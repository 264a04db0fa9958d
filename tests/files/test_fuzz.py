"""Random orders round-trip, and damaged files are read or refused but never crash."""

import contextlib
import random
import re
import textwrap
from itertools import pairwise, product

import pytest

from pbem.board.hexes import hex_at
from pbem.files import vocabulary
from pbem.files.orders import read_orders
from pbem.files.orders.body import find_orders
from pbem.files.orders.writing import write_orders
from pbem.files.scenario import read_scenario
from pbem.files.yaml_reader import read_yaml
from pbem.model.counters import UnitClass
from pbem.model.faults import RefusedError
from pbem.model.orders import (
    UNLIMITED,
    Aim,
    Condition,
    Fire,
    OnContact,
    Orders,
    Postures,
    Step,
    Trigger,
    UnitOrder,
    Verb,
)
from tests.files.samples import ORDERS, SCENARIO

IDS = ["pz1", "stug-2", "1st_platoon", "lorry"]
AWKWARD_IDS = ["t1", "gun", "target", "a", "hold", "go", "hits"]


class Writer(random.Random):
    ids = IDS

    def hex(self):
        return hex_at(self.randrange(60), self.randrange(60))

    def some(self, make, least=0, most=3):
        return tuple(make() for _ in range(self.randint(least, most)))

    def step(self, depth):
        verb = self.choice(list(Verb))
        if verb is Verb.POSTURE:
            return Step(verb, postures=self.postures(depth, least=1))
        if verb in vocabulary.BARE:
            return Step(verb)
        if verb in vocabulary.COUNTED:
            return Step(verb, count=self.randint(1, 16))
        if verb in vocabulary.WITH_UNIT:
            return Step(verb, unit=self.choice(self.ids))
        count = self.choice([None, 1, 3]) if verb in vocabulary.REPEATED else None
        if verb in vocabulary.WITH_CONTACT and self.random() < 0.5:
            return Step(verb, contact="contact-7", count=count)
        return Step(verb, self.some(self.hex, 1, 6 if verb is Verb.MOVE else 1), count=count)

    def steps(self, depth):
        return self.some(lambda: self.step(depth)) or None

    def condition(self):
        parts = {"contact": True, "attacked": True, "hits": 1.5, "enemy_in": self.hex()}
        given = dict(self.sample(sorted(parts.items()), self.randint(1, 3)))
        if "contact" in given:
            given |= {
                "unit_class": self.choice([None, *UnitClass]),
                "within": self.choice([None, 4]),
            }
        return Condition(**given)

    def trigger(self, depth):
        return Trigger(self.condition(), self.steps(depth), self.postures(depth))

    def postures(self, depth, least=0):
        makers = {
            "fire": lambda: self.choice(list(Fire)),
            "on_contact": lambda: self.choice(list(OnContact)),
            "contest": lambda: self.choice([2, UNLIMITED]),
            "targets": lambda: self.some(lambda: self.choice([self.hex(), "gun", "contact-2"])),
            "max_range": lambda: self.choice([0, 6, UNLIMITED]),
            "aim": lambda: self.choice(list(Aim)),
            "opportunity": lambda: self.random() < 0.5,
            "combine": lambda: self.some(lambda: self.choice(self.ids)),
            "when": lambda: self.some(lambda: self.trigger(depth + 1), most=2 * (depth < 2)),
        }
        names = self.sample(list(makers), self.randint(least, 3))
        return Postures(**{name: makers[name]() for name in names})

    def orders(self):
        ids = self.sample(self.ids, 3)
        units = {id: UnitOrder(self.steps(0), self.postures(0)) for id in ids}
        return Orders(units, self.postures(0), "ford", "german", 2, None, self.random() < 0.8)


def test_what_is_written_reads_back_the_same():
    for seed in range(400):
        writer = Writer(seed)
        writer.ids = IDS + AWKWARD_IDS
        orders = writer.orders()
        text = write_orders(orders)
        assert read_orders(text, "") == orders, text
        assert find_orders(["Hi,", *text.splitlines(), "", "Bob"], writer.ids) == orders, text
        assert list(read_yaml(text, "").find("units").value) == list(orders.units)


def test_a_wrapped_mail_reads_as_it_was_written():
    for seed in range(400):
        writer = Writer(seed)
        orders, width = writer.orders(), writer.randint(66, 78)
        lines = [
            piece
            for line in write_orders(orders).splitlines()
            for piece in textwrap.wrap(line, width, break_on_hyphens=False)
        ]
        assert find_orders(lines, IDS) == orders, "\n".join(lines)
        assert read_orders("\n".join(lines), "") == orders


SPLINTERS = [*"{}[]():,;.-#&*!|>'\"\\\t\n\r 0", "\u00a0", "“", "½", "²", "٣", "İ", "9" * 5000]
SPLINTERS += ["when", "then", "null", "- ", "\n  ", "---", "? ", "ZZ999", "-1", "1e400", "nan"]


def damaged(text, seed):
    rng = random.Random(seed)
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(pieces))
        new = rng.choice([[], [rng.choice(SPLINTERS)], [rng.choice(pieces)]])
        pieces[place : place + rng.choice([0, 1, 1, 5])] = new
    return "".join(pieces)


READERS = {
    "orders": (ORDERS, lambda text: read_orders(text, "")),
    "body": (ORDERS, lambda text: find_orders(text.split("\n"), IDS)),
    "scenario": (SCENARIO, lambda text: read_scenario(text, "")),
}


@pytest.mark.parametrize("kind", READERS)
def test_a_damaged_file_never_crashes(kind):
    sample, read = READERS[kind]
    for seed in range(600):
        with contextlib.suppress(RefusedError):
            read(damaged(sample, seed))


def test_a_slip_in_one_line_never_changes_the_order_above():
    """Ids that look like hexes are the hard case: `t12 move D4` could go on with a move."""
    ids = ["t1", "t2", "a", "gun", "b3"]
    lines = ["t1: move D4 H6", "gun: targets tank", "t2: move K9", "a: unload", "b3: dig in"]
    for above, line in pairwise(lines):
        meant = find_orders([above], ids).units
        for place, typed, cut in product(range(5), ["", *"x4 ,.:-"], (0, 1)):
            slip = line[:place] + typed + line[place + cut :]
            with contextlib.suppress(RefusedError):
                units = find_orders([above, slip], ids).units
                assert len(units) > 1 and meant.items() <= units.items(), slip

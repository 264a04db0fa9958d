"""What docs/orders.md shows is read as it says, and its tactics play out as it tells them."""

import re

import pytest

from pbem.board.hexes import label
from pbem.files import limits
from pbem.files.orders import read_orders
from pbem.files.orders.writing import write_order
from pbem.files.scenario import read_scenario
from pbem.files.vocabulary import CONDITIONS, POSTURES, STEPS
from pbem.model.events import Note
from pbem.model.wording import spoken
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from tests.files.pages import blocks, page, pairs, section

PAGE = page("orders.md")
PAIRS = pairs(PAGE)


@pytest.mark.parametrize(("plain", "yaml"), PAIRS)
def test_both_forms_in_a_table_say_the_same(plain, yaml):
    order = read_orders(f"pz1: {yaml}", "").units["pz1"]
    assert order == read_orders(f"pz1: {plain}", "").units["pz1"]
    assert write_order(order) == plain


@pytest.mark.parametrize("word", [*STEPS, *POSTURES, *CONDITIONS])
def test_every_word_of_the_language_is_shown(word):
    assert any(re.search(rf"\b{spoken(word)}\b", plain) for plain, _ in PAIRS)


@pytest.mark.parametrize("example", blocks(PAGE, "orders"))
def test_an_example_is_read(example):
    assert read_orders(example, "").units


def test_the_limits_are_stated():
    stated = section(PAGE, "Limits")
    for limit in (limits.ORDER_BYTES // 1000, limits.ORDER_LINES, limits.UNITS, limits.STEPS):
        assert f" {limit:,} " in stated


class Tactic:
    def __init__(self, heading, seed, change=("", "")):
        text = section(PAGE, heading)
        self.told = " ".join(text.split())
        state = start(read_scenario(blocks(text, "scenario")[0], "", check_scenario))
        sets = [read_orders(block.replace(*change), "") for block in blocks(text, "orders")]
        assert not any(check_orders(state.position(orders.side), orders) for orders in sets)
        self.state, self.events = resolve(state, {o.side: o for o in sets}, Dice(seed))
        self.units = self.state.units()

    def all(self, kind, seat="referee", **having):
        found = [event for event in self.events[seat] if event.kind == kind]
        return [e for e in found if all(getattr(e, key) == value for key, value in having.items())]

    def when(self, unit, note):
        [event] = self.all("note", unit=unit, note=note)
        return event.increment

    def reaches(self, unit, hex):
        return next(e.increment for e in self.all("move", unit=unit) if label(e.to) == hex)


any_dice = pytest.mark.parametrize("seed", "abcde")


@any_dice
def test_an_ambush(seed):
    played = Tactic("An ambush", seed)
    [attack], car = played.all("attack"), played.units["car"]
    [sighting] = played.all("contact", "german")
    assert f"set on increment {played.when('gun', Note.AMBUSH_SET)}." in played.told
    assert f"into {label(attack.hex)} on increment {attack.increment}," in played.told
    assert f"scores {car.hits:g} hits" in played.told
    assert f"the gun is at {label(sighting.contact.hex)}," in played.told
    assert (attack.mode, sighting.increment) == ("ambush", attack.increment)
    assert (car.hex, car.steps) == (attack.hex, ())


def test_a_road_march():
    heading = "A road march with infantry aboard"
    played = Tactic(heading, "a")
    loads, unloads = played.when("truck1", Note.LOADED), played.when("truck1", Note.UNLOADED)
    arrives = played.reaches("truck1", "C8")
    assert (
        f"loads on increment {loads}, reaches C8 on increment {arrives}"
        f" and unloads on increment {unloads}."
    ) in played.told
    assert f"move on increment {played.reaches('rifles', 'D8')}," in played.told
    assert played.units["rifles"].hex in played.state.setting.board.cover
    assert label(Tactic(heading, "a", ("C8", "C10")).units["rifles"].hex) == "C10"


@any_dice
def test_a_scout(seed):
    played = Tactic("A scout who runs away", seed)
    first, second, *_ = played.all("contact", "german")
    [turns] = played.all("note", note=Note.TRIGGERED)
    assert f"sights a {first.contact.unit_class} on increment {first.increment} " in played.told
    assert f"At {label(turns.hex)}, on increment {turns.increment}," in played.told
    assert second.increment == turns.increment
    assert f"make out a {second.contact.counter.name}," in played.told
    assert f"home at C1 on increment {played.reaches('scout', 'C1')}," in played.told
    assert played.units["scout"].hits == 0


@any_dice
def test_shelling_a_wood(seed):
    played = Tactic("Shelling a suspect wood", seed)
    for hex in ("B8", "D8"):
        times = [str(e.increment) for e in played.all("attack") if label(e.hex) == hex]
        assert f"on {hex} on increments {' and '.join(times)}" in played.told
    assert {label(e.hex) for e in played.all("secondary_explosions", "german")} == {"D8"}
    assert not played.all("contact", "german")

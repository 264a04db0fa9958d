import json
import re
import textwrap
from dataclasses import replace

import pytest

from pbem.files.orders import read_orders
from pbem.files.orders.body import find_orders, looks_like_order
from pbem.files.orders.template import is_unedited, order_template
from pbem.files.scenario import read_scenario
from pbem.model.orders import Orders
from pbem.model.state import Position
from pbem.model.units import Status
from tests.files.samples import ORDERS, SCENARIO, faults_of

IDS = ("pz1", "pz2", "truck1", "stug1", "scout1", "gun2", "t1")

PROSE = [
    "Hi Bob,",
    "Here are my orders for turn 2:",
    "Sorry for the wait, I was away all week.",
    "Your move!",
    "Thanks",
    "Walt",
    "And good luck",
    "PS: that was a lucky roll",
    "Note:",
    "All the best",
    "All: see you on Saturday",
    "pz1 did rather well last turn, I thought",
    "Wait till you see what I have in store",
    "If anything is unclear, let me know.",
    "Sent from my iPhone",
    "Sent from my Galaxy S21",
    "Get Outlook for iOS<https://aka.ms/o0ukef>",
    "https://example.org/move/D4",
    "Tel: 01632 960123",
    "01632 960123",
    "Mobile: +44 7700 900123",
    "- Bob",
    "Bob :)",
    "No problem.",
    "Yes",
    "Game on!",
    "Orders below.",
    "Nice ambush at F7!",
    "Thanks, that was a nasty ambush at F7.",
    "Your move to D4 surprised me",
    "Why did pz1 stop at D4?",
    "Poor pz2, stuck at F7",
    "I knew you would bombard J8",
    "pz1 got hit at F7 again :(",
]

IN_DOUBT = [
    "pz1 mvoe D4",
    "pz1 retreat",
    "pz1 should go to D4 if it can",
    "Please move pz1 to D4",
    "Could you have stug1 dig in, thanks",
    "move to D4",
    "then dig in",
    "fire hold",
    "fire hlod",
    "move: D4",
    "pz 1: dig in",
    "Left flank: take cover",
    "pz1: I forget",
    "pz3: mvoe D4",
    "pzz1: retreat",
    "pz7 dig in",
    "H6",
    "truk1 unload",
    "truck1unload",
    "Panthers take cover",
    "turn: two",
    "Set a nice ambush at F7",
    "pz1 was hit, so move it to D4",
    "pz1 was hit so send it to D4",
    "Nice shot! pz1: move D4",
    "Nice shot! pz1 to D4",
    "move the damaged pz1 to D4",
    "pz1 moved to D4",
    "ok great move pz1 to D4",
    "the poor pz1 goes to D4",
    "Good luck all move D4",
]


def find(text):
    return find_orders(text.split("\n"), IDS)


@pytest.mark.parametrize("prose", PROSE)
def test_prose_is_passed_over(prose):
    assert not looks_like_order(prose, IDS)
    assert find(prose) is None
    for orders in (ORDERS, "pz1: {move: D4}\n", "pz1:\n  move: D4\n"):
        assert find(f"{prose}\n{orders}\n{prose}") == read_orders(orders, "")


@pytest.mark.parametrize(
    "prose",
    ["Thanks", "Walt", "Max", "Hal", "And good luck", "Sent from my iPhone", "Nice ambush at F7!"],
)
def test_a_sign_off_may_follow_an_order_directly(prose):
    assert find(f"{ORDERS}{prose}") == read_orders(ORDERS, "")


@pytest.mark.parametrize("line", IN_DOUBT)
def test_what_looks_like_an_order_is_never_skipped(line):
    assert looks_like_order(line, IDS)
    assert [fault.line for fault in faults_of(find, f"Hi,\npz2: stop\n\n{line}\n\nBob")] == [4]


def test_an_order_to_an_unknown_unit_is_kept_for_the_rules_to_refuse():
    assert list(find("pz9: move D4\nbob:\n  fire: hold").units) == ["pz9", "bob"]


@pytest.mark.parametrize("width", range(52, 81, 2))
@pytest.mark.parametrize("read", [find, lambda text: read_orders(text, "")], ids=["body", "file"])
def test_wrapped_lines_are_joined(width, read):
    lines = [
        "truck1: move D4 H6 J8 K9 L10 M11 N12 O13 P14 Q15, then load gun2, then move A1 B2, then"
        " unload, then wait for pz2, then dig in, on contact continue, max range 4, fire hold",
        "pz1: bombard J8 3 times, targets contact 3 tank gun transport D4, combine pz2 stug1,"
        " when contact tank within 4 then take cover, when attacked then move B2 C3",
        "stug1: {steps: [dig_in, {ambush: F7}, {shoot: 2}, {move: [D4, H6]}], on_contact: continue,"
        " when: [{contact: tank, within: 4, then: {move: B2}}]}",
    ]
    wrapped = [piece for line in lines for piece in textwrap.wrap(line, width)]
    assert read("\n".join(wrapped)) == read("\n".join(lines))


@pytest.mark.parametrize(
    "line", ["thn digg in", "but be careful and dig in", "and then dig yourself in there"]
)
def test_more_of_an_order_on_the_next_line_is_not_prose(line):
    [fault] = faults_of(find, f"pz1: move D4 H6\n{line}")
    assert fault.line == 2


def test_a_unit_named_like_a_hex_is_not_taken_for_a_waypoint():
    assert list(find("pz1: move D4\nt1 move D5").units) == ["pz1", "t1"]
    [fault] = faults_of(find, "pz1: move D4,\nt1, move D5")
    assert "may be a unit" in fault.cause


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_json_may_be_pasted(indent):
    units = {"pz1": {"move": ["C6", "D6"], "fire": "hold"}, "truck1": {"steps": ["unload"]}}
    text = json.dumps({"side": "german", "turn": 1, "units": units}, indent=indent)
    same = "side: german\nturn: 1\npz1: move C6 D6, fire hold\ntruck1: unload"
    assert find(f"Hi,\n{text}\nBob") == read_orders(text, "") == find(same)


def test_no_new_orders_must_be_said():
    assert find("Turn 2\nunits: {}") == Orders(turn=2)
    assert find("No new orders this turn.") == Orders()
    assert find("game: ford\nturn: 2\n\nOrders:\ncoming tomorrow") is None


@pytest.fixture
def position():
    scenario = read_scenario(SCENARIO, "")
    return Position(scenario.setting, 3, scenario.forces["german"])


def test_the_template_is_no_order_until_it_is_filled_in(position):
    template = order_template("ford", position, revision=2)
    assert is_unedited(template)
    assert find(template) is None
    assert not any(looks_like_order(line, IDS) for line in template.splitlines())
    assert read_orders(template, "") == Orders(game="ford", side="german", turn=3, revision=2)

    for filled in (template.replace("  pz1:", "  pz1: stop"), template + "pz1: stop"):
        assert not is_unedited(filled)
        assert list(find(filled).units) == ["pz1"]
    assert not is_unedited(template.replace("  pz1:", "  pz1: stpo"))
    assert not is_unedited("turn: 3\nunits: {}")


def test_the_template_lists_the_units_in_play_within_72_columns(position):
    units = position.force.units
    units["truck1"].status = Status.DESTROYED
    units["x" * 24] = replace(units["pz1"], id="x" * 24, carrier="y" * 24)
    units |= {id: replace(units["pz1"], id=id) for id in ("pz10", "pz2")}
    template = order_template("ford", position)
    assert re.findall(r"(?m)^  (\w+):$", template) == ["pz1", "pz2", "pz10", "x" * 24]
    assert max(map(len, template.splitlines())) <= 72


def test_a_template_with_no_units_is_unedited_too(position):
    assert is_unedited(order_template("ford", replace(position, turn=0)))

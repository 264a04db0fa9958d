import json

import pytest
import yaml

from pbem.board.hexes import parse_hex
from pbem.files import limits
from pbem.files.orders import read_orders
from pbem.files.orders.writing import write_order
from pbem.model.counters import UnitClass
from pbem.model.orders import (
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
from tests.files.samples import AS_SAVED, ORDERS, faults_of


def read(text):
    return read_orders(text, "orders.yaml")


def step(verb, *hexes, **more):
    return Step(verb, tuple(map(parse_hex, hexes)), **more)


def test_a_whole_file():
    flee = Trigger(Condition(True, UnitClass.TANK, 4), (step(Verb.MOVE, "B2"),))
    march, dig = step(Verb.MOVE, "D4", "H6"), Step(Verb.DIG_IN)
    carry = (Step(Verb.LOAD, unit="gun2"), step(Verb.BOMBARD, "K9", count=2), Step(Verb.UNLOAD))
    hunt = Postures(on_contact=OnContact.CONTINUE, targets=("tank", "contact-3"))
    units = {
        "pz1": UnitOrder((march,), hunt),
        "truck1": UnitOrder(carry),
        "stug1": UnitOrder((dig, step(Verb.AMBUSH, "F7")), Postures(Fire.HOLD)),
        "scout1": UnitOrder(None, Postures(when=(flee,))),
        "pz2": UnitOrder((march, dig), Postures(Fire.HOLD)),
    }
    orders = read(ORDERS)
    assert orders == Orders(units, Postures(Fire.STOPPED, OnContact.HALT), "ford", "german", 2)
    assert list(orders.units) == list(units)
    assert orders.units["truck1"].step_lines == (9, 10, 12)
    assert orders.units["pz2"].line == 16
    assert orders.lines == {"game": 1, "side": 2, "turn": 3, "defaults": 4}


REWRITTEN = {
    "upper case": str.upper,
    "title case": str.title,
    "json": lambda text: json.dumps(yaml.safe_load(text)),
    "json indented": lambda text: json.dumps(yaml.safe_load(text), indent=2),
    "all block": lambda text: yaml.safe_dump(yaml.safe_load(text), width=20),
    "all flow": lambda text: yaml.safe_dump(yaml.safe_load(text), default_flow_style=True),
    "all quoted": lambda text: yaml.safe_dump(yaml.safe_load(text), default_style='"').replace(
        "!!int ", ""
    ),
    "no units line": lambda text: text.replace("units:\n", ""),
    "first line lost its indent": lambda text: text.replace("\n", "\n    "),
}


@pytest.mark.parametrize("way", AS_SAVED | REWRITTEN)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read((AS_SAVED | REWRITTEN)[way](ORDERS)) == read(ORDERS)


SPELLINGS = {
    "move D4 H6": [
        "Move d4, h6.",
        "move to D4 and H6",
        "move D4-H6",
        "move D4 -> H6",
        "go to D4, then H6!",
        "move: [D4, H6]",
        "{move:[D4,H6]}",
        "{move: D4 H6}",
        "“move D4 H6”",
        "\n  move:\n  - D4\n  - H6",
        "move D4\nH6",
        "move\nD4 H6",
        "{move: [D4,\nH6]}",
    ],
    "dig in": ["dig-in", "Dig_In", "entrench", "{dig in: yes}", "{dig_in}", "[entrench]"],
    "pull off, then take cover, then unload, then exit": [
        "pull off the road; take cover. Unload and exit",
        "{steps: [pull_off, take-cover, unload, exit]}",
        "\n- pull_off\n- take cover\n- unload:\n- exit",
        "\n  pull off\n  take cover\n  unload\n  exit",
    ],
    "wait 3, then wait until 8, then wait for pz2, then follow pz2, then shoot 2": [
        "wait for 3 increments, wait until increment 8, wait for PZ2, follow pz2, shoot twice",
        "[{wait: 3}, {wait_until: 8}, {wait_for: pz2}, {follow: pz2}, {shoot: 2}]",
    ],
    "stop": ["{steps: []}", "{stop: true}", "Stop."],
    "bombard J8 2 times": [
        "bombard J8 twice",
        "bombard J8, count 2",
        "{bombard: [J8, 2]}",
        "{bombard: J8, count: 2}",
        "{bombard: {count: 2, hex: J8}}",
    ],
    "assault contact-3 once": ["close assault contact 3 1", "{assault: #3, times: 1}"],
    "overrun contact-3": ["overrun Contact3", "overrun #3", "{overrun: contact 3}"],
    "clear mines F7, then clear wreck F8": ["[{clear_mines: F7}, {clear wreck: f8}]"],
    "deploy C3": ["deploy at C3", "{deploy: c3}"],
    "load gun, then move K9": ["{load: gun, then: {move: K9}}", "load\ngun, move K9"],
    "move D4, fire hold": ["hold fire, move D4", "move D4 and hold fire", "move D4\n  fire: hold"],
    "move D4, then fire free and aim hex, then move H6, targets gun": [
        "{targets: gun, steps: [{move: D4}, {fire: free, aim: hex}, {move: H6}]}",
        "{targets: gun, steps: [move D4, {move: H6, fire: free, aim: hex}]}",
    ],
    "targets contact-3 tank D4": [
        "target contact 3, tanks, d4",
        "targets contact #3 tank D4",
        "\n  targets: #3 tank D4",
    ],
    "contest hold, targets none, max range any, when none": [
        "{contest: hold, targets: [], max_range: any, when: []}"
    ],
    "contest 2, max range 6": ["contest 2 rounds, max range 6 hexes"],
    "opportunity no, combine pz2 target": [
        "combine with pz2 target, opportunity fire off",
        "{opportunity: false, combine: [pz2, target]}",
    ],
    "on contact halt, opportunity yes": ["opportunity on contact halt"],
    "fire hold, combine pz2": ["combine pz2, hold fire"],
    "when attacked then take cover, fire free, when hits 1.5 and enemy in F7 then move B2": [
        "If attacked: take cover, fire free. When 1½ hits, enemy in F7, move B2",
        "{when: [{attacked: yes, then: {take_cover: yes, fire: free}},"
        " {hits: 1.5, enemy_in: F7, then: move B2}]}",
        "when\nattacked: take cover, fire free, when hits 1.5 and enemy in\nF7: move B2",
    ],
    "fire hold, when contact then stop": [
        "when contact (stop), fire hold",
        "when contact then stop; fire hold",
        "{fire: hold, when: {contact: any, then: stop}}",
        "{fire: hold, when: [{contact: true, then: stop}]}",
        "{fire: hold, when: contact then stop}",
    ],
    "when contact within 4 then carry on": ["{when: {within: 4, then: {}}}"],
    "move D4, then when attacked then (move B2), then move H6": [
        "[move D4, {when: {attacked: yes, then: move B2}}, move H6]"
    ],
    "carry on": ["{}", "No change."],
}


@pytest.mark.parametrize(
    ("meant", "typed"),
    [(meant, typed) for meant, ways in SPELLINGS.items() for typed in (meant, *ways)],
)
def test_ways_to_write_an_order(meant, typed):
    orders = read(f"pz1: {typed}\npz9: stop")
    assert {id: write_order(order) for id, order in orders.units.items()} == {
        "pz1": meant,
        "pz9": "stop",
    }


@pytest.mark.parametrize(
    "typed",
    [
        "t1: move D4\nt2: move D4",
        "T1 move D4\nT2 move D4",
        "t1 - move D4\nt2, move D4",
        "t1, t2: move D4",
        "t1: {move: D4},\nt2: {move: D4}.",
        "t1 and t2 : move D4",
        "- t1: move D4\n- t2: {move: D4}",
        "1. t1: move D4\n2. t2: move D4",
        "*t1*: move D4\n**t2:** move D4",
        "t1 (Trucks):move D4\n     t2: move D4",
        "t3:\n  t1: move D4\n  t2:\nt2: move D4",
        "units: {t1: move D4, t2: {move: D4}}",
        "```\nOrders:\nt1:\nmove D4\nt2: move D4\n```",
    ],
)
def test_ways_to_name_a_unit(typed):
    assert read(typed).units == dict.fromkeys(("t1", "t2"), UnitOrder((step(Verb.MOVE, "D4"),)))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("units: {}", Orders()),
        ("units:", Orders()),
        ("Turn 02\nRevision: 3\nunits: []", Orders(turn=2, revision=3)),
        ("Turn 2 orders:", Orders(turn=2)),
        ("German orders for turn 2", Orders(turn=2)),
        ("ready: No", Orders(ready=False)),
        ("Not ready.", Orders(ready=False)),
        ("game: 0407\nside: no", Orders(game="0407", side="no")),
        ("All: hold fire", Orders(defaults=Postures(Fire.HOLD))),
        ("defaults:\n  fire: hold", Orders(defaults=Postures(Fire.HOLD))),
    ],
)
def test_headers(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "line", "said"),
    [
        ("", 0, "no orders in this file"),
        ("pz1: mvoe D4", 1, "Did you mean 'move'?"),
        ("pz1: move D4, digg in", 1, "Did you mean 'dig in'?"),
        ("pz1: move D4 thn dig in", 1, "Did you mean 'then'?"),
        ("pz1:\n  move: D4\n  on_contcat: halt", 3, "Did you mean 'on_contact'?"),
        ("pz1:\n  mvoe: D4", 2, "Did you mean 'move'?"),
        ("pz1: fire hlod", 1, "Did you mean 'hold'?"),
        ("pz1: targets tnak", 1, "Did you mean 'tank'?"),
        ("trun: 2", 1, "Did you mean 'turn'?"),
        ("defualts: {fire: hold}", 1, "Did you mean 'defaults'?"),
        ("pz1: move D4\npz2: stop\nPZ1: fire hold", 3, "twice, here and on line 1"),
        ("pz1: {move: D4, move: D5}", 1, "given twice"),
        ("pz1: fire hold, move D4, fire free", 1, "'then fire ...'"),
        ("turn: 1\nturn: 2", 2, "given twice"),
        ("units:\npz1:\nmove: D4\nfire: hold", 3, "lost its indentation"),
        ("pz1: move D4\nfire: hold", 2, "lost its indentation"),
        ("pz1: {move: D4}\nfire hold", 2, "does not start with a unit"),
        ("pz1: move D4\n\nthen dig in", 3, "does not start with a unit"),
        ("pz1: move D4, pz2: move D5", 1, "a line of its own"),
        ("pz1: move D4 t2: move D5", 1, "a line of its own"),
        ("pz1: {move: D4, H6}", 1, "square brackets"),
        ("pz1: {move D4}", 1, "colon"),
        ("pz1: {move: [D4, H6}\npz2: stop", 1, "not closed"),
        ("pz1: {move: D4\npz2: {move: D5}", 1, "not closed"),
        ("pz1: {move: D4, ambush: D5}", 1, "under 'steps'"),
        ("pz1:\n  move: D4, then dig in", 2, "More orders follow"),
        ("pz1: {dig_in: no}", 1, "'no' does not belong"),
        ("pz1: move 0407", 1, "needs a hex, not '0407'"),
        ("pz1: move pz2", 1, "needs a hex"),
        ("pz1: move D4 via C3", 1, "in order"),
        ("pz1: move D4, then", 1, "Nothing follows"),
        ("pz1: D4", 1, "'move D4'"),
        ("pz1: hold", 1, "'fire hold'"),
        ("pz1: unload D4", 1, "a step of its own"),
        ("pz1: bombard J8 J9", 1, "does not belong after 'bombard'"),
        ("pz1: bombard contact 3", 1, "needs a hex"),
        ("pz1: fire at D4", 1, "'bombard'"),
        ("pz1: wait 2 turns", 1, "increments"),
        ("pz1: {wait: 1_1}", 1, "needs a number"),
        ("pz1: wait until 17", 1, "from 1 to 16"),
        ("pz1: load, then move D4", 1, "a unit's id"),
        ("pz1: when atacked then stop", 1, "Did you mean 'attacked'?"),
        ("pz1: when attacked or hits 2 then stop", 1, "for each condition"),
        ("pz1: when attacked", 1, "something to do"),
        ("pz1: when attacked then stop; move D4", 1, "not clear"),
        ("pz1: {when: {attacked: yes, move: D4}}", 1, "under 'then'"),
        ("pz1: {when: {attacked: no, then: stop}}", 1, "cannot be no"),
        ("defaults: move D4", 1, "postures only"),
        ("pz1:\n  steps:\n\t- stop\n  - exit", 3, "with a tab"),
        ("pz1: load\npz2 stop", 1, "a unit's id"),
        ("pz1: {move: D4}, fire hold", 1, "follows the closing bracket"),
        ("turn: two", 1, "needs a number"),
        ("ready: maybe", 1, "yes or no"),
        ("pz1: &a {move: D4}", 1, "anchors"),
        ("pz1: stop\n\x00", 2, "control character"),
        ("pz1: stop\n# café".encode("cp1252"), 2, "UTF-8"),
        ("{\\rtf1 pz1: stop}", 0, "RTF"),
    ],
)
def test_a_fault_names_its_line_and_cause(typed, line, said):
    [fault] = faults_of(read, typed)
    assert fault.line == line
    assert said in str(fault)


def test_every_faulty_order_is_named_at_once():
    faults = faults_of(read, "pz1: mvoe D4\npz2: stop\npz3: {move: [}\npz4:\n  fire: often")
    assert [fault.line for fault in faults] == [1, 3, 5]


PAST_A_LIMIT = {
    "size": "#" * (limits.ORDER_BYTES + 1),
    "lines": "a:\n" * (limits.ORDER_LINES + 1),
    "units": "".join(f"u{n}: stop\n" for n in range(limits.UNITS + 1)),
    "steps": "pz1: " + "wait 1, " * (limits.STEPS + 1),
    "waypoints": "pz1: move " + "D4 " * (limits.LIST + 1),
    "hyphenated waypoints": "pz1: move " + "D4-D5 " * limits.LIST,
    "triggers": "pz1: " + "when attacked then stop, " * (limits.TRIGGERS + 1),
    "nested triggers": "pz1: " + "when attacked (" * 5000,
    "depth": "pz1: " + "[" * 200_000,
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_limits(what):
    [fault] = faults_of(read, PAST_A_LIMIT[what])
    assert "over the limit" in fault.cause


def test_a_flood_of_faults_is_cut_short():
    faults = faults_of(read, "pz1: mvoe D4\n" * 5000)
    assert len(faults) == limits.FAULTS + 1
    assert "more faults" in faults[-1].cause

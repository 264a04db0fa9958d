import pytest

from pbem.rules import RULE_SETS
from pbem.rules.battle import Battle
from pbem.view import view as view_module
from tests.rules.harness import play
from tests.rules.leaks import compare, events_and_position, every_byte, renaming_shows


def leaks_and_turns(seeds, rules, received):
    results = {seed: compare(seed, rules, received) for seed in seeds}
    leaks = {seed: differing for seed, (_, differing) in results.items() if differing}
    return leaks, sum(turns for turns, _ in results.values())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_what_a_side_cannot_know_changes_nothing_that_reports_are_made_from(rules):
    leaks, turns = leaks_and_turns(range(100), rules, events_and_position)
    assert not leaks
    assert turns >= 40


@pytest.mark.parametrize("rules", RULE_SETS)
def test_nor_any_byte_of_a_report_map_planner_template_or_receipt(rules):
    leaks, turns = leaks_and_turns(range(100, 120), rules, every_byte)
    assert not leaks
    assert turns >= 8


def test_nor_do_the_names_of_the_enemys_units():
    assert not [seed for seed in range(30) if renaming_shows(seed)]


ON_MINES = {
    "german": {"pz": "panther at C1"},
    "russian": {"gun": "js-3 at C13", "far": "rifle at Z20"},
    "russian_has": {"mines": ["Z21"]},
    "orders": {"pz": "bombard C5", "gun": "bombard C9", "far": "move Z21"},
}
ON_A_ROAD = {
    "scenario": {"spotting": [1, 1, 1]},
    "map": {"roads": [["Z1", "Z30"]]},
    "terrain": {"C5": "w", "G2": "g"},
    "german": {"lorry": "truck at C3", "pz": "panther at G2"},
    "russian": {"gun": "su-152 at C5", "far": "kv-85 at Z1"},
    "orders": {
        "lorry": "wait 5, then move C4",
        "pz": "move G1",
        "gun": "ambush C4",
        "far": "move Z21",
    },
}


@pytest.mark.parametrize("case", [ON_MINES, ON_A_ROAD], ids=["mines", "road"])
def test_a_distant_enemy_does_not_change_the_order_in_which_things_are_told(case):
    still = case | {"orders": case["orders"] | {"far": "stop"}}
    assert play(case).events["german"] == play(still).events["german"]


def caught(received):
    leaks = (compare(seed, "panzerblitz", received)[1] for seed in range(200))
    return next(filter(None, leaks), [])


def test_a_view_that_shows_the_true_mines_is_caught(monkeypatch):
    monkeypatch.setattr(view_module, "_features", lambda state, seat: state.features)
    assert {"map.png", "report.txt", "planner.html"} <= set(caught(every_byte))


def test_dice_that_depend_on_the_enemys_numbers_are_caught(monkeypatch):
    keyed = Battle.roll

    def roll(battle, *purpose, faces=6):
        salt = len(battle.units) if purpose[0] == "fire" else 0
        return keyed(battle, salt, *purpose, faces=faces)

    monkeypatch.setattr(Battle, "roll", roll)
    assert "events" in caught(events_and_position)

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from pbem.model.codec import codec
from pbem.model.state import State
from pbem.rules import RULE_SETS
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve
from tests.rules.invariants import check_turn
from tests.rules.worlds import happenings, random_game, random_scenario


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(40))
def test_random_games_keep_every_invariant(rules, seed):
    turns = list(random_game(random_scenario(seed, rules), seed))
    assert 1 <= len(turns) <= 6
    for before, orders, played in turns:
        check_turn(before, orders, played, seed)


def test_those_games_are_full_of_the_rarer_rules():
    games = (random_game(random_scenario(seed), seed) for seed in range(40))
    tally = Counter(what for game in games for *_, played in game for what in happenings(played))
    attacks = [f"{mode} attacks" for mode in ("ambush", "contest", "overrun", "assault", "mine")]
    notes = [f"{note} notes" for note in ("pushed", "loaded", "unloaded", "clearing", "withdrew")]
    assert not [what for what in attacks + notes if tally[what] < 5]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_resolving_leaves_the_old_state_alone(rules):
    for before, orders, _ in random_game(random_scenario(1, rules), 1):
        saved = codec(State).dump_json(before)
        resolve(before, orders, Dice("other dice"))
        assert codec(State).dump_json(before) == saved


GAMES = """
from hashlib import sha256
from pbem.report.document import Cover
from pbem.report.report import render_report
from pbem.rules import RULE_SETS
from pbem.view import view_of
from tests.rules.invariants import as_bytes
from tests.rules.worlds import random_game, random_scenario
for rules in RULE_SETS:
    for seed in range(6):
        for before, _, played in random_game(random_scenario(seed, rules), seed):
            print(sha256(as_bytes(played)).hexdigest())
    files = render_report(view_of("g", "red", played.state, before, played.events), Cover()).files()
    print({name: sha256(data).hexdigest() for name, data in files.items()})
"""


def test_the_hash_seed_changes_nothing():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", GAMES],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
        )
        for seed in ("1", "2")
    )
    assert b"report.html" in first
    assert first == second

"""Alternation, in which a hidden unit's turn could so easily show."""

import pytest

from pbem.rules.dice import Dice
from pbem.rules.kampfpanzer import movement
from tests.kampfpanzer.skirmish import Skirmish, ground

GERMAN = {"g1": "pzkw-3 at B2", "g2": "pzkw-3 at B4", "g3": "pzkw-3 at B6", "g4": "pzkw-3 at C4"}
POLISH = {"p1": "7tp at G2", "p2": "7tp at G4", "p3": "7tp at G6"}
WOODS = ground(**{f"{column}{row}": "w" for column in "KLM" for row in range(1, 9)})
MARCH = "all: on contact continue; g1: move C2; g2: move C5; g3: move C6"
COUNTER = "p1: move F2; p2: move F4; all: on contact continue"


def told(seed, hidden, orders, **keys):
    """The hidden units are listed first, where they would take the first goes."""
    game = Skirmish(GERMAN, POLISH | hidden, WOODS, **keys)
    game.play(MARCH, f"{orders}{COUNTER}", Dice(str(seed)))
    return game.events["german"], game.state.forces["german"]


@pytest.mark.parametrize(
    ("hidden", "orders"),
    [
        ({"a": "rifle at M2", "b": "7tp at M5"}, "a: move M4; b: move M7; "),
        ({"a": "rifle at M2"}, "a: dig in; "),
        ({"a": "rifle at M2, 2 hits"}, ""),
        ({"a": "rifle at K2"}, "a: move K3, fire hold; "),  # it watches the Germans all the while
    ],
)
def test_what_hidden_units_do_changes_nothing_that_the_enemy_is_told(hidden, orders):
    for seed in range(12):
        assert told(seed, hidden, orders) == told(seed, {}, "")


def test_plain_alternation_would_give_them_away(monkeypatch):
    monkeypatch.setattr(movement, "face_to_face", lambda field, unit: True)
    hidden, orders = {"a": "rifle at M2"}, "a: move M4; "
    assert any(told(seed, hidden, orders) != told(seed, {}, "") for seed in range(12))


def test_a_hidden_gun_that_panics_does_not_use_up_its_sides_go():
    def attacks(hidden):
        sides = {"polish": {"panic": 5}}
        game = Skirmish(GERMAN, POLISH | hidden, ground(F1="w"), sides=sides)
        game.play(panic=[1, 1] * len(hidden) + [6] * 6)
        return game.events["german"]

    assert attacks({"a": "at-37 at F1"}) == attacks({})


def test_the_odds_do_not_betray_an_entrenchment():
    def shot(target):
        game = Skirmish({"g1": "pzkw-2 at C3"}, {"p1": target}).play(polish="all: fire hold")
        return game.of("attack", "german")

    assert shot("mg at E3") == shot("mg at E3, dug in") != []
    assert shot("7tp at E3")[0].rolls

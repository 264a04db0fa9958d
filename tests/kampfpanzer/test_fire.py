"""Rules K1, K2 and K4 to K7."""

import pytest

from pbem.rules.dice import Dice
from tests.kampfpanzer.skirmish import Skirmish, ground

HOLD = "all: fire hold"


def two_a_side():
    german = {"g1": "pzkw-2 at C3", "g2": "pzkw-2 at C4"}
    return Skirmish(german, {"p1": "vickers-e at F3", "p2": "vickers-e at F4"})


def test_k1_a_turn_is_fire_then_movement_then_removal():
    game = two_a_side().play("g2: move C6", HOLD, attack=1, recovery=1)
    assert [event.increment for event in game.of("attack")] == [1]
    assert {event.increment for event in game.of("move")} == {2}
    assert [(event.increment, event.hits) for event in game.of("damage")] == [(1, 2), (3, 1)]


@pytest.mark.parametrize(("die", "order"), [(3, "g1 p1 g2 p2"), (4, "p1 g1 p2 g2")])
def test_k2_a_die_decides_who_starts_and_the_sides_alternate(die, order):
    assert [attack[:2] for attack in two_a_side().play(start=die).attacks] == order.split()


def test_k2_each_phase_has_its_own_die():
    game = two_a_side().play("g2: move C6", "p2: move F6", start=[1, 6])
    assert (game.attacks[0][:2], game.movers) == ("g1", ["p2", "g2"])


def test_k2_with_real_dice_either_side_starts_about_half_the_time():
    starts = [two_a_side().play(dice=Dice(str(n))).attacks[0][0] for n in range(60)]
    assert 18 < starts.count("g") < 42


def test_k2_one_side_goes_on_when_the_other_has_no_attack_left_and_may_repeat_a_target():
    assert two_a_side().play(polish=HOLD).attacks == ["g1>p1", "g2>p1"]


def test_k2_units_combine_in_one_attack():
    game = two_a_side().play("g2: combine g1", HOLD)
    assert (game.attacks, game.rolls) == (["g1+g2>p1"], [("3-1", "-")])


def test_k2_a_result_applies_at_once_so_its_victim_does_not_fire():
    assert two_a_side().play("g2: fire hold", attack=[1, 6]).attacks == ["g1>p1", "p2>g1"]


def test_k2_a_unit_fires_or_moves_but_not_both():
    game = two_a_side().play("g1: move A3, fire free; g2: move A4", HOLD)
    assert (game.attacks, game.movers) == (["g1>p1"], ["g2"])
    assert game["g1"].steps


def test_k2_range_and_sight_limit_fire():
    polish = {"far": "7tp at H3", "hidden": "7tp at C6"}
    game = Skirmish({"g1": "pzkw-2 at C3", "eye": "rifle at C7"}, polish, ground(C4="w"))
    assert len(game.play("eye: fire hold", HOLD).in_sight("german")) == 2
    assert not game.attacks


def test_k2_odds_past_the_table_use_its_last_column():
    game = Skirmish({"g1": "flak-88 at C3"}, {"p1": "tks at F3"})
    assert game.play(polish=HOLD).rolls == [("6-1", "D2")]


def shelling(**keys):
    return Skirmish({"how": "howitzer-75 at A1"}, {"p1": "7tp at E3"}, **keys)


def test_k4_h_fire_goes_by_whether_the_target_moved_last_turn():
    game = shelling()
    assert game.play(HOLD, "p1: move E4, fire hold").attacks == []
    assert game.play("how: fire free", attack=5).rolls == [("2-1", "-")]
    assert game.play(attack=5).rolls == [("2-1", "D1")]


@pytest.mark.parametrize(("attacker", "result"), [("german", "D1"), ("polish", "-")])
def test_k4_on_turn_1_the_attacker_counts_as_moving(attacker, result):
    game = shelling(sides={attacker: {"attacker": True}})
    assert game.play(polish=HOLD, attack=5).rolls == [("2-1", result)]
    assert game.play(attack=5).rolls == [("2-1", "D1")]


def test_k4_a_reinforcement_counts_as_moving_as_it_enters():
    game = Skirmish({"how": "howitzer-75 at A1"}, {"p1": "7tp at E1 on turn 2"}).play()
    assert game.play(polish=HOLD, attack=5).rolls == [("2-1", "-")]


@pytest.mark.parametrize(("partner", "result"), [("pzkw-2", "D1"), ("pzkw-3", "D2")])
def test_k4_a_mixed_attack_uses_an_h_table_only_if_most_of_it_is_h(partner, result):
    german = {"how": "howitzer-75 at A1", "g1": f"{partner} at B2"}
    sides = {"polish": {"attacker": True}}
    game = Skirmish(german, {"p1": "cavalry at E3"}, sides=sides)
    assert (
        game.play("how: combine g1", HOLD, attack=2 + (partner == "pzkw-3")).rolls[0][1] == result
    )


@pytest.mark.parametrize(
    ("firer", "target", "odds"),
    [
        ("pzkw-3", "tks at F3", "4-1"),
        ("pzkw-3", "mg at F3", "2-1"),  # A is not weakened against soft targets
        ("pzkw-3", "mg at F3, dug in", "1-1"),
        ("pzkw-3", "7tp at D3", "5-1"),  # and is doubled when adjacent
        ("pzkw-3", "mg at D3", "4-1"),
        ("pzkw-4", "7tp at F3", "2-1"),
        ("pzkw-4", "7tp at D3", "2-1"),
        ("pzkw-4", "mg at F3", "3-1"),  # M is doubled against soft targets
        ("mg", "mg at F3", "2-1"),
        ("mg", "tks at F3", None),
    ],
)
def test_k5_weapons(firer, target, odds):
    game = Skirmish({"g1": f"{firer} at C3"}, {"p1": target}).play(polish=HOLD)
    assert [odds for odds, _ in game.rolls] == [odds] * bool(odds)


def test_k5_cover_adds_one_to_the_die():
    game = Skirmish({"g1": "pzkw-2 at C3"}, {"p1": "7tp at D3"}, ground(D3="w"))
    assert game.play(polish=HOLD, attack=5).rolls == [("3-1", "-")]
    assert game.of("attack")[0].rolls[0].modifier == 1


def assault(**polish):
    return Skirmish({"i1": "rifle at C3", "i2": "rifle at C4"}, polish or {"p1": "7tp at D3"})


def test_k6_an_assault_that_disrupts_costs_nothing_and_takes_the_place_of_a_move():
    game = assault().play("i1: assault D3, then move A1; i2: fire hold", HOLD, attack=4)
    assert [(e.mode, e.rolls[0].odds) for e in game.of("attack")] == [("assault", "2-1")]
    assert (game["p1"].hits, game["i1"].hits, game.at("i1")) == (1, 0, "C3")


def test_k6_an_assault_that_fails_costs_each_unit_in_it_d1():
    game = assault().play("i1: assault D3; i2: assault contact-1", HOLD)
    assert (game.attacks, game.rolls) == (["i1+i2>p1"], [("4-1", "-")])
    assert [game[id].hits for id in ("i1", "i2", "p1")] == [1, 1, 0]
    assert game.notes("i1") == ["thrown_back"]


def test_k6_it_needs_infantry_and_adjacent_armour():
    game = assault(p1="rifle at D3", p2="7tp at F3")
    assert "is not armour" in game.faults("i1: assault contact-1")
    assert "cannot reach F3" in game.faults("i1: assault F3")
    assert "cannot assault" in game.faults("p2: assault E3", "polish")
    game.play(f"{HOLD}; i1: assault D3; i2: assault contact-2", HOLD)
    assert game.outcomes("i1") + game.outcomes("i2") == ["no_armour", "not_adjacent"]


def test_k6_infantry_assaults_unbidden_only_when_that_is_worth_the_risk():
    weak = Skirmish({"i1": "rifle at C3"}, {"p1": "7tp at D3"})
    assert weak.play(polish=HOLD).attacks == ["i1>p1"]
    sides = {"polish": {"nation": "british"}}
    strong = Skirmish({"i1": "mg at C3"}, {"p1": "matilda-2 at D3"}, sides=sides, counters=THICK)
    assert not strong.play(polish=HOLD).attacks
    assert strong.play("i1: targets contact-1").attacks == ["i1>p1"]


THICK = {"british": {"matilda-2": {"defence": 40}}}


def test_k7_results_add_up_and_past_d3_a_unit_is_destroyed():
    game = two_a_side().play(polish=HOLD, attack=[1, 2])
    assert (game["p1"].hits, game["p1"].status) == (3, "active")
    game.play("g2: fire hold", attack=3)
    assert game["p1"].status == "destroyed"


def test_k7_a_disrupted_unit_neither_moves_nor_fires_and_keeps_its_steps():
    game = Skirmish({"g1": "pzkw-3 at C3, 1 hit"}, {"p1": "7tp at F3"})
    game.play("g1: move A3, fire free", "p1: move F5, fire hold", recovery=1)
    assert (game.attacks, game.movers, game["g1"].hits) == ([], ["p1"], 0)
    assert game.play("g1: fire hold").at("g1") == "A3"


@pytest.mark.parametrize(("level", "up_to"), [(1, 4), (2, 3), (3, 2)])
@pytest.mark.parametrize("die", range(1, 7))
def test_k7_recovery_sheds_one_level(level, up_to, die):
    game = Skirmish({"g1": f"pzkw-3 at A1, {level} hits"}, {"p1": "7tp at N8"})
    assert game.play(recovery=die)["g1"].hits == level - (die <= up_to)

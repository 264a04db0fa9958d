"""Rules K3, K8 and K10."""

from fractions import Fraction
from itertools import product

import pytest

from tests.kampfpanzer.skirmish import OPEN, Skirmish, ground

HOLD = "all: fire hold, on contact continue"
FAR = {"p1": "rifle at N8"}


def columns(**keys):
    german = {"g1": "pzkw-2 at B2", "g2": "pzkw-2 at B4", "g3": "pzkw-2 at B6"}
    return Skirmish(german, {"p1": "7tp at I2", "p2": "7tp at I4"}, **keys)


ADVANCE = f"{HOLD}; g3: move C6; g1: move C2; g2: move C4", f"{HOLD}; p1: move H2; p2: move H4"


@pytest.mark.parametrize(("die", "order"), [(1, "g3 p1 g1 p2 g2"), (6, "p1 g3 p2 g1 g2")])
def test_k3_face_to_face_the_sides_alternate_in_the_order_listed(die, order):
    assert columns().play(*ADVANCE, start=die).movers == order.split()


def test_k3_a_move_out_of_the_enemys_view_does_not_end_a_go():
    assert columns(spotting=[3, 2, 1]).play(*ADVANCE).movers == ["g3", "g1", "g2", "p1", "p2"]


def crossing(**polish):
    return Skirmish({"g1": "pzkw-3 at A4"}, polish or {"gun": "at-37 at J4"})


DASH = "g1: move H4, fire hold, on contact continue"


def test_k3_opportunity_fire_is_taken_once_in_a_hex_that_the_mover_enters():
    game = crossing().play(DASH)
    (attack,) = game.of("attack")
    assert (attack.mode, attack.increment, game.at("g1")) == ("opportunity", 2, "H4")
    assert attack.hex == game.of("move")[3].to  # the first in range


def test_k3_a_mover_that_is_disrupted_stops_there():
    game = crossing().play(DASH, attack=2)
    assert (game.at("g1")[0], game["g1"].hits) == ("E", 1)


def test_k3_several_may_fire_in_one_hex_and_may_combine():
    guns = {"gun1": "at-37 at J4", "gun2": "at-37 at J4", "gun3": "at-37 at J4"}
    game = crossing(**guns).play(DASH, "gun2: combine gun3")
    assert game.attacks == ["gun2+gun3>g1", "gun1>g1"]
    assert len({attack.hex for attack in game.of("attack")}) == 1


@pytest.mark.parametrize("order", ["move J5", "dig in", "opportunity no", "fire hold"])
def test_k3_no_opportunity_fire_after_moving_or_against_orders(order):
    assert not crossing().play(DASH, f"gun: {order}, on contact continue", start=6).attacks


def test_k3_nor_after_firing_but_a_waiting_unit_keeps_its_shot():
    def modes(order):
        game = Skirmish({"g1": "pzkw-3 at F4"}, {"gun": "at-37 at J4"}).play(DASH, order)
        return [attack.mode for attack in game.of("attack")]

    assert (modes(""), modes("gun: wait 3")) == (["direct"], ["opportunity"])


def nervous(level, german=None, polish=FAR, terrain=OPEN, side="german"):
    german = german or {"g1": "pzkw-3 at F6"}
    return Skirmish(german, polish, terrain, sides={side: {"panic": level}})


@pytest.mark.parametrize(
    ("level", "panics"),
    [
        (1, lambda a, b: a + b <= 3),
        (2, lambda a, b: a == 1),
        (3, lambda a, b: a <= 3 and b <= 3),
        (4, lambda a, b: a <= 2),
        (5, lambda a, b: a + b <= 6),
    ],
)
def test_k8_every_throw_of_the_dice_at_each_level(level, panics):
    game, panicked = nervous(level), set()
    opening = game.state
    for throw in product(range(1, 7), repeat=2):
        game.state = opening
        if game.play("g1: move F7", panic=list(throw)).notes("g1") == ["panicked"]:
            panicked.add(throw)
    assert panicked == {throw for throw in product(range(1, 7), repeat=2) if panics(*throw)}
    assert Fraction(len(panicked), 36) == Fraction(level, 12)


def test_k8_a_panicked_firer_does_nothing_for_the_rest_of_the_turn_and_then_recovers():
    game = nervous(5, polish={"p1": "7tp at F3"})
    game.play("g1: move A6, fire free", f"{HOLD}; p1: move F4", panic=[1, 1])
    assert (game.attacks, game.movers) == ([], ["p1"])
    assert game.play().attacks == ["g1>p1"]


def test_k8_those_who_keep_their_nerve_make_the_attack():
    game = nervous(5, {"g1": "pzkw-3 at F6", "g2": "pzkw-3 at F6"}, {"p1": "7tp at F3"})
    assert game.play("g1: combine g2", HOLD, panic=[1, 1, 6, 6]).attacks == ["g2>p1"]


def test_k8_opportunity_fire_is_checked_once():
    game = nervous(5, {"g1": "pzkw-3 at A4"}, {"gun": "at-37 at J4"}, side="polish")
    assert game.play(DASH, panic=[1, 1]).notes("gun") == ["panicked"]
    assert not game.attacks


@pytest.mark.parametrize(
    ("unit", "terrain", "dice", "end"),
    [
        ("pzkw-3", OPEN, [1, 3], "F3"),
        ("pzkw-3", OPEN, [6, 2], "D5"),
        ("pzkw-3", OPEN, [4, 6], "F8"),
        ("rifle", OPEN, [1, 5], "F4"),
        ("pzkw-3", ground(F4="m"), [1, 5], "F5"),
    ],
)
def test_k8_a_panicked_mover_bolts_within_its_movement_and_the_terrain(unit, terrain, dice, end):
    game = nervous(5, {"g1": f"{unit} at F6"}, terrain=terrain)
    game.play(f"{HOLD}; g1: move G6", HOLD, panic=1, bolt=dice)
    assert (game.at("g1"), len(game["g1"].steps)) == (end, 1)


def test_k10_1_cover_hides_a_gun_until_it_fires():
    game = Skirmish({"g1": "pzkw-3 at C4"}, {"gun": "at-37 at F4"}, ground(F4="w"))
    assert not game.play(polish=HOLD).in_sight("german")
    assert game.play(polish="gun: fire free").attacks == ["gun>g1", "g1>gun"]


def test_k10_1_disruption_and_recovery_show_on_a_unit_in_sight():
    game = Skirmish({"g1": "pzkw-3 at C4"}, {"p1": "7tp at F4, 2 hits"})
    assert game.state.forces["german"].contacts["contact-1"].hits == 2
    game.play(HOLD, recovery=1)
    assert [(e.change, e.contact.hits) for e in game.of("contact", "german")] == [("recovered", 1)]


def test_k10_2_a_fourth_unit_finds_no_room():
    game = Skirmish({f"g{n}": f"pzkw-2 at A{n}" for n in (1, 2, 3, 4)}, FAR)
    game.play("; ".join(f"g{n}: move B2" for n in (1, 2, 3, 4)))
    assert [game.at(f"g{n}") for n in (1, 2, 3)] == ["B2"] * 3
    assert game.play().outcomes("g4") == ["hex_full"]


def test_k10_2_a_full_hex_on_the_way_is_gone_round():
    wall = {f"i{n}": "rifle at A2" for n in (1, 2, 3)}
    assert Skirmish({"g1": "pzkw-2 at A1"} | wall, FAR).play("g1: move A4").at("g1") == "A4"


def test_k10_2_trying_a_hex_finds_what_hides_there_and_ends_the_move():
    game = Skirmish({"g1": "pzkw-3 at F1"}, {"p1": "rifle at F4"}, ground(F4="w"))
    game.play("g1: move F4 F6", HOLD)
    assert (game.at("g1"), game.outcomes("g1")) == ("F3", ["enemy_in_hex"])
    assert game.in_sight("german") == ["F4"]


@pytest.mark.parametrize(
    ("unit", "keys", "end"),
    [
        ("rifle", {}, "A3"),
        ("rifle", {"roads": [["A1", "A8"]]}, "A5"),
        ("pzkw-35t", {}, "A7"),
        ("pzkw-35t", {"terrain": ground(A2="s")}, "A5"),
        ("sdkfz-222", {}, "A6"),
        ("at-37", {"terrain": ground(A2="m")}, "A2"),  # it may overspend on its last hex
    ],
)
def test_k10_3_movement_points(unit, keys, end):
    game = Skirmish({"g1": f"{unit} at A1"}, FAR, **keys)
    assert game.play("g1: move A2 A3 A4 A5 A6 A7 A8", HOLD).at("g1") == end


def test_k10_3_leaving_the_map_and_units_that_cannot_move():
    game = Skirmish({"g1": "pzkw-3 at C3", "gun": "flak-88 at D4"}, FAR)
    assert "cannot move" in game.faults("gun: move D5")
    assert "not an order in Kampfpanzer" in game.faults("g1: load gun")
    assert game.play("g1: move A3, then exit", HOLD)["g1"].status == "exited"


def test_k10_4_entrenching_takes_a_turn_and_moving_undoes_it():
    game = Skirmish({"i1": "rifle at A1", "g1": "pzkw-3 at A1"}, FAR)
    assert "Only infantry" in game.faults("g1: dig in")
    game.play("i1: entrench, then move A2")
    assert (game["i1"].dug_in, game.at("i1")) == (True, "A1")
    assert not game.play()["i1"].dug_in


def test_k10_4_a_unit_may_be_set_up_entrenched_in_the_open():
    game = Skirmish({"i1": "rifle in A1-B3, dug in"}, FAR).play("i1: deploy B2")
    assert (game["i1"].dug_in, game.at("i1")) == (True, "B2")


def test_k10_5_mines_attack_and_stop_a_unit_and_those_behind_it_stop_short():
    german = {"g1": "pzkw-3 at A1", "g2": "pzkw-3 at A1"}
    game = Skirmish(german, FAR, sides={"polish": {"mines": ["A3"]}})
    game.play("g1: move A2 A3 A4; g2: move A2 A3 A4", attack=4)
    assert (game.rolls, game.at("g1"), game.at("g2")) == ([("2-1", "D1")], "A3", "A2")
    assert game.outcomes("g1") == game.outcomes("g2") == ["minefield"]


def test_k10_5_a_fort_lends_its_defence_and_a_block_takes_the_whole_move():
    sides = {"polish": {"forts": [{"at": "F3", "defence": 9}], "blocks": ["A2"]}}
    game = Skirmish({"g1": "flak-88 at C3", "g2": "pzkw-3 at A1"}, {"p1": "mg at F3"}, sides=sides)
    game.play("g2: move A2 A3", HOLD)
    assert (game.rolls, game.at("g2")) == ([("2-1", "-")], "A2")

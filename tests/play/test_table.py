from random import Random

import pytest
from rich.cells import cell_len

from pbem.board.hexes import label
from pbem.files.scenario import shipped_scenario
from pbem.play.saves import read_save
from pbem.play.session import Session
from pbem.rules import RULE_SETS
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve
from tests.club import OPEN_GROUND, SCENARIO
from tests.kampfpanzer.skirmish import ground, orders_of, scenario_text
from tests.play.sitter import Sitter
from tests.rules.worlds import random_scenario

BOTH = ("german", "polish")
DUEL = scenario_text({"g1": "pzkw-2 at C3", "g2": "pzkw-2 at C4"}, {"p1": "tks at F3, 3 hits"})
APART = scenario_text(
    {"g1": "pzkw-3 at A4"}, {"gun": "field-75 at N4"}, ground(N4="w"), spotting=[9, 6, 3]
)


def test_panzerblitz_is_plotted_unit_by_unit_and_played_as_by_mail(tmp_path):
    player = Sitter(tmp_path, OPEN_GROUND, "german", "russian")
    opening = player.state
    screen = player.type("B1 b2", "move B3, fire hold")
    assert "pz2: move B3, fire hold." in screen
    assert "◆◆" in screen
    player.type("done", "tank7 e3", "done")
    orders = {"german": "pz1: move B1 B2; pz2: move B3, fire hold", "russian": "tank7: move E3"}
    mailed = resolve(opening, {side: orders_of(text) for side, text in orders.items()}, Dice("a"))
    assert player.session.save.chapters[1].state == mailed.state


def test_a_set_up_is_made_by_naming_hexes(tmp_path):
    player = Sitter(tmp_path, SCENARIO.replace("at: A1", "zone: A1-B2"), "german")
    assert "outside the set-up zone" in player.type("B3")
    player.type("B2", "")
    assert (player.state.turn, player.at("pz1")) == (1, "B2")


def test_attacks_are_offered_with_their_odds_alone_and_combined(tmp_path):
    player = Sitter(tmp_path, DUEL, "german", seed="b")
    screen = player.type()
    assert "1 fire #1 F3 2-1 67%" in screen
    assert "2 fire #1 +g2 5-1 100%" in screen
    assert "destroying it" in " ".join(player.type("2").split())
    assert player["g1"].postures.combine == ()


@pytest.mark.parametrize("line", ["f3", "#1", "fire #1", "Fire at F3", "shoot", "g1: targets tank"])
def test_the_ways_to_say_fire(tmp_path, line):
    assert "g1 at C3 fired on contact-1" in Sitter(tmp_path, DUEL, "german").type(line)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("fire h8", "no such attack"),
        ("fire #7", "You have no contact-7"),
        ("9", "There is no choice 9"),
        ("mvoe d4", "Did you mean"),
        ("p1: move f4", "no unit called p1"),
        ("look z99", "Name a hex on the map"),
        ("truth", "still has secrets"),
        ("undo", "nothing to take back"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(tmp_path, line, answer):
    player = Sitter(tmp_path, DUEL, "german")
    opening = player.state.copy()
    assert answer in player.type(line)
    assert player.state == opening


def test_an_order_for_a_later_phase_stands_until_it_is_taken_up(tmp_path):
    player = Sitter(tmp_path, DUEL, "german")
    assert "standing order" in player.type("move a3")
    assert "1 carry on" in player.type("done")
    player.type("1")
    assert player.at("g1") == "A3"


def test_opportunity_fire_is_offered_hex_by_hex_and_a_halted_mover_may_press_on(tmp_path):
    player = Sitter(tmp_path, APART, *BOTH)
    assert "Opportunity fire at #1 in E3" in player.type("h4")
    assert "Opportunity fire at #1 in F3" in player.type("done")
    scout = scenario_text({"g1": "pzkw-3 at A1"}, {"p1": "flak at A7"}, spotting=[4, 4, 4])
    player = Sitter(tmp_path, scout.replace("flak", "field-75"), "german", seed="c")
    player.session.save.chapters[0].given["polish"] = orders_of("all: fire hold")
    player.session = Session(player.session.save)
    screen = player.type("a5")
    assert "g1 has 5 movement left" in screen
    assert "1 press on" in screen
    player.type("1")
    assert player.at("g1") == "A5"


def test_the_screen_shows_nothing_hidden_until_he_may_see_all(tmp_path):
    moved = APART.replace("field-75 at N4", "rifle at N4")
    assert Sitter(tmp_path, APART, "german").type("zoom") == Sitter(tmp_path, moved, "german").type(
        "zoom"
    )
    assert "N4: woods, gun." in Sitter(tmp_path, APART, *BOTH).type("truth", "look n4")


def test_a_designers_text_stays_text(tmp_path):
    assert "[/bold] x" in Sitter(tmp_path, DUEL.replace("Skirmish", "[/bold] x"), "german").type()


def test_a_unit_answers_to_its_name_on_the_map(tmp_path):
    player = Sitter(tmp_path, SCENARIO.replace("pz", "panther"), "german")
    assert "pan2" in player.type()
    assert "panther2: move B3." in player.type("pan2 b3")


def test_a_big_map_scrolls_and_zooms(tmp_path):
    player = Sitter(tmp_path, shipped_scenario("meeting"), "german")
    assert " A1" in player.type("look a1")
    assert " A1" not in player.type("look a1", "e", "e")
    assert "A B C D E F G H I J K L M N O P" in player.type("look a1", "zoom")


def test_every_page_can_be_read(tmp_path):
    player = Sitter(tmp_path, SCENARIO, "german")
    player.type("help", "units", "enemy", "log", "choices")
    pages = "".join(player.pages)
    for words in ("Find the gun.", "dig in", "Panther", "Nothing has been seen", "fire hold"):
        assert words in pages
    assert "Lie low" not in pages


def monkey(player, chance, count):
    for _ in range(count):
        if prompt := player.session.prompt:
            unit = chance.choice(prompt.units)
            hexes = sorted(player.session.sitting.reach(unit)) or [player[unit].hex]
            pointed = f"{unit}: {label(chance.choice(hexes))}"
            others = ["", "done", "auto", "undo", "zoom", "n", "e", "log", "truth", "x y", unit]
            yield chance.choice([pointed, pointed, "1", "2", "done", chance.choice(others)])


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_typed_fits_the_screen_is_saved_and_can_all_be_undone(tmp_path, rules, seed):
    sides = ("blue", "red")[: 1 + seed % 2]
    player = Sitter(tmp_path, random_scenario(seed, rules), *sides)
    opening = player.state.copy()
    player.type_all(monkey(player, Random(seed), 50))
    for screen in player.screens + player.pages:
        assert len(screen.splitlines()) <= 23
        assert max(map(cell_len, screen.splitlines())) <= 80
    state, prompt = player.state, player.session.prompt
    assert state != opening
    player.session = Session(read_save(player.path))
    assert (player.state, player.session.prompt) == (state, prompt)
    while player.session.undo():
        pass
    assert player.state == opening


def test_coloured_hexsides_are_shown(tmp_path):
    player = Sitter(tmp_path, APART.replace("..............", "..h...........", 1), "german")
    screen = player.type("look C1")
    assert "C1•▄" in screen
    assert "orange side to C2" in screen

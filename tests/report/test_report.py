"""Whole reports, from games that the engine played."""

import gc
import json
import re
from dataclasses import replace

import pytest

from pbem.files.scenario import shipped_scenario
from pbem.model.codec import codec
from pbem.model.edits import MoveUnit, SetHits
from pbem.model.state import Position
from pbem.report.document import Cover
from pbem.report.maps import Picture
from pbem.report.report import render_report
from pbem.rules.overrides import apply_edits
from pbem.rules.turn import start
from pbem.rules.victory import conclude
from pbem.view import view_of
from tests.report.battles import FORD, at, begin, flat, play


def test_what_matters_comes_first_and_the_template_last(ford):
    _, report = ford["german-1"]
    parts = ["due by Friday", "IN BRIEF", "WHAT HAPPENED", "YOUR FORCE", "ENEMY CONTACTS"]
    places = [report.text.index(part) for part in parts]
    assert places == sorted(places)
    assert report.attachments["orders.yaml"].decode() in report.text[places[-1] :]


def test_the_summary_names_every_loss_and_kill(ford):
    view, report = ford["german-1"]
    brief = flat(report.text.partition("WHAT HAPPENED")[0])
    dead = [unit.id for unit in view.units.values() if unit.hits == 4]
    dead += [contact.id for contact in view.contacts.values() if contact.destroyed]
    assert dead
    assert all(f"{id} (" in brief for id in dead)
    assert "Minefields found: E8." in brief
    assert "pz2 stopped at G4 on 2" in brief


def test_a_report_carries_its_pictures_and_files(ford):
    _, report = ford["german-1"]
    assert set(re.findall(r'src="cid:([^"]+)"', report.html)) == set(report.images)
    assert len(report.images) == 7
    assert set(report.attachments) == {"orders.yaml", "planner.html", "report.json"}
    assert b'<img src="map.png"' in report.files()["report.html"]


def test_no_enemy_id_is_shown(ford):
    for turn in (1, 2, 3):
        for name, data in ford[f"german-{turn}"][1].files().items():
            assert not re.search(rb"ivan[123]|pak1|guards1|lorry1", data), name


def test_the_same_view_gives_the_same_bytes(ford):
    view, _ = ford["russian-2"]
    assert render_report(replace(view), Cover()) == render_report(replace(view), Cover())


def test_json_has_the_fixed_keys(ford):
    view, report = ford["german-1"]
    data = json.loads(report.attachments["report.json"])
    head = {"format": 1, "game": "ford", "turn": 1, "side": "german", "revision": 1}
    assert head.items() <= data.items()
    mortar = {"id": "mortar1", "type": "mortar-120", "hex": "K3", "hits": 0, "destroyed": False}
    assert mortar.items() <= data["units"][1].items()
    assert {"id", "hex", "level", "class", "type", "in_sight"} <= set(data["contacts"][0])
    assert {"increment": 1, "kind": "move", "unit": "pz1", "to": "E3"} in data["events"]
    assert codec(Position).validate_json(json.dumps(data["position"])) == view.position


def test_json_withholds_the_dice_of_blind_fire_from_all_but_the_referee(ford):
    def shelling(seat):
        events = json.loads(ford[f"{seat}-1"][1].attachments["report.json"])["events"]
        return next(event for event in events if event.get("attackers") == ["mortar1"])

    assert "rolls" not in shelling("german")
    assert set(shelling("referee")["rolls"][0]) == {"odds", "die", "modifier", "result", "hits"}


def test_the_roster_shows_what_carries_over():
    state = begin()
    changes = {
        "pz1": {"hits": 1.5, "forfeit": True, "owed": 2, "pinned_until": 20},
        "stug": {"dug_in": True, "ambush": at("E3")},
    }
    units = state.forces["german"].units
    units |= {id: replace(units[id], **change) for id, change in changes.items()}
    text = flat(render_report(view_of("ford", "german", state), Cover()).text)
    assert "E2 clear, on road 1½ hits · Arrives after 2 more movement increments;" in text
    assert "forfeits its next move; ambushed, so cannot fire before increment 4." in text
    assert "Dug in; in ambush for E3." in text
    assert "Aboard truck1." in text
    assert "E1 due turn 2" in text


def test_the_roster_shows_steps_that_remain_and_steps_that_were_dropped():
    _, views = play(
        begin(FORD.replace("su-85 at I9", "wagon at I9").replace("at-76 at C9", "wagon at C9")),
        {"german": "pz1: move E9, then wait 2, on contact continue\nstug: wait 30, fire hold"},
    )
    text = flat(render_report(views["german"], Cover()).text)
    assert "Still to do: wait 30 (16 of the 30 already done)" in text
    assert "Its postures: fire hold" in text
    assert "Dropped on 4: move E9, then wait 2 (minefield)" in text


def test_the_opening_gives_the_task_in_words(ford):
    _, report = ford["opening"]
    text = flat(report.text)
    assert report.headline == "Opening briefing"
    assert "Cross the stream and take Olkhovka by dusk." in text
    assert "Hold Olkhovka: 5 points for each of E10 and F10, if held at the end." in text
    assert "2 points for each tank that leaves by the south edge." in text
    assert "3 points for each tank and 1 point for each other unit." in text
    assert "Reply to this mail" in text
    assert "Hold the village" not in text


def test_a_set_up_is_asked_for_and_then_confirmed():
    state = begin(FORD.replace("panther at G2", "panther in F1-H3"))
    opening = flat(render_report(view_of("ford", "german", state), Cover()).text)
    assert "Your orders for the set-up are awaited." in opening
    assert "Set-up zone: F1-H3, for pz2." in opening
    _, views = play(state, {"german": "pz2: deploy H3"})
    assert "pz2 set up at H3." in render_report(views["german"], Cover()).text


def test_an_override_is_told_with_the_referees_note():
    before, _ = play(begin())
    after, events = apply_edits(before, [MoveUnit("pz2", at("B2")), SetHits("pz3", 4)])
    view = view_of("ford", "german", after, before, events)
    report = render_report(view, Cover(revision=2, notes=("The referee has stepped in.",)))
    text = flat(report.text)
    assert report.headline == "Position before turn 2"
    assert text.index("The referee has stepped in.") < text.index("Your orders for turn 2")
    assert "pz2 was placed by the referee at B2." in text
    assert "pz3 was destroyed at H1." in text
    assert "revision: 2" in text


def test_the_terms_of_a_game_come_after_the_briefing(ford):
    text = render_report(ford["opening"][0], Cover(terms=("No deadlines.",))).text
    assert text.index("Cross the stream") < text.index("No deadlines.") < text.index("game: ford")


def test_a_preview_does_not_ask_for_the_next_turns_orders(ford):
    report = render_report(ford["referee-1"][0], Cover(preview=True))
    assert report.headline == "Preview of turn 1"
    assert "orders for" not in report.text


def test_no_score_is_shown_before_the_end(ford):
    assert "German points" not in flat(ford["german-2"][1].text)
    view, report = ford["german-3"]
    assert f"{view.result.total('german'):g} German points" in flat(report.text)
    assert set(report.attachments) == {"report.json"}


@pytest.mark.parametrize(
    ("seat", "winner", "verdict"),
    [
        ("german", "german", "victory"),
        ("russian", "german", "defeat"),
        ("referee", "german", "German victory"),
        ("german", None, "a draw"),
    ],
)
def test_a_game_that_ends_early(seat, winner, verdict):
    state = conclude(begin(), "it was agreed", winner)
    report = render_report(view_of("ford", seat, state), Cover())
    assert report.headline == f"Game over: {verdict}"
    assert "The game is over: it was agreed." in flat(report.text)


def test_the_referee_sees_both_forces_and_gets_no_template(ford):
    _, report = ford["referee-1"]
    assert "GERMAN FORCE" in report.text
    assert "[pak1]" in report.text.partition("RUSSIAN FORCE")[2]
    assert set(report.attachments) == {"report.json"}


def test_pictures_are_freed_without_waiting_for_the_collector(ford):
    def pictures_held():
        return sum(type(held) is Picture and held.name == "map.png" for held in gc.get_objects())

    view, _ = ford["german-1"]
    gc.disable()
    try:
        before = pictures_held()
        render_report(view, Cover())
        assert pictures_held() == before
    finally:
        gc.enable()


def test_a_side_with_nothing_to_set_up_is_told_how_to_begin():
    state = start(shipped_scenario("frontier"))
    cover = Cover(reply_to="judge@example.org")
    german, polish = (flat(render_report(view_of("g", s, state), cover).text) for s in state.forces)
    assert "Your units are in place" in german
    assert "YOUR ORDERS FOR THE SET-UP" in polish
    assert "YOUR ORDERS" not in german

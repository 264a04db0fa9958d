"""Orders are clicked and tapped out in Chromium, and the engine plays what comes of them."""

from dataclasses import replace
from random import Random
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from pbem.board.hexes import label, parse_hex
from pbem.files.orders import read_orders
from pbem.files.orders.body import find_orders
from pbem.model.orders import Fire, OnContact, Verb
from pbem.rules import rule_set
from pbem.rules.dice import Dice
from pbem.rules.plotting import Plotting
from pbem.rules.reach import within_reach
from tests.kampfpanzer.skirmish import Skirmish
from tests.viewer.browsing import DESKTOP, PHONE
from tests.viewer.games import COVER, CROSSING, begin, moves, opening, play, write_planner


@pytest.fixture
def plan(visit, tmp_path):
    def open_planner(view=None, device=DESKTOP, cover=COVER):
        return visit(write_planner(tmp_path, view or opening(begin()), cover), device)

    return open_planner


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_the_engine_plays_a_turn_as_it_was_drawn(plan, device):
    window = plan(device=device)
    window.point_at("E2")
    window.press("#zoom-fit")
    window.point_at("E5", "I5")
    drawn = {"pz1": window.route()}
    window.pick("truck1")
    window.press("#add-load")
    window.choose("rifles")
    window.point_at("I2")
    window.press("#add-unload")
    drawn["truck1"] = window.route()
    window.pick("stug")
    window.point_at("B4")
    window.press("#add-dig_in")
    window.press("#add-ambush")
    window.point_at("A4")
    drawn["stug"] = window.route()
    window.scrub(16)
    shown = window.pieces()

    state, views = play(begin(), german=window.orders())

    assert {id: [hex for hex, _ in moves(views["german"], id)] for id in drawn} == drawn
    units = state.forces["german"].units
    assert {id: label(unit.hex) for id, unit in units.items()}.items() <= shown.items()
    assert (shown["pz1"], shown["rifles"]) == ("I5", "I2")
    assert units["stug"].dug_in and units["stug"].ambush == parse_hex("A4")
    assert window.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("counter", ["panther", "truck", "puma"])
def test_any_route_is_played_hex_for_hex_and_on_time(plan, counter):
    alone = CROSSING[: CROSSING.index("      pz1")] + f"      pz1: {counter} at E2\n"
    state = begin(alone + "  russian: {units: {lurker: cp at B10}}")
    window, chance = plan(opening(state)), Random(counter)
    window.pick("pz1")
    for _ in range(2):
        for _ in range(3):
            near = {h: n for h, n in window.reach().items() if h not in ("E2", "B10")}
            if near:
                window.point_at(chance.choice(sorted(near, key=near.get)[:40]))
            if chance.random() < 0.3:
                window.press("#add-wait")
                window.choose("1")
        route, times = window.route(), window.page.locator(".tag.chosen").all_text_contents()
        orders = window.orders()
        made = moves(play(state, german=orders)[1]["german"], "pz1")
        assert [hex for hex, _ in made] == route != [], orders
        assert times[-1] == str(made[-1][1]), orders
        window.tab("orders")
        window.press("text=Take back")


def test_kampfpanzer_units_move_as_drawn_and_in_the_order_chosen(plan):
    state = begin(
        CROSSING[: CROSSING.index("sides:")]
        + "rules: kampfpanzer\nsides:\n"
        + "  british: {units: {tank1: a10 at E1, tank2: a13 at H1}}\n"
        + "  french: {nation: british, units: {lurker: rifle at B10}}"
    )
    window, drawn = plan(opening(state, "british")), {}
    for id, hexes in {"tank1": ("E2", "K2"), "tank2": ("P6",)}.items():
        window.pick(id)
        window.point_at(*hexes)
        drawn[id] = window.route()
    window.press("#act-first")
    text = window.orders()
    view = play(state, british=text)[1]["british"]
    assert {id: [hex for hex, _ in moves(view, id)] for id in drawn} == drawn
    assert list(read_orders(text, "planner").units) == ["tank2", "tank1"]


def test_the_reach_that_is_shown_is_when_the_engine_gets_there(plan):
    state = begin()
    window = plan(opening(state))
    window.pick("pz1")
    shown = window.reach()
    reach = Plotting(state, Dice(""), {}).reach("pz1")
    assert {label(hex) for hex in reach} - {"B10"} <= {*shown}
    for hex in ("E12", "F8", "D7", "J3", "C1"):
        assert moves(play(state, german=f"pz1: move {hex}")[1]["german"], "pz1")[-1] == (
            hex,
            shown[hex],
        )


def test_postures_targets_and_triggers_read_back(plan):
    window = plan()
    window.page.select_option("#posture-on_contact", label="Continue")
    window.pick("scout")
    window.page.select_option("#posture-fire", label="Hold fire")
    window.point_at("P11")
    window.choose("Target contact-1")
    window.press("#add-when")
    window.choose("sees tank")
    window.choose("Within 2")
    window.choose("move to a hex")
    window.point_at("O5")
    window.press("#add-posture")
    window.choose("fire free")
    window.pick("mortar1")
    window.press("#add-bombard")
    window.point_at("J9")
    window.page.get_by_label("How many times").select_option(label="2×")

    text = window.orders()
    play(begin(), german=text)
    orders = read_orders(text, "planner")

    assert (orders.game, orders.side, orders.turn, orders.ready) == ("crossing", "german", 1, True)
    assert orders.defaults.on_contact is OnContact.CONTINUE
    scout, [shelling] = orders.units["scout"], orders.units["mortar1"].steps
    assert (scout.postures.fire, scout.postures.targets) == (Fire.HOLD, ("contact-1",))
    assert scout.steps[0].postures.fire is Fire.FREE
    [trigger] = scout.postures.when
    assert (trigger.condition.unit_class, trigger.condition.within) == ("tank", 2)
    assert trigger.steps[0].hexes == (parse_hex("O5"),)
    assert (shelling.verb, shelling.hexes, shelling.count) == (Verb.BOMBARD, (parse_hex("J9"),), 2)


def test_what_the_referee_would_refuse_is_not_taken(plan):
    window = plan()
    window.pick("truck1")
    assert not window.page.locator("#add-bombard").count()
    window.point_at("K12")
    assert "no way to K12" in window.text("#menu")
    window.pick("pz1")
    window.press("#add-dig_in")
    assert "in woods or a town" in window.text("#menu")
    window.press("#add-bombard")
    window.point_at("A1")
    assert "A1 cannot be seen from E2" in window.text("#menu")
    assert read_orders(window.orders(), "planner").units == {}


def test_a_step_that_a_change_has_spoiled_is_pointed_out(plan):
    window = plan()
    window.pick("stug")
    window.point_at("B4")
    window.press("#add-dig_in")
    window.press('[aria-label="Remove move B4"]')
    window.tab("send")
    assert "stug: It must be in woods or a town" in window.text("#send")
    assert not window.page.locator("#reply").count()


def test_steps_go_on_from_where_an_overrun_ends(plan):
    window = plan()
    window.pick("pz1")
    window.press("#add-overrun")
    window.point_at("F2")
    window.press("#add-take_cover")
    window.point_at("A6")
    window.press("#add-dig_in")
    assert "A6 is not" in window.text("#menu")
    assert window.drawn(".trail.chosen .line")[0][:3] == ["E2", "F2", "G3"]
    _, views = play(begin(), german=window.orders())
    assert [hex for hex, _ in moves(views["german"], "pz1")][:2] == ["F2", "G3"]


def test_undo_redo_and_a_reload_keep_the_draft(plan):
    window = plan()
    window.pick("pz1")
    window.point_at("E4", "E6")
    window.press("#undo")
    assert window.route() == ["E3", "E4"]
    window.page.keyboard.press("Control+Shift+Z")
    window.page.reload()
    assert "pz1: move E4 E6\n" in window.orders()


def test_unfinished_steps_are_drawn_and_can_be_added_to(plan):
    state, views = play(begin(), german="truck1: move P5")
    window = plan(views["german"])
    window.pick("truck1")
    carried_over = window.route()
    assert [hex for hex, _ in moves(play(state)[1]["german"], "truck1")] == carried_over != []
    window.press("text=Keep")
    window.point_at("P4")
    _, views = play(state, german=window.orders())
    assert [hex for hex, _ in moves(views["german"], "truck1")] == [*carried_over, "P4"]


def test_setting_up_keeps_to_the_zone(plan):
    state = begin(CROSSING.replace("panther at E2", "panther in A5-F6"))
    window = plan(opening(state), PHONE)
    window.pick("stug")
    assert window.reach() == {}
    window.pick("pz1")
    window.point_at("H6")
    assert "marked hexes" in window.text("#menu")
    window.point_at("C5")
    state, _ = play(state, german=window.orders())
    assert label(state.forces["german"].units["pz1"].hex) == "C5"


def test_the_replay_follows_the_turn(plan):
    _, views = play(begin(), german="pz1: move E8\nscout: fire free")
    view = views["german"]
    window = plan(view)
    window.tab("replay")
    for frame in view.frames[:8]:
        window.scrub(frame.increment)
        assert window.pieces()["pz1"] == label(frame.units["pz1"].hex)
        assert bool(window.page.locator(".shot").count()) == (frame.increment in (4, 7))
    assert "scout" in window.text(".passage.now")
    window.scrub(15)
    window.press("#play")
    window.page.wait_for_selector("#hint:has-text('Increment 16')")


def test_dragging_pans_and_pinching_zooms_without_giving_an_order(plan):
    window = plan(device=PHONE)
    window.pick("pz1")
    session = window.page.context.new_cdp_session(window.page)

    def gesture(*positions):
        for n, fingers in enumerate([*positions, []]):
            kind = "touchEnd" if not fingers else "touchMove" if n else "touchStart"
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        window.page.evaluate("new Promise(requestAnimationFrame)")

    def span():
        return window.place_of("I5")[0] - window.place_of("E5")[0]

    before = span()
    gesture([(170, 250), (220, 250)], [(150, 250), (240, 250)], [(120, 250), (270, 250)])
    assert span() == pytest.approx(3 * before, rel=0.1)
    x, y = window.place_of("E5")
    gesture([(200, 250)], [(230, 270)], [(260, 290)])
    assert window.place_of("E5") == pytest.approx([x + 60, y + 40], abs=1)
    assert read_orders(window.orders(), "planner").units == {}


def test_the_reply_the_clipboard_and_the_file_hold_the_same_orders(plan):
    window = plan(cover=replace(COVER, revision=2))
    window.pick("pz1")
    window.point_at("E6")
    text = window.orders()
    link = urlsplit(window.page.get_attribute("#reply", "href"))
    fields = parse_qs(link.query)
    assert (unquote(link.path), fields["subject"]) == (COVER.reply_to, [COVER.reply_subject])
    assert fields["body"] == [text.replace("\n", "\r\n")]
    assert find_orders(["Hello,", *text.splitlines(), "Bob"], ["pz1"]).revision == 2
    with window.page.expect_download() as saving:
        window.press("#save")
    assert saving.value.path().read_text() == text
    window.press("#copy")
    assert window.pasted() == text


def test_orders_too_long_for_a_link_are_copied_instead_of_cut_short(plan):
    window = plan(cover=replace(COVER, reply_subject="x" * 1850))
    text = window.orders()
    assert window.page.get_attribute("#reply", "href").endswith("&body=")
    window.page.evaluate("addEventListener('click', event => event.preventDefault())")
    window.press("#reply")
    assert "paste" in window.text("#sent")
    assert window.pasted() == text


def test_a_scenario_s_text_stays_text(plan):
    markup = "</script><img src=x onerror=alert(1)> <!-- & {{ 7 }}"
    text = CROSSING.replace("The crossing", f"'{markup}'").replace(
        "Take the village.", f"'{markup}'"
    )
    window = plan(opening(begin(text)))
    window.tab("replay")
    assert window.text("h1") == markup
    assert markup in window.text("#replay")


def test_the_edge_of_a_kampfpanzer_units_reach_is_entered_this_turn(plan):
    state = begin(
        CROSSING[: CROSSING.index("sides:")]
        + "rules: kampfpanzer\nsides:\n"
        + "  german: {units: {tank: pzkw-1 at H3}}\n  polish: {units: {lurker: rifle at P14}}"
    )
    position, window = state.position("german"), plan(opening(state))
    rules, tank = rule_set("kampfpanzer"), position.force.units["tank"]
    halves = 2 * len(rules.movement_increments(position, tank))
    near = {tank.hex, *within_reach(rules.network(position, tank), tank.hex, halves, (), True)}
    edge = sorted(hex for hex in near if not near.issuperset(state.setting.board.neighbours(hex)))
    assert len(edge) > 7
    window.pick("tank")
    for hex in map(label, edge[::7]):
        window.point_at(hex)
        assert window.route()[-1] == hex
        assert moves(play(state, german=window.orders())[1]["german"], "tank")[-1][0] == hex
        window.tab("orders")
        window.press("#undo")


def test_kampfpanzer_attacks_are_tapped_out(plan):
    german = {
        "pz1": "pzkw-2 at C3",
        "pz2": "pzkw-2 at C5",
        "i1": "rifle at F2",
        "i2": "rifle at H7",
    }
    game = Skirmish(german, {"p1": "7tp at F3"})
    window = plan(opening(game.state), PHONE)
    window.pick("pz1")
    window.point_at("F3")
    window.choose("Target contact-1")
    window.press("#add-combine")
    window.choose("pz2")
    window.pick("i1")
    window.point_at("F3")
    window.choose("Assault F3")
    window.press("#act-first")
    window.pick("i2")
    window.press("#add-dig_in")
    game.play(window.orders(), "all: fire hold")
    assert game.attacks == ["i1>p1", "pz1+pz2>p1"]
    assert game["i2"].dug_in

"""The answer to a set of orders."""

from pbem.report.document import Cover
from pbem.report.receipt import render_receipt
from pbem.view import forecast, view_of
from tests.report.battles import FORD, begin, flat, orders_in, play


def receipt(text, state=None, side="german"):
    state = state or begin()
    view, orders = view_of("ford", side, state), orders_in(state, side, text)
    return render_receipt(view, orders, forecast(view.position, orders), Cover(due="Friday"))


def test_it_restates_the_orders_with_route_and_timing(ford):
    _, document = ford["receipt"]
    text = flat(document.text)
    assert document.headline == "Orders for turn 1 received"
    assert "the turn is released" in text
    assert "You ordered: move E9, fire free, on contact continue" in text
    assert "This turn: E3 E4 on 1, E5 E6 on 2, E7 E8 on 4, E9 on 6." in text
    assert "E4 E5 on 2; unloads grenadiers at E5 on 3." in text
    assert "E1 → E5 clear · Starts aboard truck1." in text
    assert list(document.images) == ["routes.png"]


def test_a_draft_says_how_to_release_the_turn():
    document = receipt("ready: false\ndefaults: fire hold")
    text = flat(document.text)
    assert document.headline == "Orders for turn 1 held as a draft"
    assert "To release it, reply by Friday with the one word 'ready'." in text
    assert "For every unit: fire hold" in text
    assert "Without orders: grenadiers aboard truck1, mortar1 at K3," in text


def test_targets_are_shown_with_each_unit_unless_all_share_them():
    state, _ = play(begin(), {"german": "defaults: targets gun\npz1: targets tank"})
    text = flat(receipt("units: {}", state).text)
    assert text.count("Its postures: targets gun") == 8
    assert "unless a unit shows others, are 'fire stopped, on contact halt'" in text


def test_futile_orders_are_warned_of():
    document = receipt("guards1: move E9, fire free", side="russian")
    assert document.headline == "Orders for turn 1 received, with 1 warning"
    assert "guards1 forfeits its only move" in flat(document.text)


def test_a_march_of_several_turns_is_followed_and_carried_over():
    order = "guards1: move E13, on contact continue"
    assert "In turn 2: gets to E13 on 8." in flat(receipt(order, side="russian").text)
    state, _ = play(begin(), {"russian": order})
    assert "Carried over: move E13" in flat(receipt("units: {}", state, "russian").text)


def test_a_set_up_is_restated():
    state = begin(FORD.replace("panther at G2", "panther in F1-H3"))
    document = receipt("pz2: deploy H3", state)
    assert document.headline == "Orders for the set-up received"
    assert "H3 clear · You ordered: deploy H3" in flat(document.text)

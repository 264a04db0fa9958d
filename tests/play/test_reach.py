from dataclasses import replace

import pytest

from pbem.board.hexes import label, parse_hex
from pbem.model.orders import Orders, Step, UnitOrder, Verb
from pbem.view import forecast
from tests.kampfpanzer.skirmish import ground, scenario_text
from tests.play.sitter import Sitter
from tests.viewer.games import CROSSING

KAMPFPANZER = (
    CROSSING[: CROSSING.index("sides:")]
    + "rules: kampfpanzer\nsides:\n"
    + "  german: {units: {car: sdkfz-222 at G1}}\n  polish: {units: {lurker: rifle at P14}}"
)


@pytest.mark.parametrize(
    ("text", "id"), [(CROSSING, "truck1"), (KAMPFPANZER, "car")], ids=["panzerblitz", "kampfpanzer"]
)
def test_every_hex_that_is_marked_is_entered_this_turn(tmp_path, text, id):
    player = Sitter(tmp_path, text, "german")
    position, reach = player.state.position("german"), player.session.sitting.reach(id)
    alone = replace(position, force=replace(position.force, units={id: player[id]}))
    assert len(reach) > 40
    for hex, way in reach.items():
        orders = Orders({id: UnitOrder((Step(Verb.MOVE, way),))})
        assert forecast(alone, orders).plans[id].end.hex == hex, label(hex)


def test_the_last_of_a_units_movement_enters_a_hex_of_any_cost(tmp_path):
    text = scenario_text({"i1": "rifle at C3"}, {"p1": "rifle at N8"}, ground(C5="m"))
    player = Sitter(tmp_path, text, "german")
    assert parse_hex("C5") in player.session.sitting.reach("i1")
    player.type("C5")
    assert player.at("i1") == "C5"

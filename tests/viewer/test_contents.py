"""What the planner holds, and that it holds nothing else."""

import re
import subprocess
import sys

import pytest

from pbem.board.hexes import distance, label
from pbem.model.orders import Orders, Step, UnitOrder, Verb
from pbem.report.viewer import planner
from pbem.report.viewer.pages import script
from pbem.rules.checks import check_orders
from pbem.view import view_of
from tests.viewer.games import COVER, CROSSING, begin, opening, play


def second_planner(scenario, russian):
    _, views = play(begin(scenario), german="pz1: move E5", russian=russian)
    return planner(views["german"], COVER)


def test_nothing_unseen_changes_a_byte():
    plain = second_planner(CROSSING, "lurker: stop")
    hidden = CROSSING.replace("lurker: guards at B10", "sniper: smg at C9").replace(
        "briefing: Hold until relieved.", "mines: [E8]"
    )
    assert second_planner(hidden, "sniper: move C10") == plain
    assert second_planner(CROSSING, "ivan: move P10") != plain
    assert b"ivan" not in plain


def test_another_process_makes_the_same_bytes():
    program = (
        "import sys; from tests.viewer.test_contents import *;"
        "sys.stdout.buffer.write(second_planner(CROSSING, 'ivan: fire free'))"
    )
    made = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert made.stdout == second_planner(CROSSING, "ivan: fire free")


def test_the_referee_gets_no_planner():
    with pytest.raises(ValueError, match="referee"):
        planner(view_of("crossing", "referee", begin()), COVER)


@pytest.mark.parametrize("verb", [Verb.DIG_IN, Verb.EXIT, Verb.PULL_OFF])
@pytest.mark.parametrize("id", ["pz1", "rifles", "mortar1"])
def test_a_step_is_offered_just_where_the_checks_allow_it(id, verb):
    position = begin().position("german")
    unit, rules = position.force.units[id], opening(begin()).rules
    ability = rules.abilities(position)[id].get(verb)
    for unit.hex in position.setting.board.terrain:
        allowed = not check_orders(position, Orders({id: UnitOrder((Step(verb),))}))
        assert allowed == bool(ability and unit.hex in ability.sites), label(unit.hex)


def test_a_mortar_is_offered_just_the_hexes_that_it_may_bombard():
    position = begin().position("german")
    ability = opening(begin()).rules.abilities(position)["mortar1"][Verb.BOMBARD]
    here = position.force.units["mortar1"].hex
    assert ability.sight == 0
    for hex in position.setting.board.terrain:
        orders = Orders({"mortar1": UnitOrder((Step(Verb.BOMBARD, (hex,)),))})
        offered = ability.nearest <= distance(here, hex) <= ability.range
        assert offered == (not check_orders(position, orders))


@pytest.mark.parametrize("main", ["planner", "archive"])
def test_no_two_scripts_of_a_page_declare_one_name(main):
    names = re.findall(r"^(?:function|class|const|let) (\w+)", script(main), re.MULTILINE)
    assert len(names) == len(set(names)) > 20

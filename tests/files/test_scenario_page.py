"""What docs/scenario-format.md shows can be played."""

import pytest

from pbem.files import limits
from pbem.files.scenario import forms, maps, read_scenario, rule_data
from pbem.rules.checks import check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from tests.files.pages import page, pairs, scenario_examples, section

PAGE = page("scenario-format.md")
EXAMPLES = scenario_examples()


@pytest.mark.parametrize("part", EXAMPLES)
def test_an_example_plays_to_its_end(part):
    state = start(read_scenario(EXAMPLES[part], "", check_scenario))
    while not state.result:
        state = resolve(state, {}, Dice("seed")).state
    assert state.turn > 1


@pytest.mark.parametrize(("line", "keys"), pairs(PAGE))
def test_both_forms_of_a_unit_say_the_same(line, keys):
    def read(unit):
        text = f"{EXAMPLES['whole']}      lorry: truck at H3\n      shown: {unit}\n"
        return read_scenario(text, "", check_scenario)

    assert read(line) == read(keys)


def test_every_key_is_described():
    known = [form for name, form in vars(forms).items() if name.endswith("Form")]
    for form in (*known, maps.MapForm, rule_data.CounterForm):
        for key in form.model_fields:
            assert f"`{key}`" in PAGE or f"{key}: " in PAGE


def test_the_limits_are_stated():
    stated = section(PAGE, "Limits")
    for limit in (limits.VALUES, limits.DEPTH, limits.MAP_SIDE, limits.AREA, limits.TURNS):
        assert f" {limit:,} " in stated

import json
import re
from pathlib import Path
from string import Template

import pytest
import yaml

from pbem.model.faults import RefusedError
from tests.rules.harness import play, scenario_of

HERE = Path(__file__).parent
RULEBOOK = (HERE.parents[1] / "docs/panzerblitz.md").read_text("utf-8")
CASES = [
    case
    for file in sorted(HERE.glob("cases/*.yaml"))
    for case in yaml.load(file.read_text("utf-8"), yaml.BaseLoader)
]


def plays_of(case):
    header, *rows = case.get("table", [[], []])
    for row in rows:
        text = Template(json.dumps(case)).substitute(dict(zip(header, row, strict=True)))
        yield pytest.param(json.loads(text), id=" ".join([case["case"], *row]))


@pytest.mark.parametrize("case", [play for case in CASES for play in plays_of(case)])
def test_case(case):
    if "barred" in case.get("expect", {}).get("pays", {}).values():
        case["refused"] = "cannot"
    if "refused" in case:
        with pytest.raises(RefusedError, match=re.escape(case["refused"])):
            play(case)
        return
    observed = play(case)
    found = {
        what: {name: getattr(observed, what)(name) for name in wanted}
        for what, wanted in case["expect"].items()
    }
    assert found == case["expect"], case["says"]


def test_cases_are_numbered_once():
    numbers = [case["case"] for case in CASES]
    assert len(numbers) == len(set(numbers))


def test_the_rulebook_prints_the_combat_table_that_is_played():
    for roll, row in scenario_of({}).setting.tables["combat"].items():
        assert f"| {roll} | {' | '.join(row.values())} |" in RULEBOOK


def test_every_rule_in_the_rulebook_has_a_case():
    rules = set(re.findall(r"^\*\*(\d+\.\d+)", RULEBOOK, re.MULTILINE))
    assert rules == {case["case"].rstrip("abcdefghijklmnopqrstuvwxyz") for case in CASES}

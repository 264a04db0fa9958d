import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from pbem.files import shipped
from pbem.files.schemas import schemas
from tests.files.pages import DOCS, blocks, page, pairs, scenario_examples
from tests.files.samples import ORDERS, SCENARIO

SCHEMAS = schemas()


def complaints(name, text):
    validator = Draft202012Validator(json.loads(SCHEMAS[name]))
    data = json.loads(json.dumps(yaml.safe_load(text)))  # an editor's keys are all text
    return [error.message for error in validator.iter_errors(data)]


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_published_schema_is_current(name):
    Draft202012Validator.check_schema(json.loads(SCHEMAS[name]))
    published = (DOCS / "schemas" / f"{name}.json").read_text()
    assert published == SCHEMAS[name], f"pbem scenario schema {name} > docs/schemas/{name}.json"


def test_real_files_pass():
    orders = page("orders.md")
    files = {
        "scenario": [SCENARIO, *scenario_examples().values()],
        "map": [],
        "orders": [ORDERS, blocks(orders, "orders")[0], "units:\n  pz1:\n"],
    }
    files["orders"] += [f"pz1: {form}" for pair in pairs(orders) for form in pair]
    for name, folder in (("scenario", shipped.SCENARIOS), ("map", shipped.MAPS)):
        files[name] += [shipped.read(folder, found) for found in shipped.names(folder)]
    assert [
        c for name, texts in files.items() for text in texts for c in complaints(name, text)
    ] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("orders", ORDERS.replace("fire: hold", "fire: often")),
        ("orders", ORDERS.replace("ambush", "ambsuh")),
        ("orders", ORDERS.replace("within: 4", "within: near")),
        ("scenario", SCENARIO.replace("turns", "truns")),
        ("scenario", SCENARIO.replace("at: C2", "at: 22")),
    ],
)
def test_mistakes_are_marked(name, text):
    assert complaints(name, text)

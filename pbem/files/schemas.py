"""JSON Schemas, with which an editor completes and checks scenarios and orders.

The readers take more than these do: any letter case, and spaces or hyphens for underscores.
"""

import json
from collections.abc import Iterable
from typing import Any

from pbem.files import limits, shipped, vocabulary
from pbem.files.orders.clauses import MOST, MOST_COUNT
from pbem.files.scenario.forms import ScenarioForm
from pbem.files.scenario.maps import MapForm
from pbem.files.scenario.rule_data import RuleData
from pbem.files.vocabulary import CONDITIONS, POSTURES, STEPS
from pbem.model.counters import UnitClass
from pbem.model.orders import Aim, Fire, OnContact, Verb

type Schema = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TEXT: Schema = {"type": "string"}
_FLAG: Schema = {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no"]}]}
_HEX: Schema = {"type": "string", "pattern": "^[A-Za-z]{1,2}[0-9]{1,3}$"}
_CONTACT: Schema = {"type": "string", "pattern": "^[Cc]ontact[- ]?[0-9]+$"}


def schemas() -> dict[str, str]:
    """The text of each, by name: `scenario`, `map` and `orders`."""
    found = {"scenario": _scenario(), "map": MapForm.model_json_schema(), "orders": _orders()}
    return {
        name: json.dumps({"$schema": _DIALECT, **schema, "title": f"pbem {name}"}, indent=1) + "\n"
        for name, schema in found.items()
    }


def _scenario() -> Schema:
    schema = ScenarioForm.model_json_schema()
    rule_sets = shipped.names(shipped.RULES)
    counters = [RuleData.of(rules).counters for rules in rule_sets]
    types = {type for nations in counters for own in nations.values() for type in own}
    forms = schema["$defs"]
    schema["properties"]["rules"]["enum"] = rule_sets
    # As examples, which editors offer but do not insist on: a scenario may add its own types.
    forms["UnitForm"]["properties"]["type"]["examples"] = sorted(types)
    forms["SideForm"]["properties"]["nation"]["examples"] = sorted(set().union(*counters))
    return _with_yes_and_no(schema)


def _with_yes_and_no(schema: Schema) -> Schema:
    """Editors read YAML 1.2, in which those are words and not truth values."""
    if schema.get("type") == "boolean":
        return {key: value for key, value in schema.items() if key != "type"} | _FLAG
    return {
        key: _with_yes_and_no(value) if isinstance(value, dict) else value
        for key, value in schema.items()
    }


def _orders() -> Schema:
    steps = {verb: _step(verb) | {"description": meaning} for verb, (_, meaning) in STEPS.items()}
    postures = {name: _posture(name) | {"description": POSTURES[name][1]} for name in POSTURES}
    listed = {"type": "array", "items": _named("order"), "maxItems": limits.STEPS}
    extras = {
        "entrench": steps[Verb.DIG_IN],
        "count": _number(1, MOST_COUNT) | {"description": "Fire increments to keep it up for."},
        "steps": listed | {"description": "What it does, in order."},
    }
    line = _TEXT | {"examples": sorted(vocabulary.BARE), "description": "One plain line."}
    headers = {
        "game": _TEXT,
        "side": _TEXT,
        "turn": _number(0, limits.TURNS),
        "revision": {"type": "integer", "minimum": 1},
        "ready": _FLAG | {"description": "False stores the orders without releasing the turn."},
        "defaults": _any(_object(postures), _TEXT) | {"description": "Postures for every unit."},
        "units": {"type": ["object", "null"], "additionalProperties": _named("unit")},
    }
    definitions = {
        "unit": _any(_named("order"), {"type": "null"}),
        "order": _any(_object({**steps, **extras, **postures}), line, listed),
        "trigger": _any(_trigger(), _TEXT),
    }
    return _object(headers) | {"additionalProperties": _named("unit"), "$defs": definitions}


def _step(verb: Verb) -> Schema:
    if verb in vocabulary.BARE:
        return {"enum": [True, "yes", None]}
    if verb in vocabulary.COUNTED:
        return _number(1, MOST.get(verb, MOST_COUNT))
    if verb in vocabulary.WITH_UNIT:
        return _TEXT
    if verb is Verb.MOVE:
        return _one_or_more(_HEX, _TEXT)
    aim = _any(_HEX, _CONTACT) if verb in vocabulary.WITH_CONTACT else _HEX
    if verb not in vocabulary.REPEATED:
        return aim
    counted = _object({"hex": _HEX, "contact": _CONTACT, "count": _number(1, MOST_COUNT)})
    return _any(aim, counted)


def _posture(name: str) -> Schema:
    return {
        "fire": _choice(Fire),
        "on_contact": _choice(OnContact),
        "contest": _any(_number(1, MOST_COUNT), _choice(["hold"])),
        "targets": _one_or_more(_any(_choice(UnitClass), _HEX, _CONTACT), _TEXT),
        "max_range": _any(_number(0, MOST_COUNT), _choice(["any"])),
        "aim": _choice(Aim),
        "opportunity": _FLAG,
        "combine": _one_or_more(_TEXT, _TEXT),
        "when": _one_or_more(_named("trigger"), _named("trigger")),
    }[name]


def _trigger() -> Schema:
    values = {
        "contact": _choice([*UnitClass, "any", "yes", True]),
        "within": _number(1, MOST_COUNT),
        "attacked": _choice([True, "yes"]),
        "hits": {"type": "number", "minimum": 0.5, "maximum": 3.5, "multipleOf": 0.5},
        "enemy_in": _HEX,
    }
    parts = {name: values[name] | {"description": CONDITIONS[name][1]} for name in CONDITIONS}
    return _object(parts | {"then": _named("order")}) | {"required": ["then"], "minProperties": 2}


def _object(properties: dict[Any, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _one_or_more(item: Schema, alone: Schema) -> Schema:
    return _any({"type": "array", "items": item, "maxItems": limits.LIST}, alone)


def _number(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _choice(values: Iterable[object]) -> Schema:
    return {"enum": list(values)}


def _any(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _named(definition: str) -> Schema:
    return {"$ref": f"#/$defs/{definition}"}

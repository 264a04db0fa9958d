"""The steps and postures that the planner offers, in the order language's own words."""

from dataclasses import replace
from functools import cache
from typing import Any

from pbem.board.hexes import label
from pbem.files import vocabulary
from pbem.files.orders.writing import write_postures
from pbem.model.orders import UNCHANGED, UNLIMITED, Aim, Fire, OnContact, Postures, Verb
from pbem.model.wording import spoken
from pbem.report.viewer.pages import Json
from pbem.rules.ruleset import RuleSet

_LABELS = {Verb.MOVE: "", Verb.DEPLOY: "", Verb.STOP: "", Verb.POSTURE: "Change posture"}
"""Of buttons, where not the verb itself. What is done on the map gets none."""
_WANDERING = frozenset({Verb.FOLLOW, Verb.TAKE_COVER})
"""Where these leave a unit is not drawn."""
_WAITING = frozenset({Verb.WAIT, Verb.WAIT_UNTIL, Verb.WAIT_FOR, Verb.POSTURE, Verb.DEPLOY})
_LAST = (Verb.WAIT, Verb.WAIT_UNTIL, Verb.WAIT_FOR, Verb.FOLLOW, Verb.SHOOT, Verb.POSTURE)

_POSTURES: dict[str, tuple[str, dict[Any, str]]] = {
    "fire": (
        "Fire",
        {
            Fire.FREE: "Freely",
            Fire.STOPPED: "When stopped",
            Fire.RETURN: "If fired on",
            Fire.HOLD: "Hold fire",
        },
    ),
    "on_contact": ("On contact", {choice: choice.capitalize() for choice in OnContact}),
    "max_range": (
        "Longest range",
        {UNLIMITED: "Any"} | {n: str(n) for n in (*range(1, 11), 12, 16, 20)},
    ),
    "aim": ("Aim at", {Aim.UNIT: "One unit", Aim.HEX: "The whole hex"}),
    "contest": (
        "Contest a hex for",
        {1: "1 round", 2: "2 rounds", 3: "3 rounds", UNLIMITED: "As long as it lasts"},
    ),
    "opportunity": ("Opportunity fire", {True: "Take it", False: "Let it pass"}),
}
_OF_WEAPONS = frozenset({"fire", "max_range", "aim", "targets", "opportunity", "combine"})


@cache
def _words(name: str, value: Any) -> str:
    return write_postures(replace(UNCHANGED, **{name: value}))


def posture_choices(rules: RuleSet) -> list[Json]:
    return [
        {
            "key": name,
            "label": title,
            "options": [{"value": _words(name, v), "label": text} for v, text in options.items()],
        }
        for name, (title, options) in _POSTURES.items()
        if name in rules.postures
    ]


def postures_in_force(rules: RuleSet, postures: Postures, armed: bool) -> Json:
    """Each as the words that would set it, or as a list of them."""
    given: Json = {name: _words(name, getattr(postures, name)) for name in _POSTURES} | {
        "targets": [label(t) if isinstance(t, int) else t for t in postures.targets or ()],
        "combine": list(postures.combine or ()),
        "when": [write_postures(Postures(when=(trigger,))) for trigger in postures.when or ()],
    }
    return {name: given[name] for name in rules.postures if armed or name not in _OF_WEAPONS}


def verb_choices(rules: RuleSet) -> dict[str, Json]:
    verbs = sorted(Verb, key=lambda verb: verb in _LAST)
    return {verb: _verb(verb) for verb in verbs if verb in rules.verbs}


def _verb(verb: Verb) -> Json:
    words = spoken(verb)
    meaning = vocabulary.STEPS.get(verb, ("", "Change a posture from this step on."))[1]
    return {
        "words": words,
        "label": _LABELS.get(verb, words.capitalize()),
        "help": meaning,
        "takes": _takes(verb),
        "repeats": verb in vocabulary.REPEATED,
        "wanders": verb in _WANDERING,
        "afoot": verb not in _WAITING,
    }


def _takes(verb: Verb) -> str:
    if verb in vocabulary.BARE:
        return ""
    if verb in vocabulary.COUNTED:
        return "count"
    if verb in vocabulary.WITH_UNIT:
        return "unit"
    return "posture" if verb is Verb.POSTURE else "hex"


def counts(rules: RuleSet) -> dict[str, list[int]]:
    """The numbers to pick from, for each step that takes one."""
    numbers = [increment.number for increment in rules.increments]
    volleys = sum(increment.fire for increment in rules.increments)
    return {Verb.WAIT: numbers, Verb.WAIT_UNTIL: numbers, Verb.SHOOT: numbers[:volleys]}

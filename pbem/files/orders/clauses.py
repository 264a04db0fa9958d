"""What follows each keyword. Plain lines and YAML are both read by these."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from pbem.board.hexes import Hex
from pbem.files import limits, vocabulary
from pbem.files.orders.words import LINKS, Words, class_in, hex_in, is_number
from pbem.files.text import keyword
from pbem.files.vocabulary import CLAUSE_WORDS, CONDITIONS, NAME, NO, YES
from pbem.model.counters import UnitClass
from pbem.model.orders import UNLIMITED, Aim, Condition, Fire, OnContact, Step, Target, Verb
from pbem.model.units import HITS_TO_DESTROY
from pbem.model.wording import did_you_mean, listed, shown, spoken

MOST = {Verb.WAIT: 160, Verb.WAIT_UNTIL: 16}
MOST_COUNT = 99

_TIMES = {"once": 1, "twice": 2}
_NOTHING = ("none", "any")
_HITS = re.compile(r"(?=.)([0-9])?(\.0|\.5|½)?")
_HINTS = {
    Verb.SHOOT: "Write 'shoot 2'. To choose what it fires at, write 'targets' or 'bombard'.",
    "fire": "To choose what it fires at, write 'targets' or 'bombard'.",
    "on_contact": "For anything else, write 'when contact then take cover' or the like.",
}


def read_step(verb: Verb, words: Words) -> Step:
    words.skip(":")
    if verb is Verb.WAIT_FOR and is_number(words.peek()):
        verb = Verb.WAIT
    if verb in vocabulary.BARE:
        words.skip(*(("the", "road") if verb is Verb.PULL_OFF else ()))
        return Step(verb)
    if verb in vocabulary.COUNTED:
        return Step(verb, count=_count(verb, words))
    if verb in vocabulary.WITH_UNIT:
        return Step(verb, unit=_unit(verb, words))
    if verb is Verb.MOVE:
        words.skip("to", "via", "then")
        return Step(verb, _several(verb, words, _waypoint))
    words.skip("at", "on", "in", "to", "hex")
    contact = words.contact() if verb in vocabulary.WITH_CONTACT else None
    hexes = () if contact else (_hex(verb, words),)
    count = _repeats(verb, words) if verb in vocabulary.REPEATED else None
    return Step(verb, hexes, contact=contact or "", count=count)


def read_posture(name: str, words: Words) -> Any:
    """Any but `when`, whose value holds whole orders."""
    words.skip(":")
    match name:
        case "fire":
            return _choice(name, words, Fire)
        case "on_contact":
            words.skip(",")
            return _choice(name, words, OnContact)
        case "aim":
            words.skip("at", "the")
            return _choice(name, words, Aim)
        case "contest":
            return UNLIMITED if words.skip("hold") else _amount(name, words, 1, "round", "rounds")
        case "max_range":
            return UNLIMITED if words.skip(*_NOTHING) else _amount(name, words, 0, "hex", "hexes")
        case "opportunity":
            return read_flag(name, words)
        case "targets":
            return () if words.skip(*_NOTHING) else _several(name, words, _target)
        case _:
            words.skip("with")
            return () if words.skip("none") else _partners(words)


def read_flag(name: str, words: Words) -> bool:
    """Yes, if it stands alone."""
    if words.peek() in YES | NO and words.keyword_ahead() is None:
        return words.take() in YES
    if words.done or words.peek() in LINKS or words.peek() == ")" or words.keyword_ahead():
        return True
    raise words.mistake(f"'{spoken(name)}' needs yes or no, not {shown(words.peek())}.")


def read_condition(words: Words) -> Condition:
    parts: dict[str, Any] = {}
    while True:
        place = words.place
        words.skip(",", "and", "a", "an", "it", "is", "has", "sees", "seen")
        found = _condition_part(words)
        if not found:
            words.place = place
            break
        if twice := parts.keys() & found.keys() - {"contact"}:
            cause = f"This 'when' gives '{spoken(twice.pop().removeprefix('unit_'))}' twice."
            raise words.mistake(cause, "Write a 'when' for each.")
        parts |= found
    if not parts:
        meant = did_you_mean(keyword(words.peek()), CONDITIONS)
        usual = "Use 'contact tank within 4', 'attacked', 'hits 2' or 'enemy in F7'."
        raise words.wanting("when", "a condition", meant or usual)
    return Condition(**parts)


def _condition_part(words: Words) -> dict[str, Any]:
    if kind := class_in(words.peek()):
        words.take()
        return {"contact": True, "unit_class": kind}
    if words.peek(1) in ("hit", "hits") and _HITS.fullmatch(words.peek()):
        hits = _hits(words)
        words.take()
        return {"hits": hits}
    name = words.phrase((*CONDITIONS, "enemy", "enemy_at"))
    if name in ("within", "hits", "enemy_in", "enemy_at"):
        words.skip(":")
    match name:
        case "contact" | "enemy":
            words.skip("any", "with")
            return {"contact": True}
        case "within":
            return {"contact": True, "within": _amount(name, words, 1, "hex", "hexes")}
        case "attacked":
            return {"attacked": True}
        case "hits":
            return {"hits": _hits(words)}
        case "enemy_in" | "enemy_at":
            return {"enemy_in": _hex("enemy_in", words)}
    return {}


def _hits(words: Words) -> float:
    found = _HITS.fullmatch(words.peek())
    hits = int(found[1] or 0) + (0.5 if found[2] in (".5", "½") else 0) if found else 0
    if not 0 < hits < HITS_TO_DESTROY:
        raise words.wanting("hits", "a number from 0.5 to 3.5")
    words.take()
    return float(hits)


def _several[T](name: str, words: Words, read: Callable[[Words], T | None]) -> tuple[T, ...]:
    found: list[T] = []
    while len(found) <= limits.LIST:
        place = words.place
        if found:
            words.skip(",", "and", "then", "to")
        if (item := read(words)) is None:
            words.place = place
            break
        found.append(item)
    if not found:
        raise words.wanting(
            name, _wanted(name), did_you_mean(words.peek(), UnitClass if name == "targets" else ())
        )
    if len(found) > limits.LIST:
        raise words.mistake(f"This '{name}' is over the limit of {limits.LIST} entries.")
    return tuple(found)


def _wanted(name: str) -> str:
    if name == "targets":
        return f"contacts, hexes or classes ({listed(UnitClass, 'or')})"
    return "a hex or a contact" if name in vocabulary.WITH_CONTACT else "a hex"


def _next_hex(words: Words) -> Hex | None:
    hex = hex_in(words.peek())
    if hex:
        words.take()
    return hex


def _waypoint(words: Words) -> Hex | None:
    words.split_path()
    return _next_hex(words)


def _hex(name: str, words: Words) -> Hex:
    hex = _next_hex(words)
    if hex is None:
        raise words.wanting(name, _wanted(name))
    return hex


def _target(words: Words) -> Target | None:
    if kind := class_in(words.peek()):
        words.take()
        return kind.value
    return _next_hex(words) or words.contact()


def _unit(name: str, words: Words) -> str:
    if not NAME.fullmatch(words.peek()) or keyword(words.peek()) in CLAUSE_WORDS:
        raise words.wanting(name, "a unit's id")
    return words.take()


def _partners(words: Words) -> tuple[str, ...]:
    first = words.place
    _unit("combine", words)
    words.place = first
    return _several("combine", words, lambda words: _partner(words, first))


def _partner(words: Words, first: int) -> str | None:
    # A unit may be called `target`, or `go`. After a comma or `then`, those are keywords.
    linked = words.place > first and words.peek(-1) in LINKS
    place = words.place
    reserved = words.phrase(CLAUSE_WORDS) or (linked and words.keyword_ahead())
    words.place = place
    backwards = linked and words.peek() in tuple(Fire) and words.peek(1) == "fire"
    return None if reserved or backwards or not NAME.fullmatch(words.peek()) else words.take()


def _count(verb: Verb, words: Words) -> int:
    if verb is Verb.SHOOT and words.peek() in _TIMES:
        return _TIMES[words.take()]
    words.skip("increment")
    nouns = ("time", "times") if verb is Verb.SHOOT else ("increment", "increments")
    return _amount(verb, words, 1, *nouns)


def _repeats(verb: Verb, words: Words) -> int | None:
    place = words.place
    words.skip(",")
    named = words.skip("count", ":")
    if words.peek() in _TIMES:
        return _TIMES[words.take()]
    if named or is_number(words.peek()):
        return _amount(verb, words, 1, "time", "times")
    words.place = place
    return None


def _amount(name: str, words: Words, least: int, *nouns: str) -> int:
    most = MOST.get(name, MOST_COUNT) if isinstance(name, Verb) else MOST_COUNT
    if not is_number(words.peek()) or not least <= int(words.peek()) <= most:
        raise words.wanting(name, f"a number from {least} to {most}", _HINTS.get(name, ""))
    number = int(words.take())
    words.skip(*nouns)
    return number


def _choice[E: StrEnum](name: str, words: Words, choices: type[E]) -> E:
    if words.peek() not in tuple(choices):
        raise words.wanting(
            name, listed(choices, "or"), did_you_mean(words.peek(), choices) or _HINTS.get(name, "")
        )
    return choices(words.take())

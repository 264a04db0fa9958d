"""Telling orders from the prose around them. In doubt, a line counts as an order."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from pbem.files.mistakes import MistakeError
from pbem.files.orders.draft import Draft
from pbem.files.orders.plain_form import read_plain
from pbem.files.orders.words import Words, class_in, hex_in, split
from pbem.files.text import keyword
from pbem.files.vocabulary import CARRY_ON, CONDITIONS, CONTACT, KEYWORDS, NO, POSTURES, STEPS, YES
from pbem.model.orders import Aim, Fire, OnContact
from pbem.model.wording import nearest

_ENOUGH = 400
"""Characters of a line by which to judge it."""
_FEW_WORDS = 4
_AMOUNT = re.compile(r"[0-9]{1,2}|[0-9]?(\.5|½)")
_FILLERS = frozenset({"to", "at", "on", "in", "for", "the", "and", "with", "please"})
_CHOICES = frozenset({*Fire, *OnContact, *Aim})
_VERBS = frozenset({*STEPS, *POSTURES, "entrench"}) - {"when"}
_PHRASES = frozenset({*KEYWORDS, *CONDITIONS, *CARRY_ON, "then", "steps"})
_PIECES = frozenset(piece for phrase in _PHRASES for piece in phrase.split("_")) - _FILLERS
_COUNTED = frozenset({"times", "once", "twice", "increment", "increments", "hexes", "rounds"})
_VALUES = _CHOICES | _COUNTED | (YES - {"on"}) | NO | {"any", "none"}
_SPELLINGS = sorted(_VERBS | _CHOICES | {"then", "dig"})
_SIGNATURES = frozenset({"max", "hal"})
"""Names so like our words that their owners could otherwise sign no mail."""
_CLAUSE_END = re.compile(r"[.!?;:,()]| - |\b(?:so|but|and|then)\b", re.IGNORECASE)
_COMMENTS = re.compile(
    r"\b(nice|good|great|clever|brilliant|(un)?lucky|nasty|sneaky|poor|ouch|wow|shame|pity|what a"
    r"|your|why|was(n.t)?|were(n.t)?|did(n.t)?|had|got|lost|took|saw|knew|thought|came|went"
    r"|hurt|lovely|beautiful|neat|congrat\w+|so much for|hate|love|surprised|played|expected"
    r"|killed|worked|that (ambush|assault|overrun|move|fire))\b",
    re.IGNORECASE,
)
"""Praise, and talk of what has happened."""
_WISHES = re.compile(
    r"\b(please|wants?|needs?|should|must|shall|will|ll|let|lets|can|could|would like|now|next"
    r"|instead|if|better|time to|idea|send|put|lay|set|keep|go|head|advance|retreat|withdraw"
    r"|back to)\b",
    re.IGNORECASE,
)


def is_value(word: str) -> bool:
    """Whether it could be what follows a keyword, units' ids apart."""
    return word in _VALUES or _is_place(word) or bool(class_in(word) or _AMOUNT.fullmatch(word))


def reads_as_order(text: str, unit_ids: Collection[str]) -> bool:
    """Whether it is mostly in the order language, misspellings included."""
    words = _words(text)
    if len(words) == 1 and words[0] in _SIGNATURES and words[0] not in unit_ids:
        return False
    meaning = [word for word in words if word not in _FILLERS]
    if not meaning:
        return bool(words) and words[0] != "please"
    known = [word in unit_ids or _is_ours(word, first=n == 0) for n, word in enumerate(meaning)]
    led_by_verb = _phrases(words[:2]) & _VERBS and known[0]
    return known[0] and (2 * sum(known) > len(known) or (bool(led_by_verb) and len(known) <= 2))


def might_go_on(text: str) -> bool:
    """Of the line directly below an order, such as `but be careful and dig in`."""
    words = _words(text)
    tails = (" ".join(words[-length:]) for length in range(1, _FEW_WORDS + 1))
    return "then" in words[:2] or (any(map(_is_order, tails)) and not _is_comment(text, ()))


def might_be_order(text: str, unit_ids: Collection[str]) -> bool:
    """Of a line that stands by itself, and is not in the form of one."""
    words = _words(text)
    only_a_word = len(words) == 1 and is_value(words[0]) and not _is_place(words[0])
    if reads_as_order(text, unit_ids) and not only_a_word:
        return True
    return _speaks_of_orders(words, unit_ids) and not _is_comment(text, unit_ids)


def touches_the_game(text: str, unit_ids: Collection[str]) -> bool:
    """Whether prose names a unit or a hex, so that its writer should hear that it did nothing."""
    return any(word in unit_ids or _is_place(word) for word in _words(text))


def _is_comment(text: str, unit_ids: Collection[str]) -> bool:
    """Such as `Nice ambush at F7!`: it asks for nothing, and no part of it could be an order."""
    if len(text) > _ENOUGH or _WISHES.search(text) or not _COMMENTS.search(text):
        return False
    if _sends_somewhere(_words(text), unit_ids):
        return False
    for clause in _CLAUSE_END.split(text):
        words = _words(clause)
        opening = [word for word in words if word not in unit_ids][:2]
        if opening and {keyword(opening[0]), keyword(" ".join(opening))} & _VERBS:
            return False
        if len(words) > 1 and not _COMMENTS.search(clause) and _speaks_of_orders(words, unit_ids):
            return False
    return True


def _sends_somewhere(words: list[str], unit_ids: Collection[str]) -> bool:
    """As `great move pz1 to D4` may, whatever else it says."""
    before_hex = {word for word, after in pairwise(words) if _is_place(after)}
    if not any(word in unit_ids for word in words):
        return "you" not in words and bool(before_hex & _VERBS)
    return words[0] != "why" and bool(_phrases(words) & _VERBS or before_hex & {"to", "into"})


def _speaks_of_orders(words: list[str], unit_ids: Collection[str]) -> bool:
    """In other words, such as `send pz1 to D4`."""
    units = [word for word in words if word in unit_ids and len(word) > 1]
    others = [word for word in words if word not in unit_ids]
    verb = bool(_phrases(others) & _VERBS)
    hex = any(map(_is_place, others))
    if words and words[0] in unit_ids:
        return verb or hex or len(units) > 1 or (bool(units) and len(words) <= _FEW_WORDS)
    if (verb and hex) or ((verb or hex) and (units or nearest(words[0], unit_ids, 0.75))):
        return True
    return _ends_in_order(words, unit_ids)


def _is_place(word: str) -> bool:
    return bool(hex_in(word.partition("-")[0]) or CONTACT.fullmatch(word))


def _ends_in_order(words: list[str], unit_ids: Collection[str]) -> bool:
    """After a word or two that may be meant for a unit, such as `Left flank: take cover`."""
    if words and any(words[0].removesuffix(verb.split("_")[0]) in unit_ids for verb in _VERBS):
        return len(words[0]) > 1  # the space after its id is missing
    return any(_is_order(" ".join(words[start:])) for start in (1, 2))


def _is_order(text: str) -> bool:
    draft = Draft(0)
    try:
        read_plain(Words([(text, 0)], 0), draft)
    except MistakeError:
        return False
    # `follow up` and `load more` are more often English.
    return any(not step.unit for step in draft.steps) or bool(draft.postures.given())


def _words(text: str) -> list[str]:
    # Neither an address nor a link says anything, whatever its parts look like.
    pieces = (piece for piece in text[:_ENOUGH].split() if not re.search(r"\w@\w|://", piece))
    return [word for word in split(" ".join(pieces)) if word[-1].isalnum()]


def _phrases(words: list[str]) -> set[str]:
    pairs = (f"{a} {b}" for a, b in pairwise(words))
    return {keyword(phrase) for phrase in (*words, *pairs)}


@lru_cache(maxsize=1024)
def _is_ours(word: str, first: bool) -> bool:
    if is_value(word) or word in _PIECES or keyword(word) in _PHRASES:
        return True
    # A first word is held to a closer likeness, or Walt could not sign his name.
    return nearest(keyword(word), _SPELLINGS, 0.8 if first else 0.75) is not None

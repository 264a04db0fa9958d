"""Scraps of English that faults, mail and reports share."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

LOOSELY = 0.6
"""A cutoff for `nearest`, where the word is known to be meant as one of the choices."""
_MOST_SHOWN = 40
_MOST_LISTED = 12
_SOFT_BREAK = re.compile(r"(?m)^(\S.{49,})\n(?=[^\s*•-])(?![0-9]+[.)] )")
"""Where a designer only ran out of line. A list, or a short line, keeps its break."""


def listed(items: Iterable[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


def in_halves(number: float) -> str:
    """As in "1½". Empty for 0."""
    whole, half = divmod(round(2 * number), 2)
    return f"{whole or ''}{'½' * half}"


def unwrapped(prose: str) -> str:
    """A mail is narrower than a scenario file, whose line breaks would leave it ragged."""
    return _SOFT_BREAK.sub(r"\1 ", prose)


def spoken(name: str) -> str:
    """`dig_in` as "dig in"."""
    return name.replace("_", " ")


def shown(text: object) -> str:
    """Someone's own words, short enough to quote back."""
    words = " ".join(str(text).split())
    return f"'{words[:_MOST_SHOWN]}...'" if len(words) > _MOST_SHOWN else f"'{words}'"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return next(iter(get_close_matches(word[:_MOST_SHOWN], list(choices), 1, cutoff)), None)


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str:
    """Empty if no choice is near."""
    meant = nearest(word, choices, cutoff)
    return f"Did you mean '{meant}'?" if meant else ""


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The likely fix for a word that is not among the choices."""
    known = [str(choice) for choice in choices]
    if question := did_you_mean(word, known):
        return question
    if otherwise or not known:
        return otherwise
    if len(known) > _MOST_LISTED:
        return f"Use one such as {listed(known[:_MOST_LISTED], 'or')}."
    return f"Use {listed(known, 'or')}."

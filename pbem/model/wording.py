"""Scraps of English that faults, mail and reports share."""

from collections.abc import Iterable
from difflib import get_close_matches

LOOSELY = 0.6
"""A cutoff for `nearest`, where the word is known to be meant as one of the choices."""
_MOST_SHOWN = 40
_MOST_LISTED = 12


def listed(items: Iterable[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"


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

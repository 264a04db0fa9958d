"""Saying no."""

from collections.abc import Iterable
from difflib import get_close_matches

from pbem.model.faults import Fault, RefusedError


def refusal(cause: str, fix: str = "", line: int = 0) -> RefusedError:
    return RefusedError([Fault(cause, fix, line)])


def likely(word: str, names: Iterable[str]) -> str:
    """A question that offers the nearest name, or nothing if none is near."""
    near = get_close_matches(word, list(names), 1)
    return f"Did you mean '{near[0]}'?" if near else ""

"""Saying what is wrong, and what was probably meant."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from pbem.files import limits
from pbem.model.faults import Fault, RefusedError

_MOST_SHOWN = 40
_MOST_LISTED = 12


class MistakeError(ValueError):
    """One fault, raised where it is found. Whoever catches it may know the line better."""

    def __init__(self, cause: str, fix: str = "", line: int = 0) -> None:
        super().__init__(f"{cause} {fix}".rstrip())
        self.cause, self.fix, self.line = cause, fix, line


class Faults:
    """Gathers a file's faults, so that its writer can mend them all in one go."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._found: list[Fault] = []

    def add(self, cause: str, fix: str = "", line: int = 0) -> None:
        self.extend([Fault(cause, fix, line)])

    def extend(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            if fault in self._found:
                continue
            if len(self._found) == limits.FAULTS:
                more = Fault("There are more faults.", "Mend these first.")
                raise RefusedError([*self._in_order(), more], self.source)
            self._found.append(fault)

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a mistake made within, and go on after the block."""
        try:
            yield
        except MistakeError as mistake:
            self.add(mistake.cause, mistake.fix, mistake.line or line)

    def refuse(self) -> None:
        """Raise if there are any."""
        if self._found:
            raise RefusedError(self._in_order(), self.source)

    def _in_order(self) -> list[Fault]:
        return sorted(self._found, key=lambda fault: fault.line)


def shown(text: object) -> str:
    """Someone's own words, short enough to quote back."""
    words = " ".join(str(text).split())
    return f"'{words[:_MOST_SHOWN]}...'" if len(words) > _MOST_SHOWN else f"'{words}'"


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return next(iter(get_close_matches(word[:_MOST_SHOWN], list(choices), 1, cutoff)), None)


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The likely fix for a word that is not among the choices."""
    known = [str(choice) for choice in choices]
    if meant := nearest(word, known):
        return f"Did you mean '{meant}'?"
    if otherwise or not known:
        return otherwise
    if len(known) > _MOST_LISTED:
        return f"Use one such as {either(known[:_MOST_LISTED])}."
    return f"Use {either(known)}."

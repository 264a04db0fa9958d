"""Gathering what is wrong with a file, each fault with its line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pbem.files import limits
from pbem.model.faults import Fault, RefusedError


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

"""What is wrong with something that a person wrote."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fault:
    cause: str
    fix: str = ""
    line: int = 0
    """From 1, or 0 where no one line is to blame."""
    unit: str = ""

    def __str__(self) -> str:
        where = f"line {self.line}: " if self.line else ""
        return f"{where}{self.cause} {self.fix}".rstrip()


class RefusedError(Exception):
    """Input that is refused whole. Its text is fit to show to whoever wrote it."""

    def __init__(self, faults: Iterable[Fault], source: str = "") -> None:
        self.faults, self.source = tuple(faults), source
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        return "\n".join(f"{prefix}{fault}" for fault in self.faults)


def refusal(cause: str, fix: str = "", line: int = 0, source: str = "") -> RefusedError:
    """For a single fault."""
    return RefusedError([Fault(cause, fix, line)], source)

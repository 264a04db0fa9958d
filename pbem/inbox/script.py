"""A mail's lines, sorted into commands and prose."""

from dataclasses import dataclass, field

from pbem.inbox.registry import Command, Trait
from pbem.mail import Line
from pbem.model.faults import Fault
from pbem.model.wording import shown

_MOST_HINTS = 5


@dataclass(frozen=True, slots=True)
class Call:
    command: Command
    arguments: tuple[str | None, ...]
    line: int
    text: str

    def has(self, trait: Trait) -> bool:
        return trait in self.command.traits


@dataclass(slots=True)
class Script:
    calls: list[Call] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    """Lines that were surely meant as commands."""
    hints: list[str] = field(default_factory=list)
    """On lines that may have been."""
    doubts: list[Fault] = field(default_factory=list)
    """Lines that did nothing, and without which the orders, or a referee's mail, may be wrong."""
    prose: list[str] = field(default_factory=list)
    """Every other typed line, with a blank in place of the rest, so that line numbers hold."""

    def calls_of(self, name: str) -> list[Call]:
        return [call for call in self.calls if call.command.name == name]

    def hint(self, line: Line, words: str, in_doubt: bool = False) -> None:
        if in_doubt:
            self.doubts.append(Fault(f"{shown(line.text)} did nothing: {words}", "", line.number))
        elif len(self.hints) < _MOST_HINTS:
            self.hints.append(f"Line {line.number}, {shown(line.text)}, did nothing: {words}")

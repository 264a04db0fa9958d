"""The commands among a mail's lines. Each is a whole line, typed above any quoted text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pbem.files.mistakes import nearest, shown
from pbem.files.text import plain, tidy
from pbem.game.keys import KEY_LINE
from pbem.inbox.commands import Command, Role, commands_of
from pbem.inbox.commands.registry import Trait
from pbem.mail import Line
from pbem.mail import Role as Voice
from pbem.model.faults import Fault

MOST_COMMANDS = 200
_LONGEST_LINE = 5000
_LONGEST_SLIP = 100
_LAST_SLIP = 1000
_MOST_HINTS = 5
_NAME = re.compile(r"[a-z]+(?=$|[ :,])", re.IGNORECASE)
_ORDER = re.compile(r"[\w-]+ ?:|[\w-]*\d\w* ")  # which must never be passed on as part of a message
_SENTENCE_END = (".", "!", "?", '"', ")")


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
    prose: list[str] = field(default_factory=list)
    """Every other typed line, with a blank in place of the rest, so that line numbers hold."""

    def hint(self, line: Line, words: str) -> None:
        if len(self.hints) < _MOST_HINTS:
            self.hints.append(f"Line {line.number}, {shown(line.text)}, did nothing: {words}")


def read_script(lines: Sequence[Line], role: Role) -> Script:
    return _Reader(role).read(lines)


class _Reader:
    def __init__(self, role: Role) -> None:
        self._role, self._script = role, Script()
        self._mine, self._theirs = commands_of(role), commands_of(~role)
        self._has_orders = False

    def read(self, lines: Sequence[Line]) -> Script:
        script = self._script
        script.prose = [""] * len(lines)
        typed = [
            line for line in lines if line.role is Voice.TYPED and not KEY_LINE.match(line.text)
        ]
        self._has_orders = any(_ORDER.match(line.text.strip()) for line in typed)
        above = ""
        for line in self._joined(typed):
            is_prose = len(line.text) > _LONGEST_LINE or not self._take(line, above)
            if is_prose:
                script.prose[line.number - 1] = line.text
            above = line.text if is_prose else ""
        if len(script.calls) > MOST_COMMANDS:
            script.calls = []
            script.faults = [Fault(f"A mail can hold up to {MOST_COMMANDS} commands.")]
        return script

    def _joined(self, lines: list[Line]) -> list[Line]:
        """Put back together a command that a mail program wrapped."""
        joined: list[Line] = []
        for line in lines:
            if joined and not line.below_quote and self._goes_on(joined[-1].text, line):
                joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {line.text.strip()}")
            else:
                joined.append(line)
        return joined

    def _goes_on(self, above: str, line: Line) -> bool:
        command = self._mine.get(_name(_words(above[:_LONGEST_SLIP])))
        text = _words(line.text)
        if command is None or not text or len(above) + len(text) > 2 * _LONGEST_LINE:
            return False
        if command.name == "new":
            return "=" in text and " " not in text.partition("=")[0].strip()
        if not (Trait.RELAYS in command.traits and line.may_continue) or _ORDER.match(text):
            return False
        starts_anew = above.endswith(_SENTENCE_END) or _name(text) in ("say", "ask")
        return not (starts_anew and _call(line, self._mine))

    def _take(self, line: Line, above: str) -> bool:
        """Whether the line is dealt with. `above` is the line before it, if that was prose."""
        script = self._script
        call = _call(line, self._mine)
        wrapped = line.may_continue and above and not above.endswith(_SENTENCE_END)
        if call and wrapped and not _ORDER.match(above.strip()):
            script.hint(line, "it may be the end of the sentence above. Leave a blank line first.")
            return False
        if call and line.below_quote:
            script.hint(line, "commands count only above the quoted text.")
        elif call:
            script.calls.append(call)
        elif line.below_quote or len(line.text) > _LONGEST_SLIP or line.number > _LAST_SLIP:
            return False
        elif _call(line, self._theirs) and _name(_words(line.text)) not in self._mine:
            return self._take_foreign(line)
        else:
            return self._take_slip(line)
        return True

    def _take_foreign(self, line: Line) -> bool:
        if self._role is Role.PLAYER and self._has_orders and _name(_words(line.text)) == "move":
            return False  # `move D4 H6` may be a step, so it is for the order reader to judge
        whose = "the referee" if self._role is Role.PLAYER else "a player"
        self._script.hint(line, f"only {whose} can give that command.")
        return True

    def _take_slip(self, line: Line) -> bool:
        text = _words(line.text)
        name = _name(text)
        if command := self._mine.get(name):
            spare = len(text.split()) - len(command.usage.split())
            is_sentence = spare > 2 or (spare > 0 and text.endswith((*_SENTENCE_END, ",")))
            if is_sentence or not command.pattern.pattern or text[len(name) :].startswith(":"):
                return False
            if spare > 0 and command.pattern.fullmatch(""):  # "ready when you are"
                return False
            cause = f"{shown(text)} is not in the form '{command.usage}'."
            fix = f"For example: {command.example}"
            self._script.faults.append(Fault(cause, fix, line.number))
            return True
        meant = nearest(name, self._mine, 0.74) if name else None
        call = _call(replace(line, text=meant + text[len(name) :]), self._mine) if meant else None
        if call is None or text[len(name) :].startswith(":"):
            return False
        if " " in text and not call.has(Trait.RELAYS):
            fault = Fault(
                f"{shown(name)} is not a command.", f"Did you mean '{meant}'?", line.number
            )
            self._script.faults.append(fault)
            return True
        self._script.hint(line, f"did you mean '{meant}'?")  # or it is a name, such as Drew
        return False


def _words(text: str) -> str:
    return " ".join(tidy(text).split())


def _name(text: str) -> str:
    found = _NAME.match(plain(text).rstrip(".!"))
    return found[0].lower() if found else ""


def _call(line: Line, commands: dict[str, Command]) -> Call | None:
    text = re.sub(r"(?i)^I (?=accept|decline|resign)", "", _words(line.text))
    name = _name(text)
    if (command := commands.get(name)) is None:
        return None
    if Trait.RELAYS not in command.traits:
        text = plain(text).rstrip(".!")
    found = command.pattern.fullmatch(text[len(name) :])
    return Call(command, found.groups(), line.number, text) if found else None

"""Finding the commands in a mail. Each is a whole line, typed above any quoted text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from pbem.files.orders.body import is_order, looks_like_order
from pbem.files.text import plain, tidy
from pbem.game.keys import KEY_LINE
from pbem.inbox.commands import commands_of
from pbem.inbox.registry import Command, Role, Trait
from pbem.inbox.script import Call, Script
from pbem.mail import Line, Voice
from pbem.model.faults import Fault
from pbem.model.wording import nearest, shown

MOST_COMMANDS = 200
_LONGEST_LINE = 5000
_LONGEST_SLIP = 100
_LAST_SLIP = 1000
_NAME = re.compile(r"[a-z]+(?=$|[ :,])", re.IGNORECASE)
_ORDER = re.compile(r"[\w-]+ ?:|[\w-]*\d\w* ")
_NOT_FOR_OTHERS = re.compile(rf"{_ORDER.pattern}|#|not ready\W*$", re.IGNORECASE)
_FULL_LINE = 50
_LABEL = re.compile(r"(?<= )([\w-]+) ?:")
_COURTESY = re.compile(r"[,.!]? (?:please|thanks|thank you)$", re.IGNORECASE)
_SENTENCE_END = (".", "!", "?", '"', ")")


def read_script(lines: Sequence[Line], role: Role, unit_ids: Collection[str] = ()) -> Script:
    """`unit_ids` are a player's own, so that no order of his is taken for part of a message."""
    return _Reader(role, unit_ids).read(lines)


class _Reader:
    def __init__(self, role: Role, unit_ids: Collection[str]) -> None:
        self._role, self._script, self._ids = role, Script(), unit_ids
        self._mine, self._theirs = commands_of(role), commands_of(~role)
        self._has_orders = False

    def read(self, lines: Sequence[Line]) -> Script:
        script = self._script
        script.prose = [""] * len(lines)
        typed = [
            line for line in lines if line.voice is Voice.TYPED and not KEY_LINE.match(line.text)
        ]
        self._has_orders = any(_ORDER.match(line.text.strip()) for line in typed)
        above = ""
        for line in self._joined(typed):
            is_prose = len(line.text) > _LONGEST_LINE or not self._take(line, above)
            if is_prose:
                script.prose[line.number - 1] = line.text
            above = line.text if is_prose or self._relays(line.text) else ""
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
        if not (Trait.RELAYS in command.traits and line.may_continue):
            return False
        if call := _call(line, self._mine):  # a word such as `ready` may well end a sentence
            is_word = not any(call.arguments) and call.command.name != "clear"
            return is_word and not above.endswith(_SENTENCE_END)
        return not (_NOT_FOR_OTHERS.match(text) or looks_like_order(text, self._ids))

    def _relays(self, text: str) -> bool:
        command = self._mine.get(_name(_words(text[:_LONGEST_SLIP])))
        return command is not None and Trait.RELAYS in command.traits

    def _has_swallowed_an_order(self, call: Call) -> bool:
        """A mail program may join a long line that ends in a space to the next."""
        labels = _LABEL.finditer(call.text, _FULL_LINE) if call.command.name == "say" else ()
        starts = [label.start() for label in labels if label[1].lower() in self._ids]
        return bool(starts) and is_order(call.text[starts[-1] :], self._ids)

    def _take(self, line: Line, above: str) -> bool:
        """Whether the line is dealt with. `above` is the line before it, if that was free text."""
        if call := _call(line, self._mine):
            self._take_call(call, line, above)
            return True
        if line.below_quote or len(line.text) > _LONGEST_SLIP or line.number > _LAST_SLIP:
            return False
        if _call(line, self._theirs) and _name(_words(line.text)) not in self._mine:
            return self._take_foreign(line)
        return self._take_slip(line)

    def _take_call(self, call: Call, line: Line, above: str) -> None:
        script, clears = self._script, call.command.name == "clear"
        wrapped = line.may_continue and above and not above.endswith(_SENTENCE_END)
        another_message = call.has(Trait.RELAYS) and self._relays(above)
        if line.below_quote:
            script.hint(line, "commands count only above the quoted text.", clears)
        elif wrapped and not another_message and not self._is_order(above):
            why = "it may be the end of the sentence above. Leave a blank line first."
            script.hint(line, why, clears or self._role is Role.REFEREE)
        elif self._has_swallowed_an_order(call):
            why = "it ends in an order, so it was not passed on. Leave a blank line between them."
            script.hint(line, why, in_doubt=True)
        else:
            script.calls.append(call)

    def _is_order(self, text: str) -> bool:
        return not self._relays(text) and bool(_ORDER.match(text.strip()))

    def _take_foreign(self, line: Line) -> bool:
        if self._role is Role.REFEREE:
            self._script.hint(line, "only a player can give that command.")
            return True
        why = "only the referee can give that command."
        moves = _name(_words(line.text)) == "move"
        if moves and self._has_orders:
            return False  # `move D4 H6` may be a step, so it is for the order reader to judge
        self._script.hint(
            line, f"{why} Write an order as 'UNIT: move D4'." if moves else why, moves
        )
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
        # It may be a name, such as Drew or Clare, unless all the orders come after it.
        heads_orders = self._has_orders and not any(map(self._is_order, self._script.prose))
        self._script.hint(line, f"did you mean '{meant}'?", meant == "clear" and heads_orders)
        return False


def _words(text: str) -> str:
    return " ".join(tidy(text).split())


def _name(text: str) -> str:
    found = _NAME.match(plain(text).rstrip(".!"))
    return found[0].lower() if found else ""


def _call(line: Line, commands: dict[str, Command]) -> Call | None:
    text = re.sub(r"(?i)^I (?=accept|decline|resign)", "", _words(line.text))
    text = re.sub(r"(?i)^roll[ -]back\b", "rollback", text)
    name = _name(text)
    if (command := commands.get(name)) is None:
        return None
    if Trait.RELAYS not in command.traits:
        text = _COURTESY.sub("", plain(text).rstrip(".!"))
    found = command.pattern.fullmatch(text[len(name) :])
    return Call(command, found.groups(), line.number, text) if found else None

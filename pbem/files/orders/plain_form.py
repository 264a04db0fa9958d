"""The plain form of an order: `move D4 H6, then dig in, fire hold`."""

from typing import Any

from pbem.files.mistakes import MistakeError
from pbem.files.orders.clauses import read_condition, read_posture, read_step
from pbem.files.orders.draft import Draft
from pbem.files.orders.words import LINKS, Words, hex_in
from pbem.files.text import keyword
from pbem.files.vocabulary import CARRY_ON, KEYWORDS, POSTURES, STEPS, example_of
from pbem.model.orders import Fire, Trigger, Verb
from pbem.model.wording import nearest, shown, spoken

_HINTS = {
    "hold": "Write 'stop' to stay put, or 'fire hold' to hold fire.",
    "halt": "Write 'stop', or 'on contact halt'.",
    "stay": "Write 'stop'.",
    "attack": "Write 'targets', 'bombard', 'assault' or 'overrun'.",
    "withdraw": "Write 'move' and a hex, or 'on contact withdraw'.",
    "retreat": "Write 'move' and a hex, or 'on contact withdraw'.",
    "via": "List the hexes in order: 'move C3 D4'.",
    "turn": "Waits are counted in increments, 16 to a turn.",
    "turns": "Waits are counted in increments, 16 to a turn.",
    "or": "Write a 'when' for each condition.",
    "{": "Put the whole order in braces, or none of it.",
    "}": "Put the whole order in braces, or none of it.",
    "(": "Put a remark after '#' instead.",
}


def read_plain(words: Words, draft: Draft) -> None:
    _Sentence(words, draft).read()
    if not words.done:
        raise words.mistake("This ')' closes nothing.")


def read_triggers(words: Words, draft: Draft) -> tuple[Trigger, ...]:
    """What follows `when`: one trigger, or `none`."""
    return _Sentence(words, draft).triggers()


def unknown_word(words: Words, after: str = "") -> MistakeError:
    """For a word that neither starts a step or posture nor belongs to the one before."""
    word = words.peek()
    if ":" in (word, words.peek(1)):
        fix = "Give each unit a line of its own."
    elif word in _HINTS:
        fix = _HINTS[word]
    elif hex_in(word) and after != Verb.MOVE:
        fix = f"To go there, write 'move {word.upper()}' as a step of its own."
    elif meant := _meant(words):
        fix = f"Did you mean '{spoken(meant)}'?"
    else:
        fix = f"Write, for example, '{example_of(after or Verb.MOVE)}'."
    cause = f"does not belong after '{spoken(after)}'" if after else "is not a step or a posture"
    return words.mistake(f"{shown(word)} {cause}.", fix)


def _meant(words: Words) -> str | None:
    known = [*STEPS, *POSTURES, "then"]
    pair = keyword(f"{words.peek()} {words.peek(1)}")
    return nearest(pair, known, 0.8) or nearest(keyword(words.peek()), known, 0.65)


class _Sentence:
    def __init__(self, words: Words, draft: Draft) -> None:
        self._words, self._draft = words, draft
        self._last = ""
        self._in_sequence = False
        self._after_open_trigger = False

    def read(self, open_trigger: bool = False) -> None:
        """Up to the end or a `)`. A trigger with no brackets also ends at `;` or `when`."""
        words = self._words
        while True:
            place = words.place
            links = words.skip(*LINKS)
            if words.done or words.peek() == ")":
                if "then" in links:
                    raise words.mistake("Nothing follows 'then'.", "Was the line cut short?")
                return
            if open_trigger and (";" in links or words.keyword_ahead() == "when"):
                words.place = place
                return
            self._in_sequence = "then" in links or (links == {"and"} and self._in_sequence)
            self._clause(links)

    def _clause(self, links: set[str]) -> None:
        words, line = self._words, self._words.line
        if words.phrase(CARRY_ON):
            return
        name, value = self._keyword(links)
        if self._after_open_trigger and (self._in_sequence or name not in POSTURES):
            cause = "It is not clear whether this step belongs to the 'when' before it."
            fix = "Put the unit's own steps first, and commas between those of the 'when'."
            raise MistakeError(cause, fix, line)
        self._last = name
        if name not in POSTURES:
            self._draft.add_step(read_step(Verb(name), words), line)
            return
        value = value or (self.triggers() if name == "when" else read_posture(name, words))
        if self._in_sequence:
            self._draft.change_posture(name, value, line, same_step="then" not in links)
        else:
            self._draft.set_posture(name, value, line)

    def _keyword(self, links: set[str]) -> tuple[str, Any]:
        """With its value, if that came first, as in `hold fire`."""
        words = self._words
        if words.peek() in tuple(Fire) and words.peek(1) == "fire":
            value = Fire(words.take())
            return words.take(), value
        if phrase := words.phrase(KEYWORDS):
            return KEYWORDS[phrase], None
        raise unknown_word(words, "" if links else self._last)

    def triggers(self) -> tuple[Trigger, ...]:
        words = self._words
        words.skip(":")
        if words.skip("none"):
            return ()
        inner = self._draft.inner(words.line)
        condition = read_condition(words)
        words.skip(",", ":", "then")
        start, bracketed = words.place, words.peek() == "("
        words.place += bracketed
        _Sentence(words, inner).read(open_trigger=not bracketed)
        if words.place == start:
            raise words.wanting("when", "something to do after its condition")
        if bracketed and words.take() != ")":
            raise words.mistake("A '(' is not closed.")
        self._after_open_trigger |= not bracketed
        order = inner.order()
        return (Trigger(condition, order.steps, order.postures),)

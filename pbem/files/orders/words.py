"""An order as a row of words, read from left to right."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from pbem.board.hexes import Hex, column_row, parse_hex
from pbem.files import limits
from pbem.files.mistakes import MistakeError
from pbem.files.text import folded, keyword
from pbem.files.vocabulary import CONTACT, KEYWORDS, example_of
from pbem.model.counters import UnitClass
from pbem.model.wording import shown, spoken

LINKS = frozenset({",", ";", "then", "and"})

_WORD = re.compile(r"""[0-9]+\.[0-9]+|#?\w+(?:-\w+)*|[-=]{0,3}>|[^\s"'`*|\[\]]""")
_SAME = {".": ";", "!": ";", "-": ",", "&": "and", "+": "and", "=": ":", "\u2192": "then"}
_CLASSES = {name: kind for kind in UnitClass for name in (kind.value, f"{kind}s")}


class Word(NamedTuple):
    text: str
    line: int


def split(text: str) -> list[str]:
    found = _WORD.findall(folded(text))
    return ["then" if word.endswith(">") else _SAME.get(word, word) for word in found]


def hex_in(word: str) -> Hex | None:
    """`pz2` has the form of a hex, but lies beyond any map."""
    hex = parse_hex(word)
    return hex if hex and column_row(hex)[0] < limits.MAP_SIDE else None


def class_in(word: str) -> UnitClass | None:
    return _CLASSES.get(word)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10


class Words:
    def __init__(self, lines: Iterable[tuple[str, int]], line: int) -> None:
        """`line` is blamed if there are no words at all."""
        self._words = [Word(word, number) for text, number in lines for word in split(text)]
        self._last_line = self._words[-1].line if self._words else line
        self.place = 0

    @property
    def done(self) -> bool:
        return self.place >= len(self._words)

    @property
    def line(self) -> int:
        return self._last_line if self.done else self._words[self.place].line

    def peek(self, ahead: int = 0) -> str:
        """Empty at the end."""
        place = self.place + ahead
        return self._words[place].text if place < len(self._words) else ""

    def take(self) -> str:
        word = self.peek()
        self.place += 1
        return word

    def skip(self, *these: str) -> set[str]:
        """Pass over any run of these words, and say which were there."""
        found = set()
        while self.peek() in these:
            found.add(self.take())
        return found

    def phrase(self, among: Collection[str]) -> str | None:
        """Take a phrase such as `dig_in`, however it is spaced or hyphenated."""
        for length in (2, 1):
            phrase = keyword(" ".join(self.peek(n) for n in range(length)))
            if self.peek(length - 1) and phrase in among:
                self.place += length
                return phrase
        return None

    def keyword_ahead(self) -> str | None:
        place = self.place
        phrase = self.phrase(KEYWORDS)
        self.place = place
        return KEYWORDS[phrase] if phrase else None

    def contact(self) -> str | None:
        """`contact-3`, `contact 3`, or `#3` as the map labels it."""
        first, second = self.peek(), self.peek(1)
        for length, text in ((1, first), (2, first + second), (1, first.replace("#", "contact#"))):
            if found := CONTACT.fullmatch(text):
                self.place += length
                return f"contact-{int(found[1])}"
        return None

    def split_path(self) -> None:
        """Make separate words of `D4-E5-F5`, which anywhere but in a move could be a unit's id."""
        parts = self.peek().split("-")
        if len(parts) > 1 and all(map(hex_in, parts)):
            self._words[self.place : self.place + 1] = [Word(part, self.line) for part in parts]

    def mistake(self, cause: str, fix: str = "") -> MistakeError:
        return MistakeError(cause, fix, self.line)

    def wanting(self, name: str, what: str, fix: str = "") -> MistakeError:
        """The step or posture `name` is not followed by what it needs."""
        found = "" if self.done or self.peek() in LINKS else f", not {shown(self.peek())}"
        cause = f"'{spoken(name)}' needs {what}{found}."
        return self.mistake(cause, fix or f"Write, for example, '{example_of(name)}'.")

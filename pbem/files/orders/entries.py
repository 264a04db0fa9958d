"""Cutting lines into entries: one for each header and each unit, with the lines that continue it.

Each entry is then read by itself, as YAML or as plain words. So the two forms can be mixed, a
wrapped line finds its unit, and a fault in one order does not hide those in the next.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from pbem.files import limits
from pbem.files.mistakes import Faults
from pbem.files.orders.prose import is_value, might_be_order, might_go_on, reads_as_order
from pbem.files.orders.words import Words, hex_in, split
from pbem.files.text import indent_of, keyword, plain
from pbem.files.vocabulary import (
    AIMED_AT,
    BARE,
    CARRY_ON,
    CLAUSE_WORDS,
    CONDITIONS,
    COUNTS,
    DEFAULTS,
    HEADERS,
    KEYWORDS,
    NAME,
    UNITS,
)
from pbem.model.orders import Fire
from pbem.model.wording import nearest, shown

_FULL_LINE = 50
"""No mail program wraps a shorter one."""
_COMMENT = re.compile(r"(?:^|(?<=\s))#(?![0-9]+\b).*")
_CONTACT_LABEL = re.compile(r"(?:\bcontact ?)?#(?=[0-9]+\b)", re.IGNORECASE)
_RULE = re.compile(r"[-.=_~*]{3,}|```\w*")
_BULLET = re.compile(r"^(?:[-*\u2022\u00b7] +|[0-9]{1,3}[.)] +)")
_HEAD = re.compile(r"""[*"']*([^:{}\[\]()*"']{1,400})[*"']* ?(?:\([^():]*\) ?)?:\*{0,2}(?!//)""")
_BARE_HEADER = re.compile(
    r"(?:(?:\w+ )?orders(?: for|,)? )?(turn|revision) +([0-9]+)(?: orders)?[.:]?"
    r"|(?:not )?ready[.!]?",
    re.IGNORECASE,
)
_NO_ORDERS = re.compile(r"no (?:new )?orders(?: (?:for )?this turn)?[.!]?", re.IGNORECASE)
_FIRST_WORD = re.compile(r"(\w+(?:-\w+)*)( ?[,;.] ?| [-=>]+ ?|[-=>]+ | ?= ?| )")
_COMPLETE = BARE | {"entrench", "opportunity", "opportunity_fire"}
_OPENERS = {phrase.partition("_")[0] for phrase in (*KEYWORDS, "carry_on")}
_NEEDS_MORE = {*KEYWORDS, *_OPENERS, "with", "to", "within", "hits"} - _COMPLETE
_INNER_KEYS = frozenset({*KEYWORDS, *CONDITIONS, *COUNTS, *AIMED_AT})
_CONDITION_OPEN = re.compile(r"\b(when|if|contact|enemy in)$", re.IGNORECASE)
_KEY_OR_ITEM = re.compile(r"""[-{\[]|["']?[\w-]+( \w+)?["']? ?:""")


@dataclass(slots=True)
class Entry:
    names: list[str]
    """Empty for a whole set of orders in braces."""
    line: int
    indent: int
    rest: str
    """What follows the colon."""
    below: list[tuple[str, int]] = field(default_factory=list)
    doubtful: bool = False
    """In a mail, a heading that may be only prose."""
    broken: bool = False
    """Its fault has been noted, and it only gathers the lines that belong to it."""
    brackets: int = 0
    """Those still open."""

    @property
    def key(self) -> str:
        return keyword(self.names[0]) if len(self.names) == 1 else ""

    @property
    def is_yaml(self) -> bool:
        if self.rest:
            return self.rest[0] in "{[&" or bool(re.fullmatch(r"\*\w+|!.*", self.rest))
        return bool(self.below and _KEY_OR_ITEM.match(self.below[0][0].strip()))

    def add(self, text: str, number: int) -> None:
        self.below.append((text, number))
        self.brackets += _opened(text)


def entries_of(
    lines: Sequence[str], faults: Faults, unit_ids: Collection[str] | None = None
) -> tuple[list[Entry], list[tuple[str, int]]]:
    """With `unit_ids`, the lines are a mail's, and the prose among them is returned apart."""
    cutter = _Cutter(faults, unit_ids)
    read = 0
    for number, line in enumerate(lines, 1):
        text = _CONTACT_LABEL.sub("contact-", _COMMENT.sub("", plain(line))).rstrip()
        if not text or _RULE.fullmatch(text.strip()):
            cutter.above = ""
        elif (read := read + 1) > limits.ORDER_LINES:
            faults.add(f"This is over the limit of {limits.ORDER_LINES:,} lines.", line=number)
            faults.refuse()
        else:
            cutter.take(text, number)
    return [entry for entry in cutter.entries if not entry.broken], cutter.prose


class _Cutter:
    def __init__(self, faults: Faults, unit_ids: Collection[str] | None) -> None:
        self.entries: list[Entry] = []
        self.prose: list[tuple[str, int]] = []
        self.above = ""
        """The line before, or nothing after a blank one."""
        self._faults, self._mail, self._ids = faults, unit_ids is not None, unit_ids or ()
        self._open: Entry | None = None

    def take(self, text: str, number: int) -> None:
        body = _BULLET.sub("", text.strip())
        head = self._head(body, number, indent_of(text))
        if self._open and self._continues(self._open, text, head):
            self._open.add(text, number)
        elif head:
            self._begin(head)
        else:
            self._stray(body, number, indent_of(text))
        self.above = text

    def _begin(self, entry: Entry) -> None:
        entry.brackets = _opened(entry.rest)
        self.entries.append(entry)
        heading = entry.key in HEADERS or (entry.key in UNITS and entry.brackets <= 0)
        self._open = None if heading else entry

    def _head(self, body: str, number: int, indent: int) -> Entry | None:
        if found := _BARE_HEADER.fullmatch(body):
            ready = "no" if body.lower().startswith("not") else "yes"
            return Entry([(found[1] or "ready").lower()], number, indent, found[2] or ready)
        if _NO_ORDERS.fullmatch(body):
            return Entry(["units"], number, indent, "none")
        if found := _HEAD.match(body):
            names = [name.strip() for name in re.split(",|&| and ", found[1].lower())]
            entry = Entry(names, number, indent, body[found.end() :].strip())
            if entry.key in (*HEADERS, *UNITS, *DEFAULTS):
                prose = self._mail and entry.key in ("orders", "all") and entry.rest
                return entry if not prose or reads_as_order(entry.rest, self._ids) else None
            if all(NAME.fullmatch(name) and keyword(name) not in CLAUSE_WORDS for name in names):
                return self._vetted(entry)
        return self._head_without_colon(body, number, indent)

    def _vetted(self, entry: Entry) -> Entry | None:
        """A mail's `PS: good luck` is prose, but an order to a misspelt unit is not."""
        if not self._mail or any(name in self._ids for name in entry.names):
            return entry
        if not entry.rest:
            entry.doubtful = True
            return entry
        likely = (
            entry.rest[0] in "{["
            or reads_as_order(entry.rest, self._ids)
            or _has_digit(entry.names[0])
        )
        return entry if likely or nearest(entry.names[0], self._ids, 0.8) else None

    def _head_without_colon(self, body: str, number: int, indent: int) -> Entry | None:
        found = _FIRST_WORD.match(body)
        if not found or not _starts_order(rest := body[found.end() :].strip()):
            return None
        name = found[1].lower()
        if not NAME.fullmatch(name) or keyword(name) in CLAUSE_WORDS:
            return None
        full = len(self.above) >= _FULL_LINE or self.above.endswith(",")
        if (full or "," in found[2]) and self._above_needs_more():
            return None
        if name not in self._ids and hex_in(name) and found[2].strip() in ("", "-") and self._mail:
            # `t12 move D4`, with a slip for its colon, must not add a waypoint to the line above.
            return None if self._above_needs_more() else Entry([name], number, indent, rest)
        if name not in self._ids and (self._mail or _starts_order(body) or name in CONDITIONS):
            return None if name not in DEFAULTS else Entry([name], number, indent, rest)
        entry = Entry([name], number, indent, rest)
        if not self._open or self._open.is_yaml or not self.above:
            return entry
        # `H6, fire hold` may be the end of the line above, or an order to a unit called h6.
        if (full and "," in found[2]) or (indent > self._open.indent and is_value(name)):
            return self._in_doubt(entry) if self._mail and is_value(name) else None
        return entry

    def _in_doubt(self, entry: Entry) -> Entry:
        cause = f"{shown(entry.names[0])} may be a unit, or may continue the line above."
        self._faults.add(cause, "Put a colon after a unit's id.", entry.line)
        entry.broken = True
        return entry

    def _above_needs_more(self) -> bool:
        last = split(self.above[-_FULL_LINE:])[-2:] if self._open else []
        pair = keyword(" ".join(last))
        if pair in _COMPLETE or pair in CARRY_ON or pair.removesuffix("_fire") in tuple(Fire):
            return False
        return bool({pair, *last[-1:]} & _NEEDS_MORE)

    def _continues(self, entry: Entry, text: str, head: Entry | None) -> bool:
        deeper, item = indent_of(text) > entry.indent, text.lstrip().startswith("- ")
        if entry.brackets > 0:
            one_unit = entry.names and entry.key not in UNITS
            return not (one_unit and head and not deeper and _is_outer(head))
        if head:
            return self._head_continues(entry, head, deeper or item)
        if text.lstrip().startswith(":"):  # its unit's id has been lost
            return False
        ours = reads_as_order(text, self._ids)
        if entry.doubtful and not entry.below:
            return ours
        if not entry.rest and (deeper or item):
            keyed = deeper and _KEY_OR_ITEM.match(text.strip())
            return bool(ours or keyed or self.above or not self._mail)
        if entry.is_yaml or not self.above:
            return deeper and ours and not entry.is_yaml
        unfinished = self.above.endswith((",", " then")) or self._above_needs_more()
        if not deeper and _is_clause_key(text):
            return unfinished
        return deeper or ours or not self._mail or self._above_needs_more() or might_go_on(text)

    def _head_continues(self, entry: Entry, head: Entry, deeper: bool) -> bool:
        """Some lines that look like `name: value` lie within an order."""
        if head.key in (*HEADERS, *UNITS, *DEFAULTS) or head.broken:
            return False
        if entry.rest:
            return not _is_outer(head) and bool(_CONDITION_OPEN.search(self.above))
        if not deeper or (entry.doubtful and not entry.below and head.names[0] in self._ids):
            return False
        if head.indent <= entry.indent:  # an item of a list
            return head.key in KEYWORDS and not _starts_order(head.rest)
        return bool(entry.below) or (bool(head.rest) and not _starts_order(head.rest))

    def _stray(self, body: str, number: int, indent: int) -> None:
        if body.startswith("{") and (not self._mail or ":" in body or body == "{"):
            self._begin(Entry([], number, indent, body))
            return
        cause, fix = self._why_stray(body)
        if not cause:
            self._open = None
            self.prose.append((body, number))
            return
        if not (self._open and self._open.broken and self.above):
            self._faults.add(cause, fix, number)
        self._begin(Entry([""], number, indent, "", broken=True))
        self.entries[-1].brackets = _opened(body)

    def _why_stray(self, body: str) -> tuple[str, str]:
        """Nothing, if it is prose."""
        if _is_clause_key(body):
            fix = "Indent it below its unit, or write one line: 'UNIT: move D4, fire hold'."
            return f"{shown(body)} belongs to no unit. Has it lost its indentation?", fix
        fix = "Write an order as 'UNIT: move D4', or put '#' before a remark."
        if not self._mail:
            return f"{shown(body)} does not start with a unit's id and a colon.", fix
        if might_be_order(body, self._ids):
            return f"{shown(body)} looks like an order, but cannot be read as one.", fix
        return "", ""


def _has_digit(word: str) -> bool:
    return any(letter.isdigit() for letter in word)


def _is_outer(head: Entry) -> bool:
    """Whether it cannot be a piece of a wrapped order, such as `within: 4}]`."""
    return not any(keyword(name) in _INNER_KEYS or is_value(name) for name in head.names)


def _is_clause_key(text: str) -> bool:
    found = _HEAD.match(_BULLET.sub("", text.strip()))
    return bool(found and keyword(found[1]) in CLAUSE_WORDS)


def _starts_order(text: str) -> bool:
    words = Words([(text[:_FULL_LINE], 0)], 0)
    backwards = words.peek() in tuple(Fire) and words.peek(1) == "fire"
    return words.peek() == "{" or words.keyword_ahead() is not None or backwards


def _opened(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")

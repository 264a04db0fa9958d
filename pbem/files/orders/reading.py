"""Reading a set of orders, in YAML, in plain lines, or in both at once."""

from collections.abc import Collection, Sequence
from typing import Any

from pbem.files import limits
from pbem.files.mistakes import Faults, MistakeError
from pbem.files.orders.draft import Draft
from pbem.files.orders.entries import Entry, entries_of
from pbem.files.orders.plain_form import read_plain
from pbem.files.orders.words import Words, is_number
from pbem.files.orders.yaml_form import read_node
from pbem.files.text import folded, keyword, lines_of
from pbem.files.vocabulary import CLAUSE_WORDS, DEFAULTS, HEADERS, NAME, NO, UNITS, YES
from pbem.files.yaml_reader import Node, parse_lines
from pbem.model.faults import refusal
from pbem.model.orders import UNCHANGED, Orders, UnitOrder
from pbem.model.wording import nearest, shown

_NOTHING = ("", "~", "null", '""', "''")


def read_orders(data: bytes | str, source: str) -> Orders:
    sheet = Sheet(lines_of(data, source, limits.ORDER_BYTES), source)
    if sheet.empty:
        fix = "To give no new orders, write 'units: {}'."
        raise refusal("There are no orders in this file.", fix, source=source)
    return sheet.orders


class Sheet:
    """The orders among some lines. Making one raises `RefusedError` if any is faulty."""

    def __init__(
        self, lines: Sequence[str], source: str, unit_ids: Collection[str] | None = None
    ) -> None:
        self._faults = Faults(source)
        self._headers: dict[str, Any] = {}
        self._lines: dict[str, int] = {}
        self._units: dict[str, UnitOrder] = {}
        self._has_heading = self._says_none = False
        self.slots = 0
        """Units that are named and given nothing, as in the template."""
        entries, self.prose = entries_of(lines, self._faults, unit_ids)
        self.empty = not entries
        for entry in entries:
            with self._faults.at(entry.line):
                self._take_entry(entry)
        self._faults.refuse()
        self.orders = Orders(self._units, lines=self._lines, **self._headers)

    @property
    def says_something(self) -> bool:
        """An order, or in so many words that there are none."""
        given = bool(self._units) or "ready" in self._headers or self.orders.defaults != UNCHANGED
        return given or self._says_none or (self._has_heading and not self.slots)

    def _take_entry(self, entry: Entry) -> None:
        if entry.is_yaml:
            self._take(entry.names, self._parsed(entry))
        elif entry.key in (*HEADERS, *UNITS):
            self._take(
                entry.names, Node(None if entry.rest in _NOTHING else entry.rest, entry.line)
            )
        elif entry.below or entry.rest not in _NOTHING:
            draft = Draft(entry.line)
            try:
                read_plain(Words([(entry.rest, entry.line), *entry.below], entry.line), draft)
            except MistakeError as mistake:
                raise _misspelt_header(entry.key) or mistake from None
            self._take_order(entry.names, draft.order())
        elif not entry.doubtful and entry.key not in DEFAULTS:
            self.slots += 1

    def _parsed(self, entry: Entry) -> Node:
        below = {number: text for text, number in entry.below}
        lines = [below.get(n, "") for n in range(entry.line + 1, max(below, default=0) + 1)]
        *lines, last = entry.rest, *lines
        last = last.rstrip(",.;") if entry.rest else last  # as after a closing bracket
        node = parse_lines([*lines, last], self._faults, entry.line)
        node.line = entry.line
        return node

    def _take(self, names: list[str], node: Node) -> None:
        key = keyword(names[0]) if len(names) == 1 else ""
        if key in HEADERS:
            self._take_header(key, node)
        elif key in UNITS or not names:
            self._take_several(key, node)
        elif node.value is None:
            self.slots += 1
        else:
            draft = Draft(node.line)
            try:
                read_node(node, draft)
            except MistakeError as mistake:
                raise _misspelt_header(key) or mistake from None
            self._take_order(names, draft.order())

    def _take_several(self, key: str, node: Node) -> None:
        if node.value is None:
            self._has_heading |= key == "units"
        elif node.value in ({}, []) or folded(str(node.value)).rstrip(".") == "none":
            self._says_none = True
        elif isinstance(node.value, dict):
            for names, inner in node.value.items():
                with self._faults.at(inner.line):
                    self._take([name.strip() for name in names.split(",")], inner)
        else:
            raise MistakeError(
                f"'{key}' needs a line for each unit below it.", "Write 'UNIT: move D4'."
            )

    def _take_header(self, key: str, node: Node) -> None:
        if node.value is None:
            return
        value = _header(key, node.value)
        if self._headers.setdefault(key, value) != value:
            cause = f"'{key}' is given twice, here and on line {self._lines[key]}."
            raise MistakeError(cause, "Keep one.", node.line)
        self._lines.setdefault(key, node.line)

    def _take_order(self, names: list[str], order: UnitOrder) -> None:
        if len(names) == 1 and keyword(names[0]) in DEFAULTS:
            self._take_defaults(order)
            return
        if order.steps is None and nearest(names[0], ["defaults"], 0.85):
            raise MistakeError(f"{shown(names[0])} is not a unit's id.", "Did you mean 'defaults'?")
        for name in names:
            if not NAME.fullmatch(name) or keyword(name) in CLAUSE_WORDS:
                raise MistakeError(f"{shown(name)} is not a unit's id.", "Check the brackets.")
            if name in self._units:
                cause = f"{name} has orders twice, here and on line {self._units[name].line}."
                raise MistakeError(cause, "Put them on one line, with 'then' between the steps.")
            if len(self._units) == limits.UNITS:
                raise MistakeError(f"These orders are over the limit of {limits.UNITS:,} units.")
            self._units[name] = order

    def _take_defaults(self, order: UnitOrder) -> None:
        if order.steps is not None:
            raise MistakeError("'defaults' takes postures only.", "Give steps to each unit.")
        if "defaults" in self._lines:
            cause = f"'defaults' is given twice, here and on line {self._lines['defaults']}."
            raise MistakeError(cause, "Put them on one line.")
        self._headers["defaults"], self._lines["defaults"] = order.postures, order.line


def _header(key: str, written: object) -> str | int | bool:
    text = folded(written).strip("\"'*").rstrip(".,") if isinstance(written, str) else ""
    if key == "ready":
        if text not in YES | NO:
            raise MistakeError("'ready' needs yes or no.")
        return text in YES
    if key in ("turn", "revision"):
        if not is_number(text):
            raise MistakeError(f"'{key}' needs a number.", f"Write, for example, '{key}: 2'.")
        return int(text)
    if not 0 < len(text) <= limits.TITLE or ":" in text:
        raise MistakeError(f"'{key}' needs a name, on a line by itself.")
    return text


def _misspelt_header(key: str) -> MistakeError | None:
    meant = nearest(key, (*HEADERS, "units", "defaults"), 0.75)
    if meant is None or key == meant or key in DEFAULTS or not key.isalpha():
        return None
    return MistakeError(f"{shown(key)} is not a key of an order file.", f"Did you mean '{meant}'?")

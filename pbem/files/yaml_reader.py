"""YAML as a tree of text with line numbers. `forms` turns one into checked values.

No value is converted here, so `no` and `0407` stay as typed. The tree is built from the parser's
events, which lets every limit apply before the work is done.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import dedent

import yaml

from pbem.files import limits
from pbem.files.mistakes import Faults, MistakeError
from pbem.files.text import folded, keyword, lines_of
from pbem.files.yaml_slips import explained, mended
from pbem.model.wording import shown

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOTHING = frozenset({"", "~", "null", "Null", "NULL"})

type Plain = str | list[Plain] | dict[str, Plain] | None


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    """Keys are in lower case."""
    line: int
    """Of its key, if it has one."""
    block: bool = False
    """Text whose lines stand one for one below `line`."""

    def plain(self) -> Plain:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def find(self, *path: str | int) -> "Node":
        """The node at the end of a path, or the last on the way that exists."""
        node = self
        for part in path:
            if isinstance(node.value, list) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
            elif isinstance(node.value, dict) and isinstance(part, str):
                node = node.value.get(part) or _spelt_otherwise(node.value, part) or node
        return node


def _spelt_otherwise(mapping: dict[str, Node], name: str) -> Node | None:
    return next((node for key, node in mapping.items() if keyword(key) == name), None)


def read_yaml(data: bytes | str, source: str) -> Node:
    faults = Faults(source)
    node = parse_lines(lines_of(data, source), faults)
    faults.refuse()
    return node


def parse_lines(lines: Sequence[str], faults: Faults, first_line: int = 1) -> Node:
    """An empty node if the lines cannot be read, in which case `faults` says why."""
    text = dedent("\n".join(mended(line.expandtabs() for line in lines))) + "\n"
    try:
        with faults.at(first_line):
            return _Tree(yaml.parse(text, _LOADER), faults, first_line).document()
    except yaml.MarkedYAMLError as error:
        faults.extend([explained(error, lines, first_line)])
    return Node(None, first_line)


class _Tree:
    def __init__(self, events: Iterator[yaml.Event], faults: Faults, first_line: int) -> None:
        self._events, self._faults, self._first_line = events, faults, first_line
        self._values = 0

    def document(self) -> Node:
        root = Node(None, self._first_line)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1)
                if root.value is None:
                    root = node
                elif node.value is not None:
                    cause = "A second document starts here."
                    raise MistakeError(cause, "Remove the '---' above it.", node.line)
        return root

    def _node(self, event: yaml.Event, depth: int) -> Node:
        line = self._first_line + (event.start_mark.line if event.start_mark else 0)
        self._admit(event, depth, line)
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in _NOTHING
            return Node(None if empty else event.value, line, event.style == "|")
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(list(self._children(depth)), line)
        return Node(self._mapping(self._children(depth)), line)

    def _admit(self, event: yaml.Event, depth: int, line: int) -> None:
        self._values += 1
        if self._values > limits.VALUES:
            raise MistakeError(f"This is over the limit of {limits.VALUES:,} values.", "", line)
        if depth > limits.DEPTH:
            raise MistakeError(f"This is nested over the limit of {limits.DEPTH} deep.", "", line)
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            cause = "YAML's anchors (&), aliases (*) and tags (!) are not read."
            raise MistakeError(cause, "Write the value out, in quotes if it starts so.", line)

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _mapping(self, children: Iterator[Node]) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        for key in children:
            value = next(children)
            value.line = key.line
            if not isinstance(key.value, str):
                self._faults.add("A name is missing here.", "Write 'name: value'.", key.line)
            elif (name := folded(key.value)) in mapping:
                cause = f"{shown(name)} is given twice, here and on line {mapping[name].line}."
                self._faults.add(cause, "Keep one, or check the indentation.", key.line)
            else:
                mapping[name] = value
        return mapping

"""The YAML form of an order: `{move: [D4, H6], fire: hold}`."""

from collections.abc import Iterator
from typing import Any

from pbem.files import vocabulary
from pbem.files.mistakes import MistakeError
from pbem.files.orders.clauses import read_condition, read_flag, read_posture, read_step
from pbem.files.orders.draft import Draft
from pbem.files.orders.plain_form import read_plain, read_triggers, unknown_word
from pbem.files.orders.words import Words, class_in, hex_in, split
from pbem.files.text import keyword
from pbem.files.vocabulary import AIMED_AT, CONDITIONS, COUNTS, KEYWORDS, NO, POSTURES, STEPS, YES
from pbem.files.yaml_reader import Node
from pbem.model.orders import UNCHANGED, Step, Trigger, Verb
from pbem.model.wording import shown, spoken, suggestion


def read_node(node: Node, draft: Draft) -> None:
    if isinstance(node.value, dict):
        _read_mapping(node.value, draft)
    elif isinstance(node.value, list):
        _read_steps(node, draft)
    else:
        read_plain(_words(node), draft)


def _read_mapping(mapping: dict[str, Node], draft: Draft) -> None:
    keys = [(KEYWORDS.get(keyword(key), keyword(key)), node) for key, node in mapping.items()]
    doing = [(key, node) for key, node in keys if key in STEPS or key == "steps"]
    counts = [node for key, node in keys if key in COUNTS]
    if len(doing) > 1:
        cause = f"This has both '{spoken(doing[0][0])}' and '{spoken(doing[1][0])}'."
        raise MistakeError(cause, "List them in order under 'steps'.", doing[1][1].line)
    if counts and not (doing and doing[0][0] in vocabulary.REPEATED):
        cause = "A count goes only with bombard, assault or clear mines."
        raise MistakeError(cause, "", counts[0].line)
    for key, node in doing:
        if key == "steps":
            _read_steps(node, draft)
        else:
            draft.add_step(_step(Verb(key), node, counts), node.line)
    for key, node in keys:
        if key in POSTURES:
            draft.set_posture(key, _posture(key, node, draft), node.line)
        elif key == "then":
            _read_steps(node, draft)
        elif key not in (*STEPS, "steps", *COUNTS):
            raise _unknown_key(key, node)


def _unknown_key(key: str, node: Node) -> MistakeError:
    fix = suggestion(key, ["steps", *STEPS, *POSTURES], "Check its indentation and spelling.")
    if node.value is None and (hex_in(key) or class_in(key)):
        fix = "Put a list in square brackets: {move: [D4, H6]}."
    elif node.value is None and (
        key.startswith("then_") or _words(Node(spoken(key), 0)).keyword_ahead()
    ):
        fix = "Within braces, a colon follows each keyword: {move: D4}."
    return MistakeError(f"{shown(spoken(key))} is not a step or a posture.", fix, node.line)


def _read_steps(node: Node, draft: Draft) -> None:
    if node.value == []:
        draft.add_step(Step(Verb.STOP), node.line)
    for item in node.value if isinstance(node.value, list) else [node]:
        if item.value is None:
            raise MistakeError("A step is missing here.", "Check the indentation.", item.line)
        one = Draft(item.line, draft.depth)
        read_node(item, one)
        if one.postures != UNCHANGED:
            draft.add_step(Step(Verb.POSTURE, postures=one.postures), item.line)
        for step, line in zip(one.steps, one.step_lines, strict=True):
            draft.add_step(step, line)


def _step(verb: Verb, node: Node, counts: list[Node]) -> Step:
    if isinstance(node.value, dict) and verb in vocabulary.REPEATED:
        node = _aim_and_count(node.value, node.line)
    words = _words(node, *counts)
    if verb in vocabulary.BARE and words.peek() in YES:
        words.take()
    step = read_step(verb, words)
    _finish(verb, words)
    return step


def _aim_and_count(mapping: dict[str, Node], line: int) -> Node:
    for key, node in mapping.items():
        if key not in (*AIMED_AT, *COUNTS):
            raise MistakeError(
                f"{shown(key)} does not belong here.", "Use hex and count.", node.line
            )
    return Node([mapping[key] for key in (*AIMED_AT, *COUNTS) if key in mapping], line)


def _posture(name: str, node: Node, draft: Draft) -> Any:
    if name == "when":
        items = node.value if isinstance(node.value, list) else [node]
        return tuple(trigger for item in items for trigger in _triggers(item, draft))
    if node.value == [] and name in ("targets", "combine"):
        return ()
    words = _words(node)
    value = read_posture(name, words)
    _finish(name, words)
    return value


def _triggers(node: Node, draft: Draft) -> tuple[Trigger, ...]:
    if not isinstance(node.value, dict):
        words = _words(node)
        words.skip("when")
        triggers = read_triggers(words, draft)
        _finish("when", words)
        return triggers
    parts = {keyword(key): part for key, part in node.value.items()}
    for key, part in parts.items():
        if key not in (*CONDITIONS, "then"):
            otherwise = "Put what the unit is to do under 'then'."
            fix = suggestion(key, (*CONDITIONS, "then"), otherwise)
            raise MistakeError(f"{shown(key)} is not a condition.", fix, part.line)
    if len(parts) < len(node.value):
        raise MistakeError("This 'when' gives a condition twice.", "", node.line)
    then = parts.pop("then", None)
    if then is None or then.value is None:
        fix = "Write {attacked: yes, then: take_cover}."
        raise MistakeError("This 'when' has no 'then'.", fix, node.line)
    words = Words((_condition_text(key, part) for key, part in parts.items()), node.line)
    condition = read_condition(words)
    _finish("when", words)
    inner = draft.inner(then.line)
    read_node(then, inner)
    order = inner.order()
    return (Trigger(condition, order.steps, order.postures),)


def _condition_text(key: str, node: Node) -> tuple[str, int]:
    text = " ".join(text for text, _ in _scalars(node))
    flag = key == "attacked" or (key == "contact" and set(split(text)) <= YES | NO)
    if flag and not read_flag(key, _words(node)):
        raise MistakeError(f"'{key}' cannot be no.", "Leave it out.", node.line)
    return (key if flag else f"{key} {text}") + ",", node.line


def _words(*nodes: Node) -> Words:
    return Words((found for node in nodes for found in _scalars(node)), nodes[0].line)


def _scalars(node: Node) -> Iterator[tuple[str, int]]:
    if isinstance(node.value, dict):
        cause = f"{shown(next(iter(node.value), '{}'))} does not belong within this value."
        raise MistakeError(cause, "Check the indentation and brackets.", node.line)
    if isinstance(node.value, list):
        for item in node.value:
            yield from _scalars(item)
    elif node.value:
        yield node.value, node.line


def _finish(name: str, words: Words) -> None:
    words.skip(",", ";")
    if words.peek() == "then" or words.keyword_ahead():
        cause = f"More orders follow '{spoken(name)}' within its value."
        raise words.mistake(cause, "List steps under 'steps', or write one plain line.")
    if not words.done:
        raise unknown_word(words, name)

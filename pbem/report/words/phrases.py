"""Small pieces of English."""

import re
from collections.abc import Callable, Hashable, Iterable
from itertools import groupby
from typing import NamedTuple

from pbem.board.hexes import Hex, column_row, hex_at, label
from pbem.model.counters import Counter
from pbem.model.knowledge import Contact
from pbem.model.units import in_order
from pbem.model.wording import listed, spoken
from pbem.report.page.blocks import Line, Tone, plain, strong
from pbem.view import View

FEW = 6
"""More than this many things are summed up. The roster and the maps still show each."""

_SHORTEST_RANGE = 4


def capital(words: str) -> str:
    """A `strong` name at the start stays as the player must type it."""
    return words[:1].upper() + words[1:]


def grouped[T, K: Hashable](items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """In order of first appearance."""
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def named(ids: Iterable[str]) -> str:
    """As in "pz1 to pz4 and pz7", or "contacts 2, 3 and 8"."""
    ordered = sorted(set(ids), key=lambda id: (in_order(id), id))
    several_contacts = len(ordered) > 2 and all(id.startswith("contact-") for id in ordered)
    names = []
    for _, run in groupby(enumerate(ordered), lambda at: _run_of(*at)):
        alike = [strong(id.removeprefix("contact-") if several_contacts else id) for _, id in run]
        names += [f"{alike[0]} to {alike[-1]}"] if len(alike) >= _SHORTEST_RANGE else alike
    return "contacts " * several_contacts + listed(names)


def _run_of(place: int, id: str) -> tuple[str, int]:
    stem, number = in_order(id)
    return stem, number - place


def side_name(side: str) -> str:
    return capital(spoken(side))


def when(view: View, increment: int) -> str:
    """To follow a verb, so it starts with a space: " on 9". Nothing between turns."""
    return f" {view.rules.increments[increment - 1].when}" if increment else ""


def factors(counter: Counter) -> str:
    return f"{counter.attack}{counter.weapon}-{counter.range}-{counter.defence}-{counter.move}"


def known_as(contact: Contact) -> str:
    return contact.counter.name if contact.counter else contact.unit_class or "unidentified"


def kinds_of(contacts: Iterable[Contact]) -> str:
    kinds = sorted(grouped(contacts, known_as).items(), key=lambda kind: -len(kind[1]))
    if len(kinds) == 1:
        return f"all {kinds[0][0]}"
    return ", ".join(f"{len(alike)} × {kind}" for kind, alike in kinds)


def contact_name(contact: Contact) -> str:
    known = f" ({known_as(contact)})" if contact.unit_class or contact.counter else ""
    return strong(contact.id) + known


def area(hexes: Iterable[Hex]) -> str:
    """Any set of hexes, as blocks named by their corners: "A1-C10 and D4"."""
    runs: list[tuple[int, int, int]] = []
    places = sorted(set(map(column_row, hexes)))
    for _, run in groupby(enumerate(places), lambda at: (at[1][0], at[1][1] - at[0])):
        cells = [place for _, place in run]
        runs.append((cells[0][0], cells[0][1], cells[-1][1]))
    begun: dict[tuple[int, int, int], int] = {}
    for column, top, bottom in runs:
        begun[column, top, bottom] = begun.pop((column - 1, top, bottom), column)
    blocks = sorted((hex_at(left, t), hex_at(right, b)) for (right, t, b), left in begun.items())
    return listed(label(a) if a == b else f"{label(a)}-{label(b)}" for a, b in blocks)


class Clause(NamedTuple):
    """Part of a sentence. Those that share a verb, tail and tone can be told as one."""

    subject: str
    verb: str
    rest: str = ""
    tail: str = ""
    tone: Tone = Tone.PLAIN


def merged(told: Iterable[Clause | Line]) -> list[Line]:
    """As in "pz1 dug in at D4 and pz2 at D5." Finished lines pass through."""
    groups = grouped(enumerate(told), lambda item: _likeness(*item))
    return [_sentence([item for _, item in group]) for group in groups.values()]


def _likeness(index: int, told: Clause | Line) -> Hashable:
    if isinstance(told, Line) or re.search(r"\bits?\b", told.verb + told.tail):
        return index
    return told.verb, told.tail, told.tone


def _sentence(group: list[Clause | Line]) -> Line:
    first = group[0]
    if isinstance(first, Line):
        return first
    clauses = [clause for clause in group if isinstance(clause, Clause)]
    parts: list[str] = []
    for rest, alike in grouped(clauses, lambda clause: clause.rest).items():
        subjects = list(dict.fromkeys(clause.subject for clause in alike))
        verb = re.sub("^was ", "were ", first.verb) if len(subjects) > 1 else first.verb
        understood = bool(parts) and rest[:1].islower()  # "pz2 at D5" reads well, "pz2 D5" does not
        parts.append(" ".join(filter(None, [_subjects(subjects), verb * (not understood), rest])))
    simple = not any(" and " in part or "," in part for part in parts)
    words = listed(parts) if simple else "; ".join(parts)
    return Line(capital(f"{words}{first.tail}."), first.tone)


def _subjects(subjects: list[str]) -> str:
    bare = all(subject == strong(plain(subject)) for subject in subjects)
    return named(map(plain, subjects)) if bare else listed(subjects)

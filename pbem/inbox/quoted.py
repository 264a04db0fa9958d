"""Quoted text, which is never acted on: ours pasted in, and orders typed within it."""

import html
import re
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from pbem.files.orders.body import find_orders
from pbem.game import filing
from pbem.game.drawing import words_sent
from pbem.inbox.posting import FOOT
from pbem.inbox.session import Session
from pbem.mail import Incoming, Line, Voice
from pbem.model.faults import Fault, RefusedError
from pbem.model.orders import Orders
from pbem.model.wording import shown
from pbem.store import Delivery, Seat

MOST_TRIED = 1000
"""Lines of one kind that are tried as orders."""

_RECENT_LETTERS = 5

_MOST_SLOTS = 20

_NAME = re.compile(r"[\w-]+")


_TITLE_RULE = "=" * 60


class Unread(NamedTuple):
    """A part of a mail that is not read."""

    fault: Fault
    meant_as_orders: bool


def with_ours_quoted(mail: Incoming) -> Incoming:
    """A whole mail of ours counts as quoted even with nothing to mark it so.

    Otherwise a pasted `help` would give every command that it lists.
    """
    typed = [line for line in mail.lines if line.voice is Voice.TYPED]
    first = next((line.number - 1 for line in typed if _TITLE_RULE in line.text), None)
    last = max((line.number for line in typed if FOOT in line.text), default=None)
    if first is None or last is None or last < first:
        return mail
    lines = [
        replace(line, voice=Voice.QUOTED if line.number <= last else line.voice, below_quote=True)
        if line.number >= first
        else line
        for line in mail.lines
    ]
    return replace(mail, lines=tuple(lines))


def names_a_unit(line: Line, unit_ids: Collection[str]) -> bool:
    return any(word in unit_ids or word == "defaults" for word in _NAME.findall(line.text.lower()))


def edits_in_quote(
    session: Session, seat: Seat, unit_ids: Collection[str], named: Collection[str]
) -> list[Unread]:
    """Quoted lines that give orders, and that neither we nor an earlier mail of his wrote.

    `named` are the units to which the mail gives orders in the proper way.
    """
    lines, on_file = session.request.mail.lines, filing.on_file(session.match, seat)
    quoted = [line for line in lines if line.voice is Voice.QUOTED and names_a_unit(line, unit_ids)]
    suspects = [line for line in quoted[:MOST_TRIED] if _would_amend(on_file, line, unit_ids)]
    ours = _recently_sent(session) if suspects else ""
    edits = [line for line in suspects if not _is_among(_squeezed(line.text), ours)]
    # We fill in no slot, though a refusal of ours may have repeated the very words.
    unnamed = [line for line in suspects if _label(line) not in named][:_MOST_SLOTS]
    sure = [line for line in unnamed if _fills_a_slot(session, line)]
    for line in sure or edits:
        cause = f"{shown(line.text)} is inside the quoted text, which is never read as orders."
        fix = "Copy your orders above the quote, without '>'."
        return [Unread(Fault(cause, fix, line.number), bool(sure))]
    return []


def _label(line: Line) -> str:
    return line.text.partition(":")[0].strip().lower()


def _fills_a_slot(session: Session, line: Line) -> bool:
    """Whether it stands in the open turn's template, below the remark on a unit."""
    above = [one.text.strip() for one in session.request.mail.lines[: line.number - 1] if one.text]
    turn = next((text for text in reversed(above) if text.startswith("turn:")), "")
    is_open = turn == f"turn: {session.match.game.turn}"
    return is_open and above[-1].startswith("# ") and ":" in line.text


def _recently_sent(session: Session) -> str:
    """The words of whichever letters of ours the mail is likely to be quoting."""
    store, request = session.request.store, session.request
    sent = store.letters.latest(10 * _RECENT_LETTERS, seat=session.seat.id, delivery=Delivery.SENT)
    named = [letter for letter in sent if letter.headline in request.mail.subject]
    letters = filter(None, [request.parent, *sent[:_RECENT_LETTERS], *named])
    texts = [text for letter in letters for text in words_sent(store, letter)]
    return " ".join(_squeezed(html.unescape(re.sub("<[^<>]*>", "", text))) for text in texts)


def _squeezed(text: str) -> str:
    """Without what quoting and wrapping change."""
    return re.sub("[^a-z0-9#]", "", text.lower())


def _is_among(line: str, ours: str) -> bool:
    """The template's example with its `#` taken off is not a line of ours."""
    return ours.count(line) > ours.count(f"#{line}")


def _would_amend(on_file: Orders, line: Line, unit_ids: Collection[str]) -> bool:
    try:
        orders = find_orders([line.text], unit_ids)
    except RefusedError:  # a faulty order, unless it is a scrap of a report's table
        return _label(line) in unit_ids
    if orders is None:
        return False
    amended = on_file.amended(orders)
    return (amended.units, amended.defaults) != (on_file.units, on_file.defaults)

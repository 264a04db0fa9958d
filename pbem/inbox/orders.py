"""Finding the orders in a mail. Where its meaning is in doubt, nothing is taken."""

import html
import re
from collections.abc import Collection
from dataclasses import replace

from pbem.files.orders import read_orders
from pbem.files.orders.body import chat_about_the_game, find_orders, is_order, looks_like_order
from pbem.files.orders.template import is_unedited
from pbem.game import filing
from pbem.game.drawing import words_sent
from pbem.game.keys import KEY_LINE
from pbem.inbox.session import Session
from pbem.mail import Attachment, Incoming, Line, Role
from pbem.model.faults import Fault, RefusedError, refusal
from pbem.model.orders import Orders
from pbem.model.wording import shown
from pbem.store import Delivery, Seat

_ORDER_FILE = re.compile(r"\.ya?ml(\.txt)?$|^orders[^/]*\.txt$", re.IGNORECASE)
_NEVER_ORDERS = re.compile(r"\.(html?|vcf|ics|asc|sig)$|^reports?\b.*\.(txt|json)$", re.IGNORECASE)
_MEANT_AS_ORDERS = re.compile(r"order|turn|\.ya?ml", re.IGNORECASE)
_NAME = re.compile(r"[\w-]+")
_HEADERS = ("game", "side", "turn", "revision")
_MOST_FILES = 10
_MOST_TRIED = 1000
_RECENT_LETTERS = 5
_MOST_ASIDES = 3
_MOST_SLOTS = 20

type Doubt = tuple[Fault, bool]
"""A part of a mail that is not read, and whether it was surely meant as orders."""


def orders_in(session: Session, seat: Seat, prose: list[str]) -> tuple[Orders, str] | None:
    """With the name of their file, if any. `seat` is the side that they are for."""
    mail = session.request.mail
    unit_ids = session.match.state.forces[seat.name].units
    _refuse_below_signature(mail.lines, unit_ids)
    if sum(file.text is not None for file in mail.attachments) > _MOST_FILES:
        raise refusal(f"A mail can have up to {_MOST_FILES} text files.", "Attach just the orders.")
    sets = [
        (orders, file.name or "the attachment")
        for file in mail.attachments
        if (orders := _attached(session, file, unit_ids))
    ]
    if typed := find_orders(prose, unit_ids):
        sets.append((typed, ""))
    found = _agreed(sets) if sets else None
    named = found[0].units if found else ()
    doubts = [*_unread_files(mail), *_edits_in_quote(session, seat, unit_ids, named)]
    # A note would come too late if the turn ran at once without what he surely meant.
    if refusals := [fault for fault, is_sure in doubts if is_sure or not found]:
        raise RefusedError(refusals)
    session.answer.asides += [f"Not all of your mail was read. {fault}" for fault, _ in doubts]
    session.answer.asides += [
        f"Line {number}, {shown(prose[number - 1])}, was taken as chat, and orders nothing."
        for number in chat_about_the_game(prose, unit_ids)[:_MOST_ASIDES]
    ]
    return found


def stray_orders(prose: list[str]) -> list[Fault]:
    """In a referee's mail that names no side for them. Whether the unit exists is not told."""
    for number, line in enumerate(prose[:_MOST_TRIED], 1):
        if is_order(line):
            fix = (
                "To give it for a side, put 'orders SIDE' above it. If you play that side, reply "
                "to a mail that has the side's name in its subject."
            )
            return [Fault(f"{shown(line)} is an order, but you wrote as the referee.", fix, number)]
    return []


def _unread_files(mail: Incoming) -> list[Doubt]:
    return [
        (
            Fault(f"{shown(file.name or 'A file')} could not be read.", file.unreadable),
            bool(_MEANT_AS_ORDERS.search(file.name)),
        )
        for file in mail.attachments
        if file.unreadable
    ]


def _attached(session: Session, file: Attachment, unit_ids: Collection[str]) -> Orders | None:
    if file.text is None or _NEVER_ORDERS.search(file.name):
        return None
    text = KEY_LINE.sub("", file.text)
    if is_unedited(text):
        aside = f"{shown(file.name)} is the template as it was sent, so it gives no orders."
        session.answer.asides.append(aside)
        return None
    if _ORDER_FILE.search(file.name):
        return read_orders(text, file.name)
    # It may be a note, or the rest of the body, which Apple Mail cuts off at a picture.
    lines = text.splitlines()
    if any(_starts_orders(line, unit_ids) for line in lines[:_MOST_TRIED]):
        return find_orders(lines, unit_ids, file.name)
    return None


def _starts_orders(line: str, unit_ids: Collection[str]) -> bool:
    return line.lower().lstrip(' "').startswith(("units", "turn")) or looks_like_order(
        line, unit_ids
    )


def _agreed(sets: list[tuple[Orders, str]]) -> tuple[Orders, str]:
    orders, source = sets[0]
    for other, where in sets[1:]:
        headers = {name: getattr(other, name) for name in _HEADERS if getattr(orders, name) is None}
        orders = replace(orders, **headers)
        unsaid = {name: getattr(orders, name) for name in _HEADERS if getattr(other, name) is None}
        if replace(other, **unsaid) != orders:
            cause = f"The orders in {source} and those in {where or 'the body'} disagree."
            raise refusal(cause, "Neither was taken. Send them in just one place.")
    return orders, source


def _refuse_below_signature(lines: tuple[Line, ...], unit_ids: Collection[str]) -> None:
    for line in [line for line in lines if line.role is Role.SIGNATURE][:_MOST_TRIED]:
        # Any slighter likeness would refuse every mail of one who lives at "Exit 5, Block B2".
        named = _names_a_unit(line, unit_ids) and looks_like_order(line.text, unit_ids)
        if named or is_order(line.text, unit_ids):
            cause = f"{shown(line.text)} looks like an order, but is below your signature."
            raise refusal(cause, "Write orders above the '-- ' line.", line.number)


def _names_a_unit(line: Line, unit_ids: Collection[str]) -> bool:
    return any(word in unit_ids or word == "defaults" for word in _NAME.findall(line.text.lower()))


def _edits_in_quote(
    session: Session, seat: Seat, unit_ids: Collection[str], named: Collection[str]
) -> list[Doubt]:
    """Quoted lines that give orders, and that neither we nor an earlier mail of his wrote.

    `named` are the units to which the mail gives orders in the proper way.
    """
    lines, on_file = session.request.mail.lines, filing.on_file(session.match, seat)
    quoted = [line for line in lines if line.role is Role.QUOTED and _names_a_unit(line, unit_ids)]
    suspects = [line for line in quoted[:_MOST_TRIED] if _would_amend(on_file, line, unit_ids)]
    ours = _recently_sent(session) if suspects else ""
    edits = [line for line in suspects if not _is_among(_squeezed(line.text), ours)]
    # We fill in no slot, though a refusal of ours may have repeated the very words.
    unnamed = [line for line in suspects if _label(line) not in named][:_MOST_SLOTS]
    sure = [line for line in unnamed if _fills_a_slot(session, line)]
    for line in sure or edits:
        cause = f"{shown(line.text)} is inside the quoted text, which is never read as orders."
        fix = "Copy your orders above the quote, without '>'."
        return [(Fault(cause, fix, line.number), bool(sure))]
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

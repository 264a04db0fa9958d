"""Finding the orders in a mail. Where its meaning is in doubt, nothing is taken."""

import re
from collections.abc import Collection
from dataclasses import replace

from pbem.files.orders import read_orders
from pbem.files.orders.body import chat_about_the_game, find_orders, is_order, looks_like_order
from pbem.files.orders.template import is_unedited
from pbem.game.keys import KEY_LINE
from pbem.inbox.quoted import MOST_TRIED, Unread, edits_in_quote, names_a_unit
from pbem.inbox.session import Session
from pbem.mail import Attachment, Incoming, Line, Voice
from pbem.model.faults import Fault, RefusedError, refusal
from pbem.model.orders import Orders
from pbem.model.wording import shown
from pbem.store import Seat

_ORDER_FILE = re.compile(r"\.ya?ml(\.txt)?$|^orders[^/]*\.txt$", re.IGNORECASE)
_NEVER_ORDERS = re.compile(r"\.(html?|vcf|ics|asc|sig)$|^reports?\b.*\.(txt|json)$", re.IGNORECASE)
_MEANT_AS_ORDERS = re.compile(r"order|turn|\.ya?ml", re.IGNORECASE)
_HEADERS = ("game", "side", "turn", "revision")
_MOST_FILES = 10
_MOST_ASIDES = 3


def orders_in(session: Session, seat: Seat, prose: list[str]) -> tuple[Orders, str] | None:
    """With the name of their file, if any. `seat` is the side that they are for."""
    mail = session.request.mail
    unit_ids = session.match.state.forces[seat.name].units
    _refuse_below_signature(mail.lines, unit_ids)
    if sum(file.text is not None for file in mail.attachments) > _MOST_FILES:
        raise refusal(f"A mail can have up to {_MOST_FILES} text files.", "Attach just the orders.")
    sets = [
        (orders, source_of(file))
        for file in mail.attachments
        if (orders := _attached(session, file, unit_ids))
    ]
    if typed := find_orders(prose, unit_ids):
        sets.append((typed, ""))
    found = _agreed(sets) if sets else None
    named = found[0].units if found else ()
    unread = [*_unread_files(mail), *edits_in_quote(session, seat, unit_ids, named)]
    # A note would come too late if the turn ran at once without what he surely meant.
    if refusals := [fault for fault, meant in unread if meant or not found]:
        raise RefusedError(refusals)
    session.answer.asides += [f"Not all of your mail was read. {fault}" for fault, _ in unread]
    session.answer.asides += [
        f"Line {number}, {shown(prose[number - 1])}, was taken as chat, and orders nothing."
        for number in chat_about_the_game(prose, unit_ids)[:_MOST_ASIDES]
    ]
    return found


def source_of(file: Attachment) -> str:
    """Never empty, which would stand for the body."""
    return file.name or "the attachment"


def stray_orders(prose: list[str]) -> list[Fault]:
    """In a referee's mail that names no side for them. Whether the unit exists is not told."""
    for number, line in enumerate(prose[:MOST_TRIED], 1):
        if is_order(line):
            fix = (
                "To give it for a side, put 'orders SIDE' above it. If you play that side, reply "
                "to a mail that has the side's name in its subject."
            )
            return [Fault(f"{shown(line)} is an order, but you wrote as the referee.", fix, number)]
    return []


def _unread_files(mail: Incoming) -> list[Unread]:
    return [
        Unread(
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
    if any(_starts_orders(line, unit_ids) for line in lines[:MOST_TRIED]):
        return find_orders(lines, unit_ids, source_of(file))
    return None


def _starts_orders(line: str, unit_ids: Collection[str]) -> bool:
    is_header = line.lower().lstrip(' "').startswith(("units", "turn"))
    return is_header or looks_like_order(line, unit_ids)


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
    for line in [line for line in lines if line.voice is Voice.SIGNATURE][:MOST_TRIED]:
        # Any slighter likeness would refuse every mail of one who lives at "Exit 5, Block B2".
        named = names_a_unit(line, unit_ids) and looks_like_order(line.text, unit_ids)
        if named or is_order(line.text, unit_ids):
            cause = f"{shown(line.text)} looks like an order, but is below your signature."
            raise refusal(cause, "Write orders above the '-- ' line.", line.number)

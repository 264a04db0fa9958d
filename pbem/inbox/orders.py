"""Finding the orders in a mail. Where its meaning is in doubt, nothing is taken."""

import html
import re
from collections.abc import Collection
from dataclasses import replace

from pbem.files.body import find_orders, looks_like_order
from pbem.files.mistakes import shown
from pbem.files.orders import read_orders
from pbem.files.template import is_unedited
from pbem.game import filing
from pbem.game.drawing import words_sent
from pbem.game.filing import MisdirectedError
from pbem.game.keys import KEY_LINE
from pbem.game.refusal import refusal
from pbem.inbox.session import Session
from pbem.mail import Attachment, Line, Role
from pbem.model.faults import Fault, RefusedError
from pbem.model.orders import Orders
from pbem.store import Delivery, Seat

_ORDER_FILE = re.compile(r"\.ya?ml(\.txt)?$|^orders[^/]*\.txt$", re.IGNORECASE)
_NEVER_ORDERS = re.compile(r"\.(html?|vcf|ics|asc|sig)$|^reports?\b.*\.(txt|json)$", re.IGNORECASE)
_NAME = re.compile(r"[\w-]+")
_HEADERS = ("game", "side", "turn", "revision")
_MOST_FILES = 10
_MOST_TRIED = 1000
_RECENT_LETTERS = 5


def orders_in(session: Session, seat: Seat) -> tuple[Orders, str] | None:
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
    if typed := find_orders(session.prose, unit_ids):
        sets.append((typed, ""))
    doubts = [Fault(file.unreadable) for file in mail.attachments if file.unreadable]
    doubts += _edits_in_quote(session, seat, unit_ids)
    if doubts and not sets:
        raise RefusedError(doubts)
    session.tell(*(f"Not all of your mail was read. {doubt}" for doubt in doubts))
    return _agreed(sets) if sets else None


def _attached(session: Session, file: Attachment, unit_ids: Collection[str]) -> Orders | None:
    if file.text is None or _NEVER_ORDERS.search(file.name):
        return None
    text = KEY_LINE.sub("", file.text)
    if is_unedited(text):
        session.tell(f"{shown(file.name)} is the template as it was sent, so it gives no orders.")
        return None
    lines = text.splitlines()[:_MOST_TRIED]
    if _ORDER_FILE.search(file.name) or any(_starts_orders(line, unit_ids) for line in lines):
        return read_orders(text, file.name)
    return None


def _starts_orders(line: str, unit_ids: Collection[str]) -> bool:
    return line.lower().startswith(("units:", "turn:")) or looks_like_order(line, unit_ids)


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
        if looks_like_order(line.text, unit_ids):
            cause = f"{shown(line.text)} looks like an order, but is below your signature."
            raise refusal(cause, "Write orders above the '-- ' line.", line.number)


def _edits_in_quote(session: Session, seat: Seat, unit_ids: Collection[str]) -> list[Fault]:
    """Quoted lines that give orders, and that neither we nor an earlier mail of his wrote."""
    names, on_file = {*unit_ids, "defaults"}, filing.on_file(session.match, seat)
    quoted = [
        line
        for line in session.request.mail.lines
        if line.role is Role.QUOTED and names.intersection(_NAME.findall(line.text.lower()))
    ]
    suspects = [line for line in quoted[:_MOST_TRIED] if _would_amend(on_file, line, unit_ids)]
    ours = _recently_sent(session) if suspects else ""
    for line in suspects:
        if not _is_among(_squeezed(line.text), ours):
            cause = f"{shown(line.text)} is inside the quoted text, which is never read as orders."
            return [Fault(cause, "Copy your orders above the quote, without '>'.", line.number)]
    return []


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
        return line.text.partition(":")[0].strip().lower() in unit_ids
    if orders is None:
        return False
    amended = on_file.amended(orders)
    return (amended.units, amended.defaults) != (on_file.units, on_file.defaults)


def must_be_for_this_turn(session: Session, orders: Orders) -> None:
    """Orders that name no turn are for the one that was open in the mail that they answer."""
    parent, game = session.request.parent, session.match.game
    if orders.turn is None and parent and parent.turn != game.turn:
        cause = f"This answers a mail about turn {parent.turn}, but turn {game.turn} is open."
        fix = f"If the orders are for turn {game.turn}, add the line 'turn: {game.turn}'."
        raise MisdirectedError([Fault(cause, fix)])
    if orders.turn is None or (orders.revision is None and game.revision > 1):
        must_not_have_crossed(session)


def must_not_have_crossed(session: Session) -> None:
    """He cannot have meant a turn of which he has yet to be sent the news."""
    request, game = session.request, session.match.game
    parent, stage = request.parent, (game.turn, game.revision)
    if parent is None or (parent.turn, parent.revision) == stage:
        return
    seat = session.seat.id
    reports = request.store.letters.latest(_RECENT_LETTERS, seat=seat, kind="report")
    current = [report for report in reports if (report.turn, report.revision) == stage]
    if current and not any(report.key for report in current):
        cause = f"The game has moved on since you wrote, and turn {game.turn} is now open."
        raise MisdirectedError([Fault(cause, "Wait for its report, and reply to that.")])

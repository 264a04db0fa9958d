"""Mail that crosses a report. What was meant for one turn must not be spent on the next."""

from datetime import timedelta

from pbem.game import filing
from pbem.game.filing import MisdirectedError
from pbem.game.keys import TOKEN
from pbem.inbox.session import Session
from pbem.model.faults import Fault
from pbem.model.orders import Orders
from pbem.store import Letter, Readiness

_RECENT_REPORTS = 5
_TIME_TO_NOTICE = timedelta(hours=1)


def must_be_for_this_turn(session: Session, orders: Orders) -> None:
    """Orders that name no turn are for the one that was open in the mail that they answer."""
    parent, game = session.request.parent, session.match.game
    if orders.turn is None:
        fix = f"If the orders are for turn {game.turn}, add the line 'turn: {game.turn}'."
        if parent and parent.turn != game.turn:
            raise _about_another_turn(session, parent, fix)
        must_answer_a_known_letter(session)
    if orders.turn is None or (orders.revision is None and game.revision > 1):
        must_not_have_crossed(session)


def must_not_have_crossed(session: Session) -> None:
    """He cannot have meant a turn of which he has yet to be sent the news."""
    news = _news_since(session)
    if news and not any(report.key for report in news):
        turn = session.match.game.turn
        cause = f"The game has moved on since you wrote, and turn {turn} is now open."
        raise MisdirectedError([Fault(cause, "Wait for its report, and reply to that.")])


def must_not_be_an_afterthought(session: Session) -> None:
    """A `ready` sent after orders that ran the turn at once would throw the next one away."""
    must_answer_a_known_letter(session)
    match, seat, parent = session.match, session.seat, session.request.parent
    game, arrived = match.game, session.request.mail.arrived
    fix = f"To let turn {game.turn} run with no new orders, write 'ready {game.turn}'."
    filed = filing.filed(match, seat, game.turn, game.revision)
    if filed or seat.readiness is not Readiness.WAITING:  # so he knows of this turn
        return
    sent = [report.sent for report in _news_since(session) if report.sent]
    if parent and parent.turn != game.turn and sent and arrived < min(sent) + _TIME_TO_NOTICE:
        raise _about_another_turn(session, parent, fix)


def must_answer_a_known_letter(session: Session) -> None:
    """After a restore, the mailbox is read again, with the replies to turns that are gone."""
    tokens = TOKEN.find(session.request.mail.in_reply_to or "")
    if tokens and not session.request.store.letters.last(token=tokens[0]):
        cause = "This answers a mail that is not on record, so it may be meant for another turn."
        raise MisdirectedError([Fault(cause, "Send it again in reply to this one.")])


def _about_another_turn(session: Session, parent: Letter, fix: str) -> MisdirectedError:
    turn = session.match.game.turn
    cause = f"This answers a mail about turn {parent.turn}, but turn {turn} is open."
    return MisdirectedError([Fault(cause, fix)])


def _news_since(session: Session) -> list[Letter]:
    """The reports of the open turn, if the mail answers something older."""
    request, game = session.request, session.match.game
    parent, stage = request.parent, (game.turn, game.revision)
    if parent is None or (parent.turn, parent.revision) == stage:
        return []
    reports = request.store.letters.latest(_RECENT_REPORTS, seat=session.seat.id, kind="report")
    return [report for report in reports if (report.turn, report.revision) == stage]

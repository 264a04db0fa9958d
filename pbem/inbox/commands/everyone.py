"""Commands that players and the referee share."""

from pbem.game import history
from pbem.game.status import status
from pbem.inbox.commands.manual import help_text
from pbem.inbox.registry import TURN, Role, Trait, command
from pbem.inbox.session import Session


@command("help", Role.EITHER)
def help(session: Session) -> None:
    """Lists your commands."""
    session.answer.headline = "Help"
    session.tell(*help_text(session.request.role))


@command("status", Role.EITHER)
def show_status(session: Session) -> None:
    """Shows the open turn and its deadline. A player sees his orders on file, and the referee
    who is ready."""
    session.answer.headline = "Status"
    session.tell(*status(session.match, session.seat, session.true_view))


@command("resend [TURN]", Role.EITHER, rf"(?: {TURN})?", "resend 3", Trait.MAILS)
def resend(session: Session, turn: str | None) -> None:
    """Sends your latest report again, or that of one turn. The first report is number 0."""
    number = None if turn is None else int(turn)
    session.answer.enclosures += history.resend(session.match, session.seat, number)


@command("history", Role.EITHER, traits=Trait.MAILS)
def list_history(session: Session) -> None:
    """Sends the text of all your reports, with the orders of each turn. The referee also gets
    the log of overrides."""
    content = history.history(session.match, session.seat, session.true_view)
    session.answer.enclosures.append(("History", content))

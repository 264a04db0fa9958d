"""A player's commands."""

from pbem.game import ending, filing, seats, starting, timetable
from pbem.game.times import read_time
from pbem.inbox.crossing import must_not_be_an_afterthought, must_not_have_crossed
from pbem.inbox.registry import TURN, Role, Trait, command
from pbem.inbox.session import Session
from pbem.model.orders import Orders

_MESSAGE = r":? (.+)"  # no comma: "Say, that was close" is prose


@command("ready [TURN]", Role.PLAYER, rf"(?: (?:for )?{TURN})?", "ready", Trait.WITH_ORDERS)
def ready(session: Session, turn: str | None) -> None:
    """Lets the turn run on what is on file, or on your standing orders if nothing is. Good orders
    need no 'ready'."""
    if turn is None:
        must_not_have_crossed(session)
        must_not_be_an_afterthought(session)
    filing.take(session.match, session.seat, Orders(turn=int(turn) if turn else None), "")
    session.answer.receipt = True


@command("clear", Role.PLAYER, traits=Trait.WITH_ORDERS)
def clear(session: Session) -> None:
    """Takes all this turn's orders off the file, so that you can start over. Orders in the same
    mail are then filed."""
    must_not_have_crossed(session)
    filing.clear(session.match, session.seat)
    session.tell("Your earlier orders for this turn are off the file.")
    session.answer.receipt = True


@command("say TEXT", Role.PLAYER, _MESSAGE, "say Good luck!", Trait.RELAYS | Trait.MAILS)
def say(session: Session, text: str) -> None:
    """Passes the rest of the line to your opponent, and nothing else of your mail."""
    match, seat = session.match, session.seat
    session.tell(seats.relay(match, seat, [match.opponent(seat)], text))


@command("ask TEXT", Role.PLAYER, _MESSAGE, "ask Is D4 a ford?", Trait.RELAYS | Trait.MAILS)
def ask(session: Session, text: str) -> None:
    """Passes the rest of the line to the referee."""
    session.tell(seats.relay(session.match, session.seat, [session.match.referee], text))


@command(
    "away until DATE",
    Role.PLAYER,
    r" (?:until|till) (.{1,60})",
    "away until 14 March",
    Trait.MAILS,
)
def away(session: Session, date: str) -> None:
    """Holds off your deadlines until after that day, for up to 60 days. The others are told."""
    match = session.match
    until = read_time(date, match.game.zone, match.now)
    session.tell(timetable.be_away(match, session.seat, until))


@command("rekey", Role.PLAYER)
def rekey(session: Session) -> None:
    """Revokes your key and sends a new one. Use it after forwarding a mail of the game."""
    session.answer.headline = "New key"
    session.tell(seats.rekey(session.seat))


@command("draw", Role.PLAYER)
def draw(session: Session) -> None:
    """Offers a draw, or takes your opponent's offer. An offer lapses when the turn runs."""
    session.tell(ending.offer_draw(session.match, session.seat))


@command("resign", Role.PLAYER, traits=Trait.CONFIRMED)
def resign(session: Session) -> None:
    """Gives up the game."""
    ending.resign(session.match, session.seat)
    session.tell("You have resigned. The whole truth of the game comes in a mail of its own.")


@command("accept", Role.PLAYER)
def accept(session: Session) -> None:
    """Takes up an invitation to play."""
    session.tell(starting.accept(session.match, session.seat))


@command("decline", Role.PLAYER, traits=Trait.MAILS)
def decline(session: Session) -> None:
    """Turns an invitation down."""
    session.tell(starting.decline(session.match, session.seat))

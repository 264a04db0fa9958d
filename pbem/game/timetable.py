"""Setting and moving a game's deadline. `deadlines` acts when one comes."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pbem.game.match import Match
from pbem.game.times import write_length, write_time
from pbem.model.faults import refusal
from pbem.store import Letter, Phase, Priority, Seat

LONGEST_ABSENCE = timedelta(days=60)
NO_REFEREE = "This game has no referee, but its host can run the turn or give the seat to another."
SLACK = timedelta(hours=1)
"""A shorter delay moves no deadline."""


@dataclass(frozen=True, slots=True)
class Timing:
    """A change of timetable. `None` leaves a part as it is, and no time at all turns it off."""

    period: timedelta | None = None
    due: datetime | None = None
    grace: timedelta | None = None
    proceed: bool | None = None
    zone: str | None = None


def describe(match: Match) -> str:
    game = match.game
    parts = [f"Each turn is allowed {write_length(game.period)}." if game.period else ""]
    if not (game.period or game.due):
        parts.append("There are no deadlines.")
    elif game.proceed:
        parts.append("At a deadline the turn runs, on standing orders and whatever is on file.")
    else:
        told = "the referee is told" if match.referee.address else "both players are told"
        parts.append(f"At a deadline {told}, and the game waits.")
    if game.grace:
        parts.append(f"A turn runs {write_length(game.grace)} after both sides are ready.")
    return " ".join(filter(None, parts))


def due_sentence(match: Match) -> str:
    return f"Orders for turn {match.game.turn} are due by {match.due}." if match.due else ""


def change(match: Match, timing: Timing) -> None:
    match.must_not_be_over()
    game = match.game
    game.zone = timing.zone or game.zone
    if timing.proceed is not None:
        game.proceed, game.expired = timing.proceed, False
    if timing.grace is not None:
        game.grace, game.grace_ends = timing.grace or None, None
    if timing.period is not None:
        game.period = timing.period or None
        start_clock(match)
    if timing.due:
        _set_due(match, timing.due)
    if game.phase is not Phase.INVITED:
        match.tell(match.players, "New timetable", describe(match), due_sentence(match))


def _set_due(match: Match, due: datetime | None) -> None:
    """Whoever sets a near deadline announces it, which is reminder enough."""
    game = match.game
    game.due, game.expired = due, False
    game.reminded = due is not None and due - match.warning <= match.now


def start_clock(match: Match) -> None:
    game = match.game
    returns = [seat.away_until + match.warning for seat in match.players if seat.away_until]
    _set_due(match, max([match.now + game.period, *returns]) if game.period else None)


def restart_clock(match: Match) -> None:
    """After a pause, nobody has less time than a new turn or a reminder would give."""
    game = match.game
    if game.due:
        _set_due(match, max(game.due, match.now + (game.period or match.warning)))


def extend(match: Match, until: datetime, why: str) -> None:
    game = match.game
    if game.phase is Phase.RUNNING and game.due and until > game.due:
        _set_due(match, until)
        match.tell(list(match.seats.values()), "Deadline extended", why, due_sentence(match))


def allow_for_newcomer(match: Match) -> None:
    game = match.game
    if game.period and game.due and match.now + game.period - game.due > SLACK:
        extend(match, match.now + game.period, "A new player needs time to take over.")


def be_away(match: Match, seat: Seat, until: datetime) -> str:
    match.must_be_in_play()
    if until - match.now > LONGEST_ABSENCE:
        cause = f"An absence can last up to {LONGEST_ABSENCE.days} days."
        raise refusal(cause, "For a longer one, ask the referee to pause the game.")
    seat.away_until = until
    if match.game.due and seat in match.awaited:
        _set_due(match, max(match.game.due, until + match.warning))
    when, due = write_time(until, match.game.zone), due_sentence(match)
    others = [match.opponent(seat), match.referee]
    match.tell(others, f"{seat.name} is away", f"The {seat.name} player is away until {when}.", due)
    return f"You are away until {when}, and no deadline will catch you before then. {due}".strip()


def allow_for_delay(match: Match, letter: Letter) -> None:
    """A report or reminder that left late must not cost its reader his time."""
    game = match.game
    if (letter.turn, letter.revision) == (game.turn, game.revision):
        time = game.period if game.period and letter.kind == "report" else match.warning
        if game.due and match.now + time - game.due > SLACK:
            extend(match, match.now + time, "This game's mail was held up on its way out.")


def left_late(letter: Letter, now: datetime) -> bool:
    return letter.priority is Priority.REPORT and now - letter.written > SLACK

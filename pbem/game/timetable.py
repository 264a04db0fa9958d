"""Deadlines, reminders, absences and grace."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pbem.game.letters import notice
from pbem.game.match import Match, open_match
from pbem.game.times import write_length, write_time
from pbem.model.faults import refusal
from pbem.store import Delivery, Letter, Phase, Priority, Seat, Store

LONGEST_ABSENCE = timedelta(days=60)
NO_REFEREE = "This game has no referee, but its host can run the turn or give the seat to another."
_DOWNTIME = timedelta(hours=1)
_BLINK = timedelta(minutes=10)
"""A shorter gap between readings of the mailbox is no outage."""
_LONGEST_HABIT = timedelta(days=1)
_HEARTBEAT = timedelta(minutes=5)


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
    game = match.game
    if game.phase is Phase.OVER:
        raise refusal("The game is over.")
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
    if game.period and game.due and match.now + game.period - game.due > _DOWNTIME:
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
        if game.due and match.now + time - game.due > _DOWNTIME:
            extend(match, match.now + time, "This game's mail was held up on its way out.")


def left_late(letter: Letter, now: datetime) -> bool:
    return letter.priority is Priority.REPORT and now - letter.written > _DOWNTIME


def mailbox_read(store: Store, as_of: datetime, now: datetime) -> None:
    """Every mail that arrived before `as_of` has been taken, so times up to then may pass."""
    with store.transaction():
        if lost := _downtime(store, as_of):
            for game in store.games.with_timers():
                if game.due and (until := _after_downtime(game.due, lost, as_of)) > game.due:
                    with open_match(store, game.id, now) as match:
                        if match.awaited:
                            extend(match, until, "The referee's mail was down for a time.")
        for game in store.games.to_wake(as_of):
            with open_match(store, game.id, now) as match:
                _wake(match)


def _after_downtime(due: datetime, lost: timedelta, now: datetime) -> datetime:
    """A long outage is given back. After any, there is an hour to answer a receipt or a refusal."""
    return max(due + lost if lost > _DOWNTIME else due, now + _DOWNTIME)


def _downtime(store: Store, as_of: datetime) -> timedelta | None:
    """A long gap between readings, unless gaps like it are the habit, as they are under cron."""
    last, usual = map(float, (store.notes.get("read") or "0 0").split())
    gap = timedelta(seconds=as_of.timestamp() - last if last else 0)
    habit = min(timedelta(seconds=usual), _LONGEST_HABIT)
    if not last or gap >= _HEARTBEAT:  # seldom, so that an idle daemon hardly writes
        store.notes["read"] = f"{as_of.timestamp()} {gap.total_seconds()}"
    return gap if gap > max(_BLINK, 2 * habit) else None


def _wake(match: Match) -> None:
    game, letters = match.game, match.store.letters
    returns = [seat.away_until for seat in match.awaited if seat.away_until]
    if not match.awaited:
        game.forced = True  # its grace is over
    elif returns and game.due and max(returns) > game.due:
        extend(match, max(returns) + match.warning, "A player is away.")
    elif not game.reminded:
        _remind(match)
    elif any(
        letters.last(seat=seat.id, delivery=Delivery.WAITING, priority=Priority.REPORT)
        for seat in match.awaited
    ):
        game.due = match.now + match.warning  # he has yet to be sent his report or reminder
    else:
        _expire(match)


def _remind(match: Match) -> None:
    game = match.game
    if game.due and game.due < match.now + match.warning / 2:
        extend(match, match.now + match.warning, "The reminder could not be sent in time.")
    game.reminded = True
    text = notice(
        due_sentence(match),
        "Reply with your orders, or with the one word 'ready' to go on with those that stand. "
        "If you need longer, write 'away until' and a date.",
        describe(match),
    )
    for seat in match.awaited:
        match.write(seat, f"Reminder: turn {game.turn} orders are due", text, Priority.REPORT)


def _expire(match: Match) -> None:
    game = match.game
    game.expired, game.forced = True, game.proceed
    headline = f"Turn {game.turn}: the deadline has passed"
    late = " and ".join(seat.name for seat in match.awaited)
    passed = f"The deadline was {match.due}."
    if game.proceed:
        course = "The turn is running on standing orders and whatever is on file."
    else:
        course = f"The game waits. You can write 'process {game.turn}', 'deadline' or 'replace'."
        match.tell(match.awaited, headline, passed, "The game waits for your orders, or 'ready'.")
        if not match.referee.address:
            punctual = [seat for seat in match.players if seat not in match.awaited]
            match.tell(punctual, headline, passed, "The game waits for your opponent.", NO_REFEREE)
    who = "" if match.hidden_from(match.referee) else f"Not ready: {late}."
    match.tell([match.referee], headline, passed, who, course)

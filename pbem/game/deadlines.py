"""What happens as time passes: reminders, expiry, the end of grace, and time given back."""

from datetime import datetime, timedelta

from pbem.game.letters import notice
from pbem.game.match import Match, open_match
from pbem.game.timetable import NO_REFEREE, SLACK, describe, due_sentence, extend
from pbem.store import Delivery, Priority, Store

_BLINK = timedelta(minutes=10)
"""A shorter gap between readings of the mailbox is no outage."""

_LONGEST_HABIT = timedelta(days=1)

_HEARTBEAT = timedelta(minutes=5)


def mailbox_read(store: Store, as_of: datetime, now: datetime) -> None:
    """Every mail that arrived before `as_of` has been taken, so times up to then may pass."""
    with store.transaction():
        if lost := _downtime(store, as_of):
            _give_back(store, lost, as_of, now)
        for game in store.games.to_wake(as_of):
            with open_match(store, game.id, now) as match:
                _wake(match)


def _give_back(store: Store, lost: timedelta, as_of: datetime, now: datetime) -> None:
    """A long outage is given back. After any, there is an hour to answer a receipt or a refusal."""
    for game in store.games.with_timers():
        if game.due is None:
            continue
        until = max(game.due + lost if lost > SLACK else game.due, as_of + SLACK)
        if until > game.due:
            with open_match(store, game.id, now) as match:
                if match.awaited:
                    extend(match, until, "The referee's mail was down for a time.")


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

"""What follows when a letter has left, or could not."""

import logging
from datetime import datetime, timedelta

from pbem.game import timetable
from pbem.game.keys import without_secrets
from pbem.game.match import Match, open_seat
from pbem.store import Delivery, Letter, Phase, Seat, Store

log = logging.getLogger(__name__)

_FIRST_WAIT = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(hours=1)
_LONGEST_REASON = 300


def sent(store: Store, letter: Letter, now: datetime) -> None:
    letter.delivery, letter.sent, letter.error = Delivery.SENT, now, ""
    store.letters.save(letter)
    if letter.seat and timetable.left_late(letter, now):
        with open_seat(store, store.seats[letter.seat], now) as (match, seat):
            if seat is not match.referee:
                timetable.allow_for_delay(match, letter)


def retry(store: Store, letter: Letter, reason: str, now: datetime) -> None:
    letter.next_try = now + min(_FIRST_WAIT * 2 ** min(letter.attempts, 10), _LONGEST_WAIT)
    letter.attempts += 1
    letter.error = without_secrets(reason)[:_LONGEST_REASON]
    store.letters.save(letter)


def undrawn(store: Store, letter: Letter, site: str, now: datetime) -> None:
    """It is tried again and again, so that it leaves once the fault is mended."""
    if letter.seat and letter.kind != "notice" and not letter.attempts:
        with open_seat(store, store.seats[letter.seat], now) as (match, seat):
            match.tell(
                [seat] if seat is match.referee else [seat, match.referee],
                "A mail is delayed",
                f"'{letter.headline}' for {seat.name} met a fault in the program as it was being "
                "drawn. Nothing is lost, and it will be sent once the host has mended that.",
            )
    retry(store, letter, f"drawing it raised {site}", now)


def failed(store: Store, letter: Letter, reason: str, now: datetime) -> None:
    """The server refused it for good, or it bounced."""
    letter.error = without_secrets(reason)[:_LONGEST_REASON]
    if letter.delivery is Delivery.WAITING:
        letter.delivery = Delivery.FAILED
    store.letters.save(letter)
    if letter.seat and letter.key == (reader := store.seats[letter.seat]).key:
        with open_seat(store, reader, now) as (match, seat):
            _unreachable(match, seat, letter)


def _unreachable(match: Match, seat: Seat, letter: Letter) -> None:
    """Once, until he next writes, so that bounces can neither loop nor stall the game."""
    if seat.bounced:
        return
    seat.bounced = True
    name, headline = seat.name, f"Mail to {seat.name} bounced"
    log.warning("Mail to %s in game %s cannot be delivered.", name, match.game.name)
    if seat is match.referee:
        return
    match.tell(
        [match.referee],
        headline,
        f"'{letter.headline}' could not be delivered to {seat.address}: {letter.error}",
        f"He can write 'resend' once his mail works. To move him, write 'replace {name} ADDRESS'.",
    )
    if not match.referee.address and match.game.phase is not Phase.OVER:
        cause = "A mail to your opponent could not be delivered, so he may not know of this turn."
        advice = "If you can reach him, tell him to write 'resend' once his mail works."
        match.tell([match.opponent(seat)], headline, cause, advice, timetable.NO_REFEREE)
    if match.game.phase is Phase.RUNNING and match.game.due:
        until = max(match.game.due, match.now) + (match.game.period or match.warning)
        timetable.extend(match, until, "A mail of this game could not be delivered.")

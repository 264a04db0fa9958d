"""Running a turn."""

import hmac
import logging
from dataclasses import replace
from datetime import datetime

from pbem.bot import give_orders
from pbem.game import timetable
from pbem.game.ending import disclose
from pbem.game.filing import on_file
from pbem.game.journal import Remark, TurnPlayed
from pbem.game.letters import Preview, Report
from pbem.game.match import Match, open_match
from pbem.game.trouble import STORE_FAULTS, site_of
from pbem.model.faults import refusal
from pbem.model.orders import Orders
from pbem.store import Delivery, Letter, Phase, Priority, Readiness, Seat, Store

log = logging.getLogger(__name__)


def run_turn(store: Store, game: int, now: datetime) -> None:
    """Run the open turn if it is ready. A fault in the engine pauses this game alone."""
    with store.transaction():
        if not store.games[game].runnable:
            return
        try:
            with open_match(store, game, now) as match:
                _play(match)
        except STORE_FAULTS:
            raise
        except Exception as error:
            with open_match(store, game, now) as match:
                _halt(match, site_of(error))


def _play(match: Match) -> None:
    game = match.game
    headline = f"Turn {game.turn} report"
    if game.revision > 1:
        headline += f", revision {game.revision}"
    late, game.trouble = match.awaited, ""
    _hurry_receipts(match)
    match.advance(TurnPlayed(_all_orders(match)))
    open_turn(match)
    if match.state.result:
        game.phase = Phase.OVER
    for seat in match.seats.values():
        note = "This turn ran before you were ready, on your standing orders and any on file."
        send_report(match, seat, headline, note if seat in late else "")
    if match.state.result:
        disclose(match)


def _hurry_receipts(match: Match) -> None:
    """So that a player's newest mail is the report, and not a receipt that it has overtaken."""
    letters = match.store.letters
    for seat in match.humans:
        for letter in letters.latest(1, seat=seat.id, delivery=Delivery.WAITING):
            if letter.kind == "receipt":
                letter.priority = Priority.REPORT
                letters.save(letter)


def _halt(match: Match, site: str) -> None:
    game = match.game
    log.error("Game %s is paused: turn %d raised %s", game.name, game.turn, site)
    game.phase, game.forced, game.trouble = Phase.PAUSED, False, site
    cause = f"Turn {game.turn} met a fault in the program, so the game is paused. No order is lost."
    match.tell(match.players, "Paused by a fault", cause, "You will hear when it goes on.")
    match.tell(
        [match.referee],
        "Paused by a fault",
        cause,
        f"Tell the host: {site}. Once that is mended, 'resume' runs the turn.",
    )


def open_turn(match: Match) -> None:
    match.game.forced, match.game.grace_ends = False, None
    for seat in match.players:
        seat.readiness, seat.offers_draw = Readiness.WAITING, False
    timetable.start_clock(match)


def send_report(
    match: Match, seat: Seat, headline: str, *notes: str, terms: tuple[str, ...] = ()
) -> Letter:
    """Of the game as it now stands. One that nobody may get is filed, and not drawn."""
    paused = "The game is paused." if match.game.phase is Phase.PAUSED else ""
    ready = seat.readiness is Readiness.READY
    report = Report(replace(match.cover(*notes, paused), terms=terms, ready=ready))
    return match.write(seat, headline, report, Priority.REPORT, send=not match.hidden_from(seat))


def _all_orders(match: Match) -> dict[str, Orders]:
    return {seat.name: _orders_of(match, seat) for seat in match.players}


def _orders_of(match: Match, seat: Seat) -> Orders:
    if seat.address or seat.readiness is Readiness.READY:  # the referee may order for the computer
        return on_file(match, seat)
    purpose = f"bot/{seat.name}/{match.game.turn}".encode()
    seed = hmac.digest(match.game.seed.encode(), purpose, "sha256").hex()
    return give_orders(match.state.position(seat.name), seed)


def _must_be_open(match: Match, turn: int) -> None:
    match.must_be_in_play()
    if turn != match.game.turn:
        raise refusal(f"Turn {turn} is not the open one: turn {match.game.turn} is.")


def process(match: Match, turn: int) -> None:
    _must_be_open(match, turn)
    match.record(Remark(f"The referee had turn {turn} run on the orders on file."))
    match.game.forced = True


def preview(match: Match, turn: int) -> Preview:
    _must_be_open(match, turn)
    match.record(Remark(f"The referee previewed turn {turn}."))
    note = "A preview, on the orders now on file and with the real dice. The turn has not run."
    return Preview(_all_orders(match), replace(match.cover(note), preview=True))

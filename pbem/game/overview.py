"""Every game and the outbox, as `pbem status` shows them to the host."""

from collections.abc import Iterator
from datetime import datetime

from pbem.game.journal_words import stage
from pbem.game.keys import without_secrets
from pbem.game.match import Match
from pbem.game.status import seat_line
from pbem.game.times import write_time
from pbem.store import Delivery, Letter, Phase, Store

_MOST_LISTED = 20


def overview(store: Store, now: datetime, zone: str) -> Iterator[str]:
    games = store.games.all()
    if not games:
        yield "There are no games. `pbem new` starts one."
    for game in games:
        yield from _game_lines(Match(store, game, now))
    waiting = store.letters.all(delivery=Delivery.WAITING)
    failed = store.letters.all(delivery=Delivery.FAILED)
    parked = store.parked.count()
    yield f"\nOutbox: {len(waiting)} waiting, {len(failed)} failed. Parked mails: {parked}."
    for letter in [*waiting[:_MOST_LISTED], *failed[-_MOST_LISTED:]]:
        yield f"  {_letter_line(store, letter, zone)}"


def _game_lines(match: Match) -> Iterator[str]:
    game = match.game
    if game.phase is Phase.OVER:
        yield f"{game.name}: over"
        return
    facts = [game.phase, stage(game.turn, game.revision).lower()]
    facts += [f"due {match.due}"] if match.due else []
    facts += [f"after {game.trouble}"] if game.trouble else []
    yield f"{game.name}: {', '.join(facts)}"
    for seat in match.players:
        yield f"  {seat_line(match, seat)}"
    if match.referee.address:
        yield f"  referee: {match.referee.address}{', his mail bounces' * match.referee.bounced}"


def _letter_line(store: Store, letter: Letter, zone: str) -> str:
    to = letter.address
    if letter.seat:
        seat = store.seats[letter.seat]
        to = f"{store.games[seat.game].name} {seat.name}"
    tried = f", tried {letter.attempts} times" if letter.attempts else ""
    error = f": {letter.error}" if letter.error else ""
    headline = without_secrets(letter.headline)
    written = write_time(letter.written, zone)
    return f"{letter.delivery}: {headline}, to {to}, of {written}{tried}{error}"

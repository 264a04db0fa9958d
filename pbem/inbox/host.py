"""What the host does from the shell. He holds the store, so he needs no key or confirmation."""

from collections.abc import Iterator
from datetime import datetime

from pbem.game import history, turns
from pbem.game.drawing import Press
from pbem.game.keys import without_secrets
from pbem.game.match import Match, game_named
from pbem.game.times import write_time
from pbem.inbox import acting
from pbem.inbox.commands import Role
from pbem.inbox.script import Script, read_script
from pbem.inbox.session import Policy, Request
from pbem.mail import Incoming, Line
from pbem.mail import Role as Voice
from pbem.model.faults import refusal
from pbem.model.scenario import REFEREE
from pbem.store import Delivery, Letter, Phase, Store

_MOST_LISTED = 20


def give_commands(store: Store, policy: Policy, now: datetime, name: str, text: str) -> str:
    """Returns the answer that the referee would have been mailed."""
    lines = tuple(Line(n, line, Voice.TYPED) for n, line in enumerate(text.splitlines(), 1))
    script = read_script(lines, Role.REFEREE)
    stray = [line.strip() for line in script.prose if line.strip()]
    if script.hints:
        raise refusal("\n".join(script.hints))
    if not script.faults and (stray or not script.calls) and not _gives_orders(script):
        raise refusal(f"'{stray[0] if stray else ''}' is not a command.", "Try 'help'.")
    with store.transaction():
        game = game_named(store, name)
        mail = Incoming(None, "", None, "", now, lines=lines)
        seat = store.seats.last(game=game.id, name=REFEREE)
        request = Request(store, policy, now, mail, seat, from_host=True)
        answer = acting.perform(request, script, acting.Batch(script.calls, script.faults))
        match = Match(store, store.games[game.id], now)
        letters = [match.write(match.referee, *one, send=False) for one in answer.enclosures]
    if match.game.forced:
        turns.run_turn(store, game.id, now)
        if trouble := store.games[game.id].trouble:
            raise refusal(f"The turn could not be run, so the game is paused: {trouble}.")
    press = Press(store, policy.address)
    return "\n\n".join(
        [*answer.notes, *answer.asides, *(press.document(letter).text for letter in letters)]
    )


def _gives_orders(script: Script) -> bool:
    return any(call.command.name == "orders" for call in script.calls)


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
    facts = [game.phase, history.stage(game.turn, game.revision).lower()]
    facts += [f"due {match.due}"] if match.due else []
    facts += [f"after {game.trouble}"] if game.trouble else []
    yield f"{game.name}: {', '.join(facts)}"
    for seat in match.players:
        yield f"  {history.seat_line(match, seat)}"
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

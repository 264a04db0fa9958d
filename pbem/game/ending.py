"""The ways out of a game, and the disclosure that follows."""

from itertools import batched

from pbem.game.journal import Ended
from pbem.game.letters import Copy, Disclosure
from pbem.game.match import Match
from pbem.model.faults import refusal
from pbem.store import Phase, Priority, Seat

_MAPS_A_MAIL = 16


def finish(match: Match, entry: Ended) -> None:
    match.must_be_in_play()
    match.advance(entry)
    match.game.phase, match.game.forced = Phase.OVER, False
    disclose(match)


def resign(match: Match, seat: Seat) -> None:
    finish(match, Ended(f"{seat.name} resigned", match.opponent(seat).name))


def offer_draw(match: Match, seat: Seat) -> str:
    match.must_be_in_play()
    opponent, turn = match.opponent(seat), match.game.turn
    if not opponent.address:
        raise refusal("The computer plays on to the end.", "To stop, write 'resign'.")
    if opponent.offers_draw:
        finish(match, Ended("both players agreed to a draw"))
        return "You have both agreed to a draw."
    if not seat.offers_draw:
        seat.offers_draw = True
        match.tell(
            [opponent],
            "A draw is offered",
            f"Your opponent offers a draw. To end the game so, reply with the one word 'draw' "
            f"before turn {turn} runs. Otherwise just play on.",
        )
    return f"Your opponent has your offer of a draw. It stands until turn {turn} runs."


def disclose(match: Match) -> None:
    """Each part is drawn once, as a filed letter, and every seat is sent a copy."""
    moments = match.store.moments.all(game=match.game.id, discarded=False)
    maps = [moment.id for moment in moments if moment.kind in ("start", "turn")]
    for part, some in enumerate(batched(maps, _MAPS_A_MAIL, strict=False), 1):
        headline = "Game over" if part == 1 else f"Game over: the true maps, part {part}"
        original = match.write(match.referee, headline, Disclosure(some, part == 1), send=False)
        for seat in match.seats.values():
            if seat.address:
                match.write(seat, headline, Copy(original.id), Priority.REPORT)

"""One mail from a known sender, from its lines to its answer."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from pbem.game import filing
from pbem.game.match import Match, open_seat
from pbem.game.moments import state_at
from pbem.game.status import summary
from pbem.inbox import acting, confirming
from pbem.inbox.parsing import read_script
from pbem.inbox.registry import Role
from pbem.inbox.replying import send_answer
from pbem.inbox.script import Script
from pbem.inbox.session import Answer, Request
from pbem.model.faults import refusal

ANSWERS_A_DAY = 100
"""To one seat within one turn."""
IDLE_ANSWERS_A_DAY = 10
"""To mail that holds neither orders nor commands, as that of a program answering us would."""
_DAY = timedelta(days=1)
_LAST_ANSWER = (
    "You have had many answers today, so further ones are held back for a day or until the next "
    "turn. Your orders will still be acted on."
)


def answer(request: Request, raw: bytes) -> None:
    count = _tally(request, "answers")
    request = replace(request, muted=count > ANSWERS_A_DAY)
    if request.seat and request.seat.bounced:
        with open_seat(request.store, request.seat, request.now) as (_, seat):
            seat.bounced = False
    script = read_script(request.mail.lines, request.role, _own_units(request))
    if problem := request.mail.problem:
        error = refusal(f"Your mail could not be read. {problem}")
        result, asked = acting.refuse(request, error, request.role is Role.PLAYER), False
    else:
        result, asked = _act(request, script, raw)
    last, asides = count == ANSWERS_A_DAY, result.asides
    if not (asked or result.notes or result.receipt or result.enclosures):
        count = _tally(request, "idle")
        if count > IDLE_ANSWERS_A_DAY:
            return
        result, last = _nothing_found(request), count == IDLE_ANSWERS_A_DAY
    result.notes += [*asides, *script.hints, _LAST_ANSWER if last else ""]
    if not request.muted:
        send_answer(request, result)


def _own_units(request: Request) -> Collection[str]:
    if request.seat is None or request.role is Role.REFEREE:
        return ()
    state = state_at(request.store, request.store.games[request.seat.game].moment)
    return state.forces[request.seat.name].units


def _tally(request: Request, purpose: str) -> int:
    """Only mail with the seat's key and address counts, so no stranger can use a cap up."""
    if request.seat is None:
        return 1
    game = request.store.games[request.seat.game]
    name = f"{purpose}/{request.seat.id}/{game.turn}/{game.revision}"
    return request.store.tally(name, request.now, _DAY)


def _act(request: Request, script: Script, raw: bytes) -> tuple[Answer, bool]:
    """Also whether a confirmation was asked for, which is an answer in itself."""
    result, asked = Answer(), False
    settled: list[str] = []
    if confirmation := confirming.pending(request):
        settled = confirming.settle(request, confirmation, result)
    for batch in acting.batches(script, request.role):
        texts = [call.text.lower() for call in batch.to_confirm]
        if not texts:
            result.add(acting.attempt(request, script, batch))
        elif not set(texts) <= set(settled):
            trial = acting.attempt(request, script, batch, keep=False)
            if trial.refused:
                result.add(trial)
            elif not request.muted:
                confirming.ask(request, batch.calls, raw)
                asked, settled = True, settled + texts
    return result, asked


def _nothing_found(request: Request) -> Answer:
    notes = ["There are no orders or commands in your mail, so nothing has changed."]
    if confirming.says_yes(request.mail) and (request.seat is None or request.seat.accepted):
        notes.append("Nothing is waiting for you to confirm. It may have been done, or expired.")
    if request.seat and request.role is Role.PLAYER:
        match = Match.load(request.store, request.seat.game, request.now)
        seat = match.seats[request.seat.name]
        if match.in_play:
            notes.append(filing.standing(match, seat))
        else:
            notes.append(summary(match) if seat.accepted else "To play, write 'accept'.")
        if seat.accepted and match.opponent(seat).address:
            notes.append("To write to your opponent, begin a line with 'say'.")
    return Answer("Nothing done", [*notes, "For the commands, write the one word 'help'."])

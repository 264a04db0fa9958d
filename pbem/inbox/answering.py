"""One mail from a known sender, from its lines to its answer."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from pbem.game import filing, history
from pbem.game.keys import CODE, without_secrets
from pbem.game.letters import Content, new_letter, notice
from pbem.game.match import Match, open_match, state_at
from pbem.inbox import acting, confirming
from pbem.inbox.acting import Batch
from pbem.inbox.commands import Role
from pbem.inbox.commands.registry import Trait
from pbem.inbox.posting import with_ours_quoted
from pbem.inbox.script import Script, read_script
from pbem.inbox.session import Answer, Request
from pbem.mail import read_mail
from pbem.model.faults import refusal
from pbem.store import Confirmation, Letter, Phase, Priority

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
        with open_match(request.store, request.seat.game, request.now) as match:
            match.seats[request.seat.name].bounced = False
    role = acting.role_of(request)
    script = read_script(request.mail.lines, role, _own_units(request))
    if problem := request.mail.problem:
        error = refusal(f"Your mail could not be read. {problem}")
        result, asked = acting.refuse(request, error, role is Role.PLAYER), False
    else:
        result, asked = _act(request, script, raw)
    last, asides = count == ANSWERS_A_DAY, result.asides
    if not (asked or result.notes or result.receipt or result.enclosures):
        count = _tally(request, "idle")
        if count > IDLE_ANSWERS_A_DAY:
            return
        result, last = _nothing_found(request, role), count == IDLE_ANSWERS_A_DAY
    result.notes += [*asides, *script.hints, _LAST_ANSWER if last else ""]
    if not request.muted:
        _send(request, result)


def _own_units(request: Request) -> Collection[str]:
    if request.seat is None or acting.role_of(request) is Role.REFEREE:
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
        settled = _settle(request, confirmation, result)
    for batch in acting.batches(script, acting.role_of(request)):
        texts = [call.text.lower() for call in batch.to_confirm]
        if not texts:
            result.add(acting.attempt(request, script, batch))
        elif not set(texts) <= set(settled):
            trial = acting.attempt(request, script, batch, keep=False)
            if trial.refused:
                result.add(trial)
            elif not request.muted:
                code = CODE.new()
                letter = write_back(request, *confirming.question(batch.calls, code))
                confirming.keep(request, code, letter, raw)
                asked, settled = True, settled + texts
    return result, asked


def _settle(request: Request, confirmation: Confirmation, result: Answer) -> list[str]:
    """Carry out or drop what waits for this reply. Returns the commands that are dealt with."""
    store, mail, role = request.store, request.mail, acting.role_of(request)
    original = with_ours_quoted(read_mail(confirmation.request, mail.arrived))
    script = read_script(original.lines, role)
    batch = next(batch for batch in acting.batches(script, role) if batch.to_confirm)
    names = " and ".join(f"'{call.command.name}'" for call in batch.to_confirm)
    if confirming.says_no(mail):
        result.headline = "Dropped"
        result.notes.append(f"Your {names} has been dropped.")
    elif not confirming.agrees(mail, batch.calls):
        result.headline = "Not confirmed"
        result.notes.append(
            f"Your {names} has not been confirmed. For that, reply to the mail that asked, with "
            "the one word 'confirm'."
        )
        return []
    elif _has_moved_on(request, store.letters[confirmation.letter], batch):
        error = refusal("The game has moved on since you asked.", "Send the commands again.")
        result.add(acting.refuse(request, error, of_orders=False))
    else:
        result.add(acting.attempt(replace(request, mail=original), script, batch))
    store.confirmations.remove(confirmation)
    return [call.text.lower() for call in batch.to_confirm]


def _has_moved_on(request: Request, question: Letter, batch: Batch) -> bool:
    if request.seat is None or not any(call.has(Trait.TRUE_VIEW) for call in batch.calls):
        return False
    game = request.store.games[request.seat.game]
    return (question.turn, question.revision) != (game.turn, game.revision)


def _nothing_found(request: Request, role: Role) -> Answer:
    notes = ["There are no orders or commands in your mail, so nothing has changed."]
    if confirming.says_yes(request.mail) and (request.seat is None or request.seat.accepted):
        notes.append("Nothing is waiting for you to confirm. It may have been done, or expired.")
    if request.seat and role is Role.PLAYER:
        match = Match(request.store, request.store.games[request.seat.game], request.now)
        seat = match.seats[request.seat.name]
        if match.game.phase in (Phase.RUNNING, Phase.PAUSED):
            notes.append(filing.standing(match, seat))
        else:
            notes.append(history.summary(match) if seat.accepted else "To play, write 'accept'.")
        if seat.accepted and match.opponent(seat).address:
            notes.append("To write to your opponent, begin a line with 'say'.")
    return Answer("Nothing done", [*notes, "For the commands, write the one word 'help'."])


def _send(request: Request, result: Answer) -> None:
    notes = [without_secrets(note) for note in result.notes if note]
    if result.new_seat:  # out of its thread, which may point at a seat in another game
        request = replace(
            request, seat=result.new_seat, mail=replace(request.mail, message_id=None)
        )
    if result.receipt and request.seat:
        match = Match(request.store, request.store.games[request.seat.game], request.now)
        if match.game.phase is not Phase.OVER:
            write_back(request, *filing.receipt(match, match.seats[request.seat.name], *notes))
            notes = []
    if notes:
        write_back(request, "Not accepted" if result.refused else result.headline, notice(*notes))
    for headline, content in result.enclosures:
        write_back(request, headline, content)


def write_back(
    request: Request, headline: str, content: Content, priority: Priority = Priority.ANSWER
) -> Letter:
    """To the seat's registered address, whatever Reply-To or Cc say."""
    store, mail = request.store, request.mail
    thread = " ".join([*mail.references[-8:], mail.message_id]) if mail.message_id else ""
    if request.seat:
        match = Match(store, store.games[request.seat.game], request.now)
        return match.write(match.seats[request.seat.name], headline, content, thread=thread)
    letter = new_letter(headline, content, priority, request.now)
    letter.address, letter.thread = mail.sender or "", thread
    return store.letters.add(letter)

"""Carrying out what a mail says. Each batch of commands is done whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from textwrap import shorten

from pbem.game import filing, overrides
from pbem.game.filing import MisdirectedError
from pbem.game.letters import indented, quoted
from pbem.game.match import open_seat
from pbem.inbox.crossing import must_answer_a_known_letter, must_be_for_this_turn
from pbem.inbox.orders import orders_in, source_of, stray_orders
from pbem.inbox.registry import Role, Trait
from pbem.inbox.script import Call, Script
from pbem.inbox.session import Answer, Request, Session
from pbem.mail import Incoming
from pbem.model.faults import Fault, RefusedError, refusal
from pbem.store import Phase

MAILINGS_A_DAY = 40
_MOST_NAMED = 5
_LONGEST_QUOTE = 200


@dataclass(frozen=True, slots=True)
class Batch:
    calls: list[Call]
    faults: list[Fault]
    with_orders: bool = False

    @property
    def to_confirm(self) -> list[Call]:
        return [call for call in self.calls if call.has(Trait.CONFIRMED)]


def batches(script: Script, role: Role) -> list[Batch]:
    """A referee's `process` must not follow an edit that failed. A player's slip in one command
    must not cost him his orders."""
    if role is Role.REFEREE:
        strays = [] if script.calls_of("orders") else stray_orders(script.prose)
        return [Batch(script.calls, [*script.faults, *script.doubts, *strays])]
    together = [call for call in script.calls if call.has(Trait.WITH_ORDERS)]
    return [
        Batch(together, [], with_orders=True),
        *(Batch([call], []) for call in script.calls if call not in together),
        *([Batch([], script.faults)] if script.faults else []),
    ]


def perform(request: Request, script: Script, batch: Batch, keep: bool = True) -> Answer:
    """Raises `RefusedError`, having changed nothing. With `keep=False` it is only tried."""
    if batch.faults:
        raise RefusedError(batch.faults)
    with request.store.transaction(keep):
        session = Session(request, request.load_match(), script)
        if batch.with_orders:
            _file_orders(session, batch.calls)
        else:
            _run_all(session, batch.calls)
        for touched in filter(None, (session.own, session.started)):
            touched.save()
    return session.answer


def attempt(request: Request, script: Script, batch: Batch, keep: bool = True) -> Answer:
    try:
        return perform(request, script, batch, keep)
    except RefusedError as error:
        return refuse(request, error, batch.with_orders)


def refuse(request: Request, error: RefusedError, of_orders: bool) -> Answer:
    if of_orders:
        opening = "Your orders were not accepted:"
    elif request.role is Role.REFEREE:
        opening = "Nothing in your mail was done:"
    else:
        opening = "This was not done:"
    notes = [opening, *_explained(error, request.mail)]
    if of_orders and request.seat and not isinstance(error, MisdirectedError):
        with open_seat(request.store, request.seat, request.now) as (match, seat):
            notes.append(filing.hold(match, seat))
    return Answer(notes=notes, refused=True)


def _explained(error: RefusedError, mail: Incoming) -> Iterator[str]:
    """Each fault with its line, since nobody can count lines on a phone."""
    lines = [line.text for line in mail.lines]
    if error.source:
        texts = (file.text for file in mail.attachments if source_of(file) == error.source)
        lines = next(filter(None, texts), "").splitlines()
    for fault in error.faults:
        yield str(RefusedError([fault], error.source))
        text = lines[fault.line - 1].strip() if 0 < fault.line <= len(lines) else ""
        if text and text not in fault.cause:
            yield quoted(shorten(text, _LONGEST_QUOTE, placeholder=" ..."))


def _file_orders(session: Session, calls: list[Call]) -> None:
    match, seat = session.match, session.seat
    prose, doubts = session.script.prose, session.script.doubts
    found = orders_in(session, seat, prose) if match.game.phase is not Phase.INVITED else None
    if doubts and (found or calls):
        raise RefusedError(doubts)
    session.answer.asides += [f"Line {doubt.line}: {doubt.cause}" for doubt in doubts]
    _run_all(session, [call for call in calls if call.command.name == "clear"])
    if found:
        match.must_be_in_play()
        must_be_for_this_turn(session, found[0])
        filing.take(match, seat, *found)
        session.answer.receipt = True
    _run_all(session, [call for call in calls if call.command.name != "clear"])


def _run_all(session: Session, calls: list[Call]) -> None:
    last_edit = next((call for call in reversed(calls) if call.has(Trait.EDIT)), None)
    names = ", ".join(list(dict.fromkeys(call.command.name for call in calls))[:_MOST_NAMED])
    for call in calls:
        session.line, session.answer.headline = call.line, f"Done: {names}"
        with _blamed_on(call):
            _must_be_allowed(session, call)
            call.command.run(session, *call.arguments)
        if call is last_edit:
            _apply_edits(session, [call for call in calls if call.has(Trait.EDIT)])


def _must_be_allowed(session: Session, call: Call) -> None:
    if call.has(Trait.TRUE_VIEW) and not session.true_view:
        cause = f"'{call.command.name}' could show hidden things to a referee who also plays."
        raise refusal(cause, "The host can give it with `pbem command`.")
    if call.has(Trait.EDIT):
        must_answer_a_known_letter(session)
    request = session.request
    if call.has(Trait.MAILS) and request.seat and not request.from_host:
        count = request.store.tally(f"mails/{request.seat.id}", request.now, timedelta(days=1))
        if count > MAILINGS_A_DAY:
            cause = f"A seat can have {MAILINGS_A_DAY} messages and copies sent in a day."
            raise refusal(cause, "Try again tomorrow.")


def _apply_edits(session: Session, calls: list[Call]) -> None:
    changed = overrides.edit(session.match, session.edits)
    session.tell("These edits are made:", indented("\n".join(call.text for call in calls)))
    if session.true_view:
        session.tell(f"Told of a change: {' and '.join(changed) or 'neither player'}.")


@contextmanager
def _blamed_on(call: Call) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        if error.source:  # the lines are a file's
            raise
        faults = (replace(fault, line=fault.line or call.line) for fault in error.faults)
        raise type(error)(faults) from None

"""Commands that act only once their sender has answered a mail to his registered address."""

import re
from dataclasses import replace
from datetime import timedelta

from pbem.game.keys import CODE
from pbem.game.letters import Notice, indented, notice
from pbem.inbox import acting
from pbem.inbox.acting import Batch
from pbem.inbox.parsing import read_script
from pbem.inbox.quoted import with_ours_quoted
from pbem.inbox.registry import Trait
from pbem.inbox.replying import write_back
from pbem.inbox.script import Call
from pbem.inbox.session import Answer, Request
from pbem.mail import Incoming, read_mail
from pbem.model.faults import refusal
from pbem.store import Confirmation, Letter

VALID_FOR = timedelta(days=3)
_YES = re.compile(
    r"(yes|ok|okay|(i )?confirm(ed)?|go ahead)\b([ ,:.!]*((i )?confirm(ed)?|go ahead|do it|please"
    rf"|thanks|thank you|new|resign|end|replace|reveal|{CODE.pattern})\b){{0,4}}"
)
_NO = re.compile(r"(no|cancel)\b.*")


def ask(request: Request, calls: list[Call], raw: bytes) -> None:
    """The mail is kept, to be read again when he answers."""
    code = CODE.new()
    _keep(request, code, write_back(request, *_question(calls, code)), raw)


def _question(calls: list[Call], code: str) -> tuple[str, Notice]:
    """With its headline, which carries the code through any reply."""
    names = " and ".join(dict.fromkeys(call.command.name for call in calls))
    return f"Please confirm {names[:60]}, {code}", notice(
        "A mail from your address asked for this, which has not been done yet:",
        indented("\n".join(call.text for call in calls)),
        f"To go ahead, reply to this mail within {VALID_FOR.days} days with the one word "
        "'confirm'. To drop it, do nothing.",
        f"A fresh mail needs the line 'confirm {code}'.",
    )


def _keep(request: Request, code: str, letter: Letter, raw: bytes) -> None:
    confirmations, address = request.store.confirmations, request.mail.sender or ""
    for old in confirmations.all(address=address):
        if old.expires < request.now:
            confirmations.remove(old)
    key = request.seat.key if request.seat else ""
    expires = request.now + VALID_FOR
    confirmations.add(
        Confirmation(
            code=code, letter=letter.id, address=address, key=key, expires=expires, request=raw
        )
    )


def pending(request: Request) -> Confirmation | None:
    """The one that this mail answers. A new key or a new player leaves none standing."""
    mail, confirmations = request.mail, request.store.confirmations
    texts = [mail.text(), mail.subject]
    if any(map(_YES.fullmatch, _typed(mail))):
        texts += [line.text for line in mail.lines]
    found = [confirmations.last(code=code) for code in CODE.find("\n".join(texts))[:1]]
    if request.parent:
        found.append(confirmations.last(letter=request.parent.id))
    key = request.seat.key if request.seat else ""
    return next(
        (
            one
            for one in found
            if one and (one.address, one.key) == (mail.sender, key) and request.now <= one.expires
        ),
        None,
    )


def _typed(mail: Incoming) -> list[str]:
    lines = (" ".join(line.lower().split()).strip(".!'\"") for line in mail.text().splitlines())
    return [line for line in lines if line]


def says_yes(mail: Incoming) -> bool:
    return any(map(_YES.fullmatch, _typed(mail)))


def _says_no(mail: Incoming) -> bool:
    return any(map(_NO.fullmatch, _typed(mail)))


def _agrees(mail: Incoming, held: list[Call]) -> bool:
    """A bare reply does. One that holds something else, such as orders, does not."""
    typed = _typed(mail)
    repeats = any(call.text.lower() in typed for call in held)
    bare = not (
        typed or mail.problem or any(file.text or file.unreadable for file in mail.attachments)
    )
    return (bare or repeats or says_yes(mail)) and not _says_no(mail)


def settle(request: Request, confirmation: Confirmation, result: Answer) -> list[str]:
    """Carry out or drop what waits for this reply. Returns the commands that are dealt with."""
    store, mail, role = request.store, request.mail, request.role
    original = with_ours_quoted(read_mail(confirmation.request, mail.arrived))
    script = read_script(original.lines, role)
    batch = next(batch for batch in acting.batches(script, role) if batch.to_confirm)
    names = " and ".join(f"'{call.command.name}'" for call in batch.to_confirm)
    if _says_no(mail):
        result.headline = "Dropped"
        result.notes.append(f"Your {names} has been dropped.")
    elif not _agrees(mail, batch.calls):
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

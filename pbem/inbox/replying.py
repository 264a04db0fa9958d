"""Putting an answer in the outbox, in the thread of the mail that it answers."""

from dataclasses import replace

from pbem.game import filing
from pbem.game.keys import without_secrets
from pbem.game.letters import Content, new_letter, notice
from pbem.game.match import Match
from pbem.inbox.session import Answer, Request
from pbem.store import Letter, Phase, Priority


def send_answer(request: Request, result: Answer) -> None:
    notes = [without_secrets(note) for note in result.notes if note]
    if result.new_seat:  # out of its thread, which may point at a seat in another game
        request = replace(
            request, seat=result.new_seat, mail=replace(request.mail, message_id=None)
        )
    if result.receipt and request.seat:
        match = Match.load(request.store, request.seat.game, request.now)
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
        match = Match.load(store, request.seat.game, request.now)
        return match.write(match.seats[request.seat.name], headline, content, thread=thread)
    letter = new_letter(headline, content, priority, request.now)
    letter.address, letter.thread = mail.sender or "", thread
    return store.letters.add(letter)

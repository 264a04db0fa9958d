"""Who sits where, and what they say to each other."""

from pbem.game import history, starting, timetable
from pbem.game.journal import Remark
from pbem.game.keys import KEY, without_secrets
from pbem.game.letters import new_letter, notice, quoted
from pbem.game.match import Match
from pbem.game.turns import send_report
from pbem.model.faults import refusal
from pbem.store import Phase, Priority, Readiness, Seat

LONGEST_MESSAGE = 4000


def relay(match: Match, sender: Seat, seats: list[Seat], text: str) -> str:
    """Pass on a message as plain text, set apart so that it cannot pass for the referee's."""
    if len(text) > LONGEST_MESSAGE:
        raise refusal(f"A message can have up to {LONGEST_MESSAGE:,} characters.")
    readers = [seat for seat in seats if seat.address and seat.accepted]
    if not readers:
        nobody = "This game has no referee." if match.referee in seats else "Nobody is there."
        raise refusal(nobody, "The message was not passed on.")
    words = without_secrets(text, (seat.key for seat in match.seats.values()))
    shown = quoted(words)
    for seat in readers:
        command = "ask" if sender is match.referee else "say"
        if seat is match.referee:
            command = f"say {sender.name}"
        match.tell(
            [seat],
            f"Message from {sender.name}",
            f"From {sender.name}:",
            shown,
            f"To answer, reply with a line that begins '{command}'.",
        )
    return f"Passed on to {' and '.join(seat.name for seat in readers)}:\n\n{shown}"


def rekey(seat: Seat) -> str:
    seat.key = KEY.new()
    return (
        "This seat has a new key. Replies to earlier mails no longer count: from now on, reply "
        "to this one or a later one."
    )


def replace(match: Match, seat: Seat, address: str) -> None:
    """An empty address hands the seat to the computer."""
    match.must_not_be_over()
    game, old = match.game, seat.address
    if address == old:
        raise refusal(f"That is who plays {seat.name} now.", "For a new key, use 'rekey'.")
    if address and address == match.opponent(seat).address:
        raise refusal("That address plays the other side, and would be sent the secrets of both.")
    if old and seat.accepted:
        headline = f"[{game.name} {seat.name}] You have been replaced"
        farewell = f"The referee has given the {seat.name} seat in {game.name} to someone else."
        letter = new_letter(headline, notice(farewell), Priority.ANSWER, match.now)
        letter.address = old
        match.store.letters.add(letter)
    _hand_over(match, seat, address)
    if game.phase is Phase.INVITED:
        starting.invite(match, [seat])
        return
    news = f"The referee has given the {seat.name} seat to "
    news += "a new player." if address else "the computer."
    if address and address == match.referee.address:
        news = f"The referee has taken the {seat.name} seat himself. Until now he could see all."
    match.record(Remark(news))
    match.tell([match.opponent(seat)], "A new opponent", news, starting.refereeing(match))
    if address:
        _welcome(match, seat)


def _hand_over(match: Match, seat: Seat, address: str) -> None:
    match.cancel_letters(seat, lambda letter: letter.kind != "report")  # meant for the old hand
    seat.address, seat.key, seat.readiness = address, KEY.new(), Readiness.WAITING
    seat.offers_draw, seat.bounced, seat.away_until = False, False, None


def _welcome(match: Match, seat: Seat) -> None:
    timetable.allow_for_newcomer(match)
    match.write(seat, "History", history.history(match, seat, true_view=False), Priority.REPORT)
    [last] = match.store.letters.latest(1, seat=seat.id, kind="report")
    letter = send_report(
        match,
        seat,
        f"You take over at turn {match.game.turn}",
        f"The referee has given you the {seat.name} seat. Its history comes in a mail of its own, "
        "and 'status' shows any orders on file.",
        starting.refereeing(match),
        terms=starting.terms(match),
    )
    letter.moment = last.moment  # any edit since then was not his to see
    match.store.letters.save(letter)

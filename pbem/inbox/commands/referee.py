"""The referee's commands, apart from edits and the timetable."""

import re

from pbem.files.scenario import read_scenario, shipped_scenario, shipped_scenarios
from pbem.game import ending, filing, overrides, seats, starting, turns
from pbem.game.journal import Ended, Remark
from pbem.game.journal_words import stage
from pbem.game.status import orders_shown
from pbem.inbox.orders import orders_in
from pbem.inbox.registry import TURN, WORD, Role, Trait, command
from pbem.inbox.seating import address_of, seating
from pbem.inbox.session import Session
from pbem.mail import Incoming
from pbem.model.faults import refusal
from pbem.model.state import Scenario
from pbem.rules.checks import check_scenario
from pbem.store import Phase

_SIDES = re.compile(r"(^|[\s{,\"])sides\"? ?:", re.IGNORECASE)


@command(
    "new GAME [SCENARIO] SIDE=ADDRESS SIDE=ADDRESS",
    Role.REFEREE,
    r" ([^\s=]+)(?: ([^\s=]+))?((?: [^\s=]+ ?= ?[^\s=]+){1,9})",
    "new ford meeting german=ann@example.org russian=bot",
    Trait.CONFIRMED,
)
def new(session: Session, name: str, scenario: str | None, players: str) -> None:
    """Starts a game with you as its referee, from the attached scenario or one that ships, and
    invites the players. Commands below it apply to the new game. The host must have listed you
    among the referees."""
    request, policy = session.request, session.request.policy
    if request.from_host:
        raise refusal("From the shell, start a game with `pbem new`.")
    if request.mail.sender not in policy.referees:
        raise refusal("You are not among those who may start games here.", "Ask the host.")
    if session.started or session.edits:
        raise refusal("'new' must be the only one, and come before any edits.")
    named = seating(re.findall(r"[^\s=]+ ?= ?[^\s=]+", players))
    seated = {side: address_of(address, policy.address) for side, address in named.items()}
    chosen = _scenario(request.mail, scenario)
    proposal = starting.Proposal(name, chosen, seated, request.mail.sender, zone=policy.zone)
    session.started = match = starting.create(request.store, proposal, request.now)
    session.answer.new_seat = match.referee
    starting.invite(match, match.players)
    session.tell(
        f"You are the referee of {match.game.name}. The players have been invited, and it begins "
        "when both have accepted. To give a command in it, reply to this mail or any later one of "
        "the game. 'help' lists the commands."
    )


def _scenario(mail: Incoming, name: str | None) -> Scenario:
    for file in mail.attachments:
        if file.unreadable and not name:
            raise refusal(file.unreadable)
    texts = {file.name: file.text for file in mail.attachments if file.text is not None}
    attached = [file for file, text in texts.items() if _SIDES.search(text)] or list(texts)
    if name:
        attached = [file for file in texts if name.lower() in (file.lower(), _stem(file))]
        if not attached:
            return shipped_scenario(name, check_scenario)
    if len(attached) != 1:
        fix = f"Attach one, or name it after the game: {', '.join(shipped_scenarios())}."
        raise refusal("There is not exactly one scenario in this mail.", fix)
    beside = {file: text.encode() for file, text in texts.items()}
    return read_scenario(texts[attached[0]], attached[0], check_scenario, beside)


def _stem(name: str) -> str:
    return name.lower().partition(".")[0]


@command(
    "say SIDE|all TEXT",
    Role.REFEREE,
    r":? ([^\s:,]+)[:,]? (.+)",
    "say all Back on Monday.",
    Trait.RELAYS | Trait.MAILS,
)
def say(session: Session, side: str, text: str) -> None:
    """Passes the rest of the line to one player, or both."""
    match = session.match
    readers = match.players if side.lower() == "all" else [match.player(side)]
    session.tell(seats.relay(match, match.referee, readers, text))


@command("rekey [SIDE]", Role.REFEREE, rf"(?: {WORD})?", "rekey german")
def rekey(session: Session, side: str | None) -> None:
    """Revokes your key or a player's, and mails the new one to its seat."""
    match = session.match
    seat = match.player(side) if side else match.referee
    if not seat.address:
        raise refusal(f"Nobody gets mail for {seat.name}.")
    news = seats.rekey(seat)
    if side or session.request.from_host:
        match.tell([seat], "New key", news)
        news = f"A new key is on its way to {seat.name}."
    session.tell(news)


@command("pause", Role.REFEREE)
def pause(session: Session) -> None:
    """Stops turns and deadlines. Orders are still taken."""
    overrides.pause(session.match)
    session.tell("The game is paused, and the players have been told.")


@command("resume", Role.REFEREE)
def resume(session: Session) -> None:
    """Ends a pause. The open turn gets its full time again."""
    overrides.resume(session.match)
    session.tell("The game goes on, and the players have been told.")


@command("preview TURN", Role.REFEREE, f" {TURN}", "preview 3", Trait.TRUE_VIEW)
def preview(session: Session, turn: str) -> None:
    """Shows you alone how the open turn would go on the orders on file, with the real dice."""
    content = turns.preview(session.match, int(turn))
    session.answer.enclosures.append((f"Preview of turn {int(turn)}", content))


@command("process TURN", Role.REFEREE, f" {TURN}", "process 3")
def process(session: Session, turn: str) -> None:
    """Runs that turn on whatever is on file, even during a pause. It does nothing unless that is
    the open turn."""
    turns.process(session.match, int(turn))
    session.tell(f"Turn {int(turn)} runs on the orders on file.")


@command("rollback TURN [reroll]", Role.REFEREE, rf" {TURN},?( re-?roll)?", "rollback 3 reroll")
def rollback(session: Session, turn: str, reroll: str | None) -> None:
    """Opens that turn again as a new revision, with its orders as drafts. The dice stay the same
    unless you write 'reroll'."""
    match = session.match
    overrides.roll_back(match, int(turn), bool(reroll))
    session.tell(
        f"{stage(match.game.turn, match.game.revision)} is open. Both players have been "
        "told, and it waits for them or for 'process'."
    )


@command("orders SIDE", Role.REFEREE, r" (?:for )?([^\s:]+):?", "orders german", Trait.TRUE_VIEW)
def orders(session: Session, side: str) -> None:
    """Files the orders in this mail for that side, whose player gets the receipt. With none in
    the mail, it shows what is on file. For both sides, type each one's orders below its line."""
    match = session.match
    match.must_be_in_play()
    seat = match.player(side)
    found = orders_in(session, seat, _lines_for(session))
    if found is None:
        session.tell(*orders_shown(match, seat))
        return
    filing.take(match, seat, *found, by_referee=True)
    match.record(Remark(f"The referee gave orders for {seat.name}."))
    if seat.address:
        match.write(seat, *filing.receipt(match, seat, "The referee has given orders for you."))
    session.tell(*orders_shown(match, seat))


def _lines_for(session: Session) -> list[str]:
    """Those of the `orders` in hand: up to the next one, and for the first, from the top."""
    starts = [call.line for call in session.script.calls_of("orders")]
    start = session.line if session.line > starts[0] else 0
    end = next((line for line in starts if line > session.line), None)
    return [""] * start + session.script.prose[start:end]


@command(
    "replace SIDE ADDRESS",
    Role.REFEREE,
    rf" {WORD} (?:with |by )?{WORD}",
    "replace german bob@example.org",
    Trait.CONFIRMED,
)
def replace(session: Session, side: str, address: str) -> None:
    """Revokes that seat's key, and gives the seat and its history to a newcomer, or to 'bot'."""
    seat = session.match.player(side)
    seats.replace(session.match, seat, address_of(address, session.request.policy.address))
    session.tell(f"The {seat.name} seat has gone to {seat.address or 'the computer'}.")


@command("end [SIDE|draw]", Role.REFEREE, rf"(?: game| {WORD})?", "end", Trait.CONFIRMED)
def end(session: Session, outcome: str | None) -> None:
    """Ends the game on the score as it stands, or with that winner, or as a draw."""
    match = session.match
    if match.game.phase is Phase.INVITED:
        starting.call_off(match)
        session.tell("The game has been called off.")
        return
    winner = match.player(outcome).name if outcome and outcome.lower() != "draw" else None
    ending.finish(match, Ended("the referee ended the game", winner, not outcome, by_referee=True))
    session.tell("The game is over. Everyone is being sent the result and the record.")

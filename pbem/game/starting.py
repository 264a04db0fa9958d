"""From a scenario and two addresses to the opening reports."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from pbem.game import record, timetable
from pbem.game.journal import Ended, Started, seed_hash
from pbem.game.keys import KEY
from pbem.game.letters import notice
from pbem.game.match import Match
from pbem.game.turns import send_report
from pbem.model.events import Played
from pbem.model.faults import refusal
from pbem.model.scenario import REFEREE
from pbem.model.state import Scenario
from pbem.rules.turn import start
from pbem.store import Game, Phase, Seat, Store, pack, unpack

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_PLAYING_REFEREE = (
    "The referee of this game also plays in it, as {}. He gets no true view of it, and every "
    "override that he makes will be in the record."
)


@dataclass(frozen=True, slots=True)
class Proposal:
    name: str
    scenario: Scenario
    players: dict[str, str]
    """By side. An empty address seats the computer."""
    referee: str = ""
    seed: str | None = None
    zone: str = "UTC"


def create(store: Store, proposal: Proposal, now: datetime) -> Match:
    """Seat everyone. Nobody is written to until `begin` or `invite`."""
    name, sides = proposal.name.lower(), proposal.scenario.setting.nations
    if not _NAME.fullmatch(name):
        fix = "Use up to 40 letters, digits and hyphens."
        raise refusal(f"'{proposal.name}' will not do as a game's name.", fix)
    if store.games.last(name=name):
        raise refusal(f"There is already a game called '{name}'.", "Choose another name.")
    _check_sides(proposal.players, sides)
    seed = secrets.token_hex(32) if proposal.seed is None else proposal.seed
    game = Game(
        name=name,
        seed=seed,
        seed_chosen=proposal.seed is not None,
        salt=secrets.token_hex(16),
        zone=proposal.zone,
    )
    store.games.add(game)
    store.scenarios[game.id] = pack(Scenario, proposal.scenario)
    addresses = {side: proposal.players[side] for side in sides} | {REFEREE: proposal.referee}
    for seat, address in addresses.items():
        store.seats.add(Seat(game=game.id, name=seat, address=address, key=KEY.new()))
    match = Match(store, game, now)
    match.record(Started(), Played(start(proposal.scenario), {}))
    return match


def _check_sides(named: Iterable[str], sides: Iterable[str]) -> None:
    fix = f"This scenario needs {' and '.join(f'{side}=ADDRESS' for side in sides)}."
    for side in named:
        if side not in sides:
            raise refusal(f"The scenario has no side called '{side}'.", fix)
    for side in sides:
        if side not in named:
            raise refusal(f"Nobody is named to play {side}.", fix)


def scenario_of(store: Store, game: Game) -> Scenario:
    scenario: Scenario = unpack(Scenario, store.scenarios[game.id])
    return scenario


def begin(match: Match) -> None:
    match.game.phase = Phase.RUNNING
    for seat in match.seats.values():
        send_report(match, seat, "Opening report", refereeing(match), terms=terms(match))
    if match.hidden_from(match.referee):
        match.write(match.referee, "The game has begun", notice(refereeing(match), *terms(match)))


def terms(match: Match) -> tuple[str, ...]:
    """What everyone is told on taking a seat."""
    chosen = (
        "The host chose the seed himself, so he could have tried it out beforehand."
        if match.game.seed_chosen
        else "The seed was drawn at random."
    )
    return (
        "Reply to any mail of this game to give orders or commands. 'help' lists the commands.",
        timetable.describe(match),
        f"The dice come from a secret seed, which you will be sent at the end. {chosen} Keep its "
        f"SHA-256, so that 'pbem verify' can check every roll: {seed_hash(match.game.seed)}",
        "The scenario is sealed too, so that no force or briefing can be changed unseen. Its seal: "
        + record.scenario_seal(record.scenario_data(match.store, match.game), match.game.salt),
    )


def refereeing(match: Match) -> str:
    if not match.referee.address:
        return "This game has no referee."
    played = [seat.name for seat in match.humans if seat.address == match.referee.address]
    return _PLAYING_REFEREE.format(" and ".join(played)) if played else ""


def invite(match: Match, seats: Iterable[Seat]) -> None:
    setting = match.state.setting
    for seat in seats:
        seat.accepted = not seat.address
        match.tell(
            [seat],
            "Invitation",
            f"{match.referee.address} invites you to play {seat.name} in '{setting.name}', a "
            f"hidden-movement tank battle of {setting.turns} turns, played by mail.",
            setting.description,
            refereeing(match),
            "Reply with the one word 'accept' or 'decline'. If you do neither, you will hear no "
            "more of it.",
        )
    _begin_if_accepted(match)


def _begin_if_accepted(match: Match) -> None:
    if all(seat.accepted for seat in match.players):
        timetable.restart_clock(match)
        begin(match)


def accept(match: Match, seat: Seat) -> str:
    if match.opponent(seat).offers_draw:
        return "To take your opponent's offer, write the one word 'draw'."
    if seat.accepted or match.game.phase is not Phase.INVITED:
        return "There is no invitation left for you to accept."
    seat.accepted = True
    match.tell([match.referee], f"{seat.name} has accepted", f"{seat.address} will play.")
    _begin_if_accepted(match)
    return f"You play {seat.name}. The opening report comes as soon as both players have accepted."


def decline(match: Match, seat: Seat) -> str:
    if match.game.phase is not Phase.INVITED:
        raise refusal("The game has already begun.", "To leave it, write 'resign'.")
    seat.accepted = False
    match.tell(
        [match.referee],
        f"{seat.name} has declined",
        f"{seat.address} will not play. Write 'replace {seat.name} ADDRESS' to invite someone "
        "else, or 'end' to call the game off.",
    )
    return "You have declined, and the referee has been told."


def call_off(match: Match) -> None:
    """End a game that never began. Nothing is revealed, so its scenario can be used again."""
    match.record(Ended("the referee called it off", by_referee=True))
    match.game.phase = Phase.OVER
    accepted = [seat for seat in match.players if seat.accepted]
    match.tell(accepted, "Called off", "The referee has called this game off.")

"""Where a game stands now, as far as each seat may know."""

from pbem.files.orders.writing import write_orders
from pbem.game import filing, timetable
from pbem.game.journal_words import stage, verdict
from pbem.game.letters import indented
from pbem.game.match import Match
from pbem.game.times import write_time
from pbem.store import Phase, Readiness, Seat

_READINESS = {
    Readiness.WAITING: "not ready",
    Readiness.HELD: "not ready (his last orders were refused)",
    Readiness.READY: "ready",
}


def status(match: Match, seat: Seat, true_view: bool) -> list[str]:
    parts = [summary(match)]
    if match.in_play:
        parts.append(f"{timetable.due_sentence(match)} {timetable.describe(match)}".strip())
    if true_view:
        parts.append(indented("\n".join(seat_line(match, player) for player in match.players)))
    elif match.in_play and seat is not match.referee:
        parts += [filing.standing(match, seat), *orders_shown(match, seat)]
        if match.opponent(seat).offers_draw:
            parts.append("Your opponent offers a draw.")
    return parts


def summary(match: Match) -> str:
    """What every seat may know."""
    game = match.game
    if game.phase is Phase.INVITED:
        return f"{game.name} begins when both players have accepted their invitations."
    if game.phase is Phase.OVER:
        result = match.state.result
        return f"{game.name} is over, and {verdict(result) if result else 'never began'}."
    paused = " The game is paused." if game.phase is Phase.PAUSED else ""
    turns = match.state.setting.turns
    return f"{stage(game.turn, game.revision)} is open in {game.name}, of {turns} turns.{paused}"


def seat_line(match: Match, seat: Seat) -> str:
    """For the referee and the host."""
    game = match.game
    if not seat.address:
        return f"{seat.name}: the computer"
    facts = [seat.address]
    if game.phase is Phase.INVITED:
        facts.append("has accepted" if seat.accepted else "has not accepted")
    elif game.phase is not Phase.OVER:
        facts.append(_READINESS[seat.readiness])
        if seat in match.awaited and game.due and match.due and game.due < match.now:
            facts.append("LATE")
    if seat.away_until and seat.away_until > match.now:
        facts.append(f"away until {write_time(seat.away_until, game.zone)}")
    if seat.bounced:
        facts.append("his mail bounces")
    return f"{seat.name}: {', '.join(facts)}"


def orders_shown(match: Match, seat: Seat) -> list[str]:
    orders = filing.filed(match, seat, match.game.turn, match.game.revision)
    if orders is None:
        return [f"There are no orders on file for {seat.name}."]
    return [f"On file for {seat.name}:", indented(write_orders(orders))]

"""What a seat may look up: where the game stands, and what it has been sent and has ordered."""

from pbem.board.hexes import label
from pbem.files.orders.writing import write_orders
from pbem.game import filing, timetable
from pbem.game.journal import Edited, Ended, Entry, Remark, RolledBack
from pbem.game.letters import Copy, History, indented
from pbem.game.match import Match
from pbem.game.times import write_time
from pbem.model import edits
from pbem.model.faults import refusal
from pbem.model.orders import Orders
from pbem.model.state import Result
from pbem.store import Delivery, Filing, Letter, Moment, Phase, Readiness, Seat, unpack


def write_edit(edit: edits.Edit) -> str:
    """As the referee's command."""
    match edit:
        case edits.MoveUnit():
            return f"move {edit.unit} {label(edit.hex)}"
        case edits.SetHits():
            return f"hits {edit.unit} {edit.hits:g}"
        case edits.AddUnit():
            return f"add {edit.side} {edit.unit} {edit.counter.type} {label(edit.hex)}"
        case edits.RemoveUnit() | edits.Reveal():
            return f"{edit.kind} {edit.unit}"
        case edits.SetTerrain():
            return f"terrain {label(edit.hex)} {edit.terrain.words}"
        case edits.SetMines():
            return f"mine {label(edit.hex)} {edit.side if edit.laid else 'off'}".rstrip()
        case edits.SetSpotting():
            return f"spotting {'-'.join(map(str, edit.ranges))}"


def overrides_in(entry: Entry) -> list[str]:
    """What the referee did, in words. Not for a player while the game runs."""
    match entry:
        case Edited():
            return [write_edit(edit) for edit in entry.edits]
        case RolledBack():
            return [f"rollback {entry.turn}{' reroll' if entry.reroll else ''}"]
        case Ended(by_referee=True):
            return [f"end {entry.winner or ('' if entry.by_score else 'draw')}".rstrip()]
        case Remark():
            return [entry.text]
    return []


def stage(turn: int, revision: int) -> str:
    return f"Turn {turn}" + (f", revision {revision}" if revision > 1 else "")


def verdict(result: Result) -> str:
    outcome = f"the {result.winner} side wins" if result.winner else "it is a draw"
    return f"{outcome}: {result.reason}"


def reports(match: Match, seat: Seat) -> list[tuple[Moment, Letter]]:
    """Those that the seat may read. One that was rolled back before it left is still a secret."""
    if match.hidden_from(seat):
        return []
    moments = {moment.id: moment for moment in match.store.moments.all(game=match.game.id)}
    unrestricted = seat is match.referee or match.game.phase is Phase.OVER
    return [
        (moments[letter.moment], letter)
        for letter in match.store.letters.all(seat=seat.id, kind="report")
        if unrestricted or letter.delivery is Delivery.SENT or not moments[letter.moment].discarded
    ]


def resend(match: Match, seat: Seat, turn: int | None) -> list[tuple[str, Copy]]:
    if match.hidden_from(seat):
        raise refusal("A referee who also plays gets no true view.", "Ask as the player.")
    live = [(moment, letter) for moment, letter in reports(match, seat) if not moment.discarded]
    if not live:
        raise refusal("There is no report yet.")
    by_turn = {0: live[0][1]} | {one.turn: letter for one, letter in live if one.kind == "turn"}
    if turn is None:
        ends = match.store.letters.all(seat=match.referee.id, kind="disclosure")
        wanted = [live[-1][1], *(end for end in ends if end.moment == match.game.moment)]
    elif turn in by_turn:
        wanted = [by_turn[turn]]
    else:
        fix = f"Name one from 0 to {max(by_turn)}, or none for the latest."
        raise refusal(f"There is no report of turn {turn}.", fix)
    return [(f"{letter.headline} (sent again)", Copy(letter.id)) for letter in wanted]


def write_filing(match: Match, filed: Filing) -> str:
    by = ", set by the referee" if filed.by_referee else ""
    when = write_time(filed.at, match.game.zone)
    return f"# On file from {when}{by}\n{write_orders(unpack(Orders, filed.orders))}".rstrip()


def history(match: Match, seat: Seat, true_view: bool) -> History:
    readable = reports(match, seat)
    sent = [
        f"{letter.headline}{' (since rolled back)' if moment.discarded else ''}"
        for moment, letter in readable
    ]
    parts = ["Reports, whose texts are attached. 'resend TURN' sends one again with its maps."]
    parts = [*parts, indented("\n".join(sent))] if sent else ["There are no reports to show."]
    for player in match.players:
        if player is seat or true_view:
            filings = match.store.filings.all(seat=player.id)
            final = {(one.turn, one.revision): one for one in filings}
            for at, one in final.items():
                parts += [f"{stage(*at)}, {player.name}:", indented(write_filing(match, one))]
    if true_view:
        log = [
            f"{stage(moment.turn, moment.revision)}: {line}"
            for moment in match.store.moments.all(game=match.game.id)
            for line in overrides_in(unpack(Entry, moment.entry))
        ]
        parts += ["Overrides:", indented("\n".join(log) or "none")]
    return History("\n\n".join(parts), tuple(letter.id for _, letter in readable))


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


_READINESS = {
    Readiness.WAITING: "not ready",
    Readiness.HELD: "not ready (his last orders were refused)",
    Readiness.READY: "ready",
}


def status(match: Match, seat: Seat, true_view: bool) -> list[str]:
    in_play = match.game.phase in (Phase.RUNNING, Phase.PAUSED)
    parts = [summary(match)]
    if in_play:
        parts.append(f"{timetable.due_sentence(match)} {timetable.describe(match)}".strip())
    if true_view:
        parts.append(indented("\n".join(seat_line(match, player) for player in match.players)))
    elif in_play and seat is not match.referee:
        parts += [filing.standing(match, seat), *orders_shown(match, seat)]
        if match.opponent(seat).offers_draw:
            parts.append("Your opponent offers a draw.")
    return parts


def orders_shown(match: Match, seat: Seat) -> list[str]:
    orders = filing.filed(match, seat, match.game.turn, match.game.revision)
    if orders is None:
        return [f"There are no orders on file for {seat.name}."]
    return [f"On file for {seat.name}:", indented(write_orders(orders))]

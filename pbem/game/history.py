"""What a seat may look up: the reports that it was sent, and the orders that it gave."""

from pbem.files.orders.writing import write_orders
from pbem.game.journal import Entry
from pbem.game.journal_words import overrides_in, stage
from pbem.game.letters import Copy, History, indented
from pbem.game.match import Match
from pbem.game.times import write_time
from pbem.model.faults import refusal
from pbem.model.orders import Orders
from pbem.store import Delivery, Filing, Letter, Moment, Phase, Seat, unpack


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

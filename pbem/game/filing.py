"""A side's orders for the open turn: taking, amending and releasing them."""

from dataclasses import replace

from pbem.game.letters import Receipt
from pbem.game.match import Match
from pbem.game.times import write_length
from pbem.model.faults import Fault, RefusedError
from pbem.model.orders import Orders
from pbem.rules.checks import check_orders
from pbem.store import Filing, Phase, Readiness, Seat, pack, unpack


class MisdirectedError(RefusedError):
    """Orders for another game, side, turn or revision. They say nothing about the open turn."""


def filed(match: Match, seat: Seat, turn: int, revision: int) -> Orders | None:
    filing = match.store.filings.last(seat=seat.id, turn=turn, revision=revision)
    return unpack(Orders, filing.orders) if filing else None


def on_file(match: Match, seat: Seat) -> Orders:
    orders = filed(match, seat, match.game.turn, match.game.revision)
    return orders or _headed(match, seat, Orders())


def _headed(match: Match, seat: Seat, orders: Orders) -> Orders:
    game = match.game
    return replace(
        orders, game=game.name, side=seat.name, turn=game.turn, revision=game.revision, ready=True
    )


def keep(match: Match, seat: Seat, orders: Orders, by_referee: bool = False) -> None:
    """Put these in the place of whatever is on file."""
    filing = Filing(
        seat=seat.id,
        turn=match.game.turn,
        revision=match.game.revision,
        at=match.now,
        orders=pack(Orders, _headed(match, seat, orders)),
        by_referee=by_referee,
    )
    match.store.filings.add(filing)


def take(match: Match, seat: Seat, orders: Orders, source: str, by_referee: bool = False) -> None:
    match.must_be_in_play()
    if fault := _misdirection(match, seat, orders):
        raise MisdirectedError([fault], source)
    amended = on_file(match, seat).amended(orders)
    if faults := check_orders(match.state.position(seat.name), amended):
        raise RefusedError(faults, source)
    if orders.units or orders.defaults.given():
        keep(match, seat, amended, by_referee)
    seat.readiness = Readiness.READY if orders.ready else Readiness.WAITING


def _misdirection(match: Match, seat: Seat, orders: Orders) -> Fault | None:
    game = match.game
    latest = "Start from the template in your latest report, which 'resend' will send again."
    elsewhere = "Send them in reply to a mail of that seat, or correct the line."
    for header, wanted, instead, fix in (
        ("game", game.name, f"this is the game {game.name}", elsewhere),
        ("side", seat.name, f"this seat is {seat.name}", elsewhere),
        ("turn", game.turn, f"turn {game.turn} is open", latest),
        ("revision", game.revision, f"turn {game.turn} is at revision {game.revision}", latest),
    ):
        if (given := getattr(orders, header)) not in (None, wanted):
            cause = f"These orders are for {header} {given}, but {instead}."
            return Fault(cause, fix, orders.lines.get(header, 0))
    return None


def clear(match: Match, seat: Seat) -> None:
    match.must_be_in_play()
    keep(match, seat, Orders())
    seat.readiness = Readiness.WAITING


def hold(match: Match, seat: Seat) -> str:
    """After a refused set, the turn must not run on orders that he meant to change."""
    if seat is match.referee or not match.in_play:
        return ""
    seat.readiness = Readiness.HELD
    until = f" until {match.due}" if match.due and match.game.proceed else ""
    return (
        f"Your orders on file have not changed, and turn {match.game.turn} waits for you{until}. "
        "Send the whole set again, corrected, or the one word 'ready' to go on with what is on "
        "file."
    )


def drop_impossible(match: Match, seat: Seat) -> str:
    """After an override, take off the file whatever can no longer be done, and say so."""
    position, orders = match.state.position(seat.name), on_file(match, seat)
    dropped: list[Fault] = []
    while faults := check_orders(position, orders):
        dropped += faults
        blamed = {fault.unit for fault in faults}
        units = {id: order for id, order in orders.units.items() if id not in blamed}
        orders = replace(orders, units=units) if units != orders.units else Orders()
    if not dropped:
        return ""
    keep(match, seat, orders, by_referee=True)
    seat.readiness = Readiness.HELD
    causes = " ".join(fault.cause for fault in dropped)
    return (
        f"Some of your orders can no longer be carried out, and are off the file. {causes} "
        "The turn waits for new orders from you, or the one word 'ready'."
    )


def standing(match: Match, seat: Seat) -> str:
    """Of this seat alone: whether the other is ready is not his to know."""
    game = match.game
    if seat.readiness is not Readiness.READY:
        return f"Turn {game.turn} waits for you: send orders, or the one word 'ready'."
    if game.phase is Phase.PAUSED:
        return f"You are ready for turn {game.turn}, but the game is paused."
    when = f"{write_length(game.grace)} after" if game.grace else "as soon as"
    return f"You are ready. Turn {game.turn} runs {when} both sides are."


def receipt(match: Match, seat: Seat, *notes: str) -> tuple[str, Receipt]:
    """With its headline."""
    ready = seat.readiness is Readiness.READY
    orders = replace(on_file(match, seat), ready=ready)
    headline = f"Turn {match.game.turn} orders {'received' if ready else 'on file, not ready'}"
    usual = match.game.phase is Phase.RUNNING and not match.game.grace  # as the receipt itself says
    return headline, Receipt(orders, match.cover(*notes, "" if usual else standing(match, seat)))

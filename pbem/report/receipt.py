"""The answer to a set of orders: all that is on file, and what will come of it."""

from collections.abc import Iterator

from pbem.model.orders import Orders
from pbem.model.wording import counted
from pbem.report import maps
from pbem.report.document import Cover, Document
from pbem.report.page.binding import bind
from pbem.report.page.blocks import (
    Block,
    Callout,
    Figure,
    Heading,
    Page,
    Paragraph,
    Points,
    Tone,
    strong,
)
from pbem.report.words import business
from pbem.report.words.plans import plans, warnings
from pbem.view import Forecast, View

_HOW_TO_AMEND = (
    "Until the turn runs, you can reply with new lines for just the units that you want to change."
    " To start over, reply with the one word 'clear'."
)


def render_receipt(view: View, orders: Orders, forecast: Forecast, cover: Cover) -> Document:
    """`orders` is all that is on file, and `orders.ready` whether it releases the turn."""
    doubts = warnings(view, forecast)
    blocks = [*_standing(orders, cover), *business.notes(cover)]
    if doubts:
        blocks += [Heading("Worth a second look"), Points(doubts)]
    blocks += [Figure(maps.routes(view, forecast)), *plans(view, orders, forecast)]
    blocks += [Heading("To change anything"), Paragraph(_HOW_TO_AMEND)]
    turn = business.turn_name(view.turn)
    headline = f"Orders for {turn} {'received' if orders.ready else 'held as a draft'}"
    if doubts:
        headline += f", with {counted(len(doubts), 'warning')}"
    addressee = business.addressee(view, cover)
    return bind(Page(headline, f"Receipt for {turn}", view.setting.name, addressee, blocks))


def _standing(orders: Orders, cover: Cover) -> Iterator[Block]:
    if orders.ready:
        words = "It runs when your opponent is ready too."
        yield Callout(
            f"{strong('Your orders are in, and the turn is released.')} {words}", Tone.GAIN
        )
    else:
        by = f" by {strong(cover.due)}" if cover.due else ""
        words = f"To release it, reply{by} with the one word 'ready'."
        yield Callout(f"{strong('Your orders are saved, but the turn waits.')} {words}", Tone.ALERT)

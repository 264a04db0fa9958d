import pytest

from pbem.report.document import Cover
from pbem.report.receipt import render_receipt
from pbem.report.report import render_report
from pbem.view import forecast, view_of
from tests.report.battles import FORD, FORD_ORDERS, begin, brawl, orders_in, play

MAILED = Cover(due="Friday 6 June, 20:00 CEST", reply_to="judge@example.org")


def _documents(text, orders, turns):
    """Each view of a game with its document, by name."""
    state = begin(text)
    opening = view_of("ford", "german", state)
    given = orders_in(state, "german", orders["german"])
    receipt = render_receipt(opening, given, forecast(opening.position, given), MAILED)
    found = {"opening": (opening, render_report(opening, MAILED)), "receipt": (opening, receipt)}
    for turn in range(1, turns + 1):
        state, views = play(state, orders if turn == 1 else None)
        found |= {f"{seat}-{turn}": (v, render_report(v, MAILED)) for seat, v in views.items()}
    return found


@pytest.fixture(scope="session")
def ford():
    return _documents(FORD, FORD_ORDERS, 3)


@pytest.fixture(scope="session")
def heavy_fight():
    return _documents(*brawl(), 1)

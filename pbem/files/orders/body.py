"""Orders typed in a mail, with greetings and chat around them."""

from collections.abc import Collection, Sequence

from pbem.files import limits
from pbem.files.orders.prose import touches_the_game
from pbem.files.orders.reading import Sheet
from pbem.files.text import lines_of
from pbem.model.faults import RefusedError
from pbem.model.orders import Orders


def find_orders(lines: Sequence[str], unit_ids: Collection[str], source: str = "") -> Orders | None:
    """`None` if there are none, or only an unedited template.

    Faults count lines from 1, so pass a blank in place of each quoted line and each command.
    """
    sheet = _sheet(lines, unit_ids, source)
    return sheet.orders if sheet.says_something else None


def chat_about_the_game(lines: Sequence[str], unit_ids: Collection[str]) -> list[int]:
    """The numbers of the lines that name a unit or a hex, and are passed over all the same."""
    prose = _sheet(lines, unit_ids, "").prose
    return [number for text, number in prose if touches_the_game(text, unit_ids)]


def _sheet(lines: Sequence[str], unit_ids: Collection[str], source: str) -> Sheet:
    # Each must stay one line, whatever strange breaks it holds.
    text = "\n".join(" ".join(line.splitlines()) for line in lines).rstrip()
    return Sheet(lines_of(text, source, limits.ORDER_BYTES), source, frozenset(unit_ids))


def looks_like_order(line: str, unit_ids: Collection[str]) -> bool:
    """Whether it gives or tries to give one. The template's lines as they were sent do not."""
    try:
        return _orders_something(line, unit_ids)
    except RefusedError:
        return True


def is_order(line: str, unit_ids: Collection[str] = ()) -> bool:
    """Whether it is a faultless order to some unit, which need not exist."""
    try:
        return _orders_something(line, unit_ids)
    except RefusedError:
        return False


def _orders_something(line: str, unit_ids: Collection[str]) -> bool:
    orders = find_orders([line], unit_ids)
    return orders is not None and bool(orders.units or orders.defaults.given())

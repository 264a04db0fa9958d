"""Orders typed in a mail, with greetings and chat around them."""

from collections.abc import Collection, Sequence

from pbem.files import limits
from pbem.files.orders import Sheet
from pbem.files.text import lines_of
from pbem.model.faults import RefusedError
from pbem.model.orders import Orders


def find_orders(lines: Sequence[str], unit_ids: Collection[str]) -> Orders | None:
    """`None` if there are none, or only an unedited template.

    Faults count lines from 1, so pass a blank in place of each quoted line and each command.
    """
    # Each must stay one line, whatever strange breaks it holds.
    text = "\n".join(" ".join(line.splitlines()) for line in lines).rstrip()
    sheet = Sheet(lines_of(text, "", limits.ORDER_BYTES), "", frozenset(unit_ids))
    return sheet.orders if sheet.says_something else None


def looks_like_order(line: str, unit_ids: Collection[str]) -> bool:
    """Whether it gives or tries to give one. The template's lines as they were sent do not."""
    try:
        orders = find_orders([line], unit_ids)
    except RefusedError:
        return True
    return orders is not None and bool(orders.units or orders.defaults.given())

"""A typed line as orders: the order language, and a few short cuts into it."""

import re
from collections.abc import Collection

from pbem.board.hexes import parse_hex
from pbem.files.orders import read_orders
from pbem.model.faults import refusal
from pbem.model.orders import Orders
from pbem.play.counters import shortened

_NUMBERED = re.compile(r"#\s*(?=[0-9])")
_AIMED = re.compile(
    r"^(?:(?:fire|shoot)(?: (?:at|on))? )?(?=contact-[0-9])|^fire (?:at |on )?(?=[a-z]+[0-9])"
)


def spelt_out(line: str, own: Collection[str]) -> str:
    """A line may begin with a unit's name as the map shortens it, which no command is like."""
    first = re.split(r"[\s:]", line)[0]
    meant = [id for id in own if shortened(id, 4) == first]
    return meant[0] + line[len(first) :] if len(meant) == 1 and first[-1].isdigit() else line


def orders_in(line: str, unit: str, pointing: str, own: Collection[str]) -> Orders:
    """The line is for `unit` unless it names another. `pointing` goes before a bare hex."""
    line = _NUMBERED.sub("contact-", line)
    name, rest = re.split(r"\s*:\s*|\s+|$", line, maxsplit=1)
    if name not in own and ":" not in line:
        name, rest = unit, line
    if not name:
        raise refusal("No unit is taken up.", "Type its id first.")
    if rest in ("fire", "shoot"):
        rest = "shoot 1"
    elif rest and parse_hex(re.split(r"[\s,]", rest)[0]):
        rest = f"{pointing} {rest}"
    orders = read_orders(f"{name}: {_AIMED.sub('targets ', rest)}", "")
    if not orders.units and not orders.defaults.given():
        raise refusal("That gives no order.", "Type 'help'.")
    return Orders(orders.units, orders.defaults)

"""`SIDE=ADDRESS`, by mail or from the shell."""

import re
from collections.abc import Iterable

from pbem.files.text import folded
from pbem.mail import is_address
from pbem.model.faults import refusal
from pbem.model.wording import shown

COMPUTER = "bot"
_LINK = re.compile(r"<mailto:[^>]*>")  # which Outlook adds to any address that is typed


def address_of(text: str, own: str) -> str:
    """Empty for the computer. `own` is the daemon's address."""
    address = _LINK.sub("", folded(text)).strip('<>",;')
    if address == COMPUTER:
        return ""
    if not is_address(address):
        raise refusal(f"{shown(text)} is not a mail address.", "Write it as name@example.org.")
    if address == own:
        raise refusal(f"{own} is the referee program's own address, so it cannot have a seat.")
    return address


def seating(pairs: Iterable[str]) -> dict[str, str]:
    """By side, each address as it was written."""
    players: dict[str, str] = {}
    for pair in pairs:
        side, equals, address = map(folded, pair.partition("="))
        if not equals:
            raise refusal(f"{shown(pair)} does not name a side.", "Write SIDE=ADDRESS or SIDE=bot.")
        if side in players:
            raise refusal(f"{side} is given two players.")
        players[side] = address
    return players

"""What stands in each hex, as a few coloured characters."""

from collections.abc import Iterator
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.model.counters import UnitClass
from pbem.model.knowledge import Contact, FeatureKind
from pbem.model.units import Status, Unit, in_order
from pbem.model.wording import in_halves
from pbem.report.maps.liveries import GREY, liveries
from pbem.view import View

FOCUS = "bold #1c1c1c on #fcd83c"
_CLASSES = {
    None: "?",
    UnitClass.TANK: "tank",
    UnitClass.TRANSPORT: "tpt",
    UnitClass.INFANTRY: "inf",
    UnitClass.GUN: "gun",
}
_FEATURES = {
    FeatureKind.MINES: ("mine", "bold #fcfcf8 on #7c2c9c"),
    FeatureKind.FORT: ("fort", "#fcfcf8 on #707074"),
    FeatureKind.BLOCK: ("XXXX", "#fcfcf8 on #707074"),
    FeatureKind.WRECK: ("wrck", "#fcfcf8 on #707074"),
}


class Piece(NamedTuple):
    """Up to four characters above and below, and two for the small map."""

    name: str
    state: str
    short: str
    style: str


def side_style(view: View, side: str) -> str:
    grey = liveries(view.setting)[side] is GREY
    return "bold #fcfcf8 on #18448c" if grey else "bold #fcfcf8 on #9c2c20"


def pieces(view: View, focus: str) -> dict[Hex, Piece]:
    """The top one in each hex, with a count of any more troops."""
    top = {
        f.hex: Piece(_FEATURES[f.kind][0], "", _FEATURES[f.kind][0][:2], _FEATURES[f.kind][1])
        for f in sorted(view.features, key=lambda feature: feature.kind is FeatureKind.MINES)
    }
    for contact in view.contacts.values():
        if not (contact.in_sight or contact.destroyed) and contact.seen_on >= view.turn - 1:
            name = f"#{contact.number}"
            top[contact.hex] = Piece(f"{name}?", "", "??", "italic #504040 on #d0b8b0")
    stacks: dict[Hex, list[Piece]] = {}
    for hex, piece in _troops(view, focus):
        stacks.setdefault(hex, []).append(piece)
    for hex, (first, *rest) in stacks.items():
        top[hex] = first._replace(state=f"{first.state[:2]}+{len(rest)}") if rest else first
    return top


def _troops(view: View, focus: str) -> Iterator[tuple[Hex, Piece]]:
    for unit in sorted(view.units.values(), key=lambda u: (u.id != focus, in_order(u.id))):
        waiting = unit.status is Status.UNDEPLOYED or unit.id == focus
        if unit.on_map or (waiting and not unit.carrier):
            style = FOCUS if unit.id == focus else side_style(view, unit.side)
            piece = Piece(shortened(unit.id, 4), _state(unit), shortened(unit.id, 2), style)
            yield unit.hex, piece
    for contact in view.contacts.values():
        if contact.in_sight:
            style = side_style(view, view.setting.enemy_of(view.seat))
            name = f"#{contact.number}"
            state = _damage(contact) or _CLASSES[contact.unit_class]
            yield contact.hex, Piece(name, state, name[-2:], style)


def shortened(id: str, width: int) -> str:
    """It keeps the number, by which like units are told apart."""
    stem = id.rstrip("0123456789")
    number = id[len(stem) :][1 - width :]
    return id if len(id) <= width else stem[: width - len(number)] + number


def _damage(unit: Unit | Contact) -> str:
    """Not as the rules word it, since D2 would look like the hex's label."""
    return f"×{in_halves(unit.hits)}" if unit.hits else ""


def _state(unit: Unit) -> str:
    return _damage(unit) or ("dug" if unit.dug_in else "load" if unit.passenger else "")

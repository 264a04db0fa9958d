"""Which part of the map is shown, and what is drawn over it."""

from dataclasses import dataclass, replace
from functools import partial

from pbem.board.hexes import Hex, column_row, distance, hex_at, hexside, label, parse_hex
from pbem.model.events import Moved
from pbem.model.orders import Orders
from pbem.model.state import Position
from pbem.model.units import Status, Unit
from pbem.rules.issuing import with_orders
from pbem.rules.setup import chosen_hex
from pbem.view import View, forecast

_SCROLL = {"n": (0, -4), "s": (0, 4), "e": (6, 0), "w": (-6, 0)}


@dataclass(slots=True)
class Camera:
    zoomed_out: bool = False
    looking_at: Hex | None = None
    """If the player has turned it away from the matter in hand."""

    def obey(self, line: str, view: View, centre: Hex) -> str | None:
        """Gives a remark, or `None` if the line is not about the map."""
        board, (word, _, place) = view.setting.board, line.partition(" ")
        if line == "zoom":
            self.zoomed_out = not self.zoomed_out
            return ""
        if line in _SCROLL:
            (column, row), (right, down) = column_row(centre), _SCROLL[line]
            column, row = min(column + right, board.columns - 1), min(row + down, board.rows - 1)
            self.looking_at = hex_at(max(column, 0), max(row, 0))
            return ""
        if word != "look":
            return None
        hex = parse_hex(place)
        if not hex or hex not in board:
            return "Name a hex on the map, as in 'look D4'."
        self.looking_at = hex
        return _about(view, hex)


def middle(view: View, unit: Unit | None, target: Hex | None) -> Hex:
    """Near the unit, leaning towards the target or else the nearest enemy in sight."""
    units = [u for u in view.units.values() if u.status in (Status.ACTIVE, Status.UNDEPLOYED)]
    hexes = sorted(u.hex for u in ([unit] if unit else units or view.units.values()))
    here = hexes[len(hexes) // 2]
    enemies = [contact.hex for contact in view.contacts.values() if contact.in_sight] or [here]
    there = target or min(enemies, key=partial(distance, here))
    (column, row), (far_column, far_row) = column_row(here), column_row(there)
    right, down = (far_column - column + 1) // 2, (far_row - row + 1) // 2
    return hex_at(column + max(-4, min(right, 4)), row + max(-3, min(down, 3)))


def as_plotted(view: View, position: Position, orders: Orders) -> View:
    """With the units holding their new orders, and standing where they are to be set up."""
    ordered = with_orders(position.force, orders)
    for unit in ordered.units.values():
        unit.hex = chosen_hex(unit) or unit.hex
    forces = tuple(ordered if force.side == ordered.side else force for force in view.forces)
    return replace(view, forces=forces)


def routes(position: Position, orders: Orders) -> set[Hex]:
    """The hexes that the side's units will enter this turn, if they meet no enemy."""
    plans = forecast(position, orders).plans.values() if position.turn else ()
    foreseen = (event for plan in plans for turn, event in plan.events if turn == position.turn)
    return {event.to for event in foreseen if isinstance(event, Moved)}


def _about(view: View, hex: Hex) -> str:
    board = view.setting.board
    things = [board.terrain[hex].words, *["road"] * (hex in board.roads)]
    for near in board.neighbours(hex):
        if colours := board.colours.get(hexside(hex, near)):
            things.append(f"{' and '.join(sorted(colours))} side to {label(near)}")
    things += [place.name for place in view.setting.map.places if place.hex == hex]
    things += [feature.kind for feature in view.features if feature.hex == hex]
    things += [unit.id for unit in view.units.values() if unit.on_map and unit.hex == hex]
    things += [c.id for c in view.contacts.values() if c.in_sight and c.hex == hex]
    return f"{label(hex)}: {', '.join(things)}."

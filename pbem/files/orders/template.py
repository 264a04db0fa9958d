"""The `orders.yaml` that comes with each report, to be filled in."""

from textwrap import shorten

from pbem.board.hexes import Hex, distance, hex_at, label
from pbem.board.terrain import Terrain
from pbem.files import limits
from pbem.files.orders.reading import Sheet
from pbem.files.text import lines_of
from pbem.model.faults import RefusedError
from pbem.model.state import Position
from pbem.model.units import Status, Unit, in_order

_NO_UNITS = "You have no units to give orders to this turn."
_WIDTH = 66
"""Short enough not to be wrapped, even when indented or quoted."""


def order_template(game: str, position: Position, revision: int = 1) -> str:
    force = position.force
    units = [force.units[id] for id in sorted(force.units, key=in_order) if force.units[id].in_play]
    if position.turn == 0:
        units = [unit for unit in units if unit.status is Status.UNDEPLOYED and not unit.carrier]
    lines = heading_of(game, position, revision)
    lines += [_remark(text) for text in _advice(position, units)]
    lines += ["units:"] if units else []
    for unit in units:
        # The remark has its own line, so that an order typed at the end of one is never lost in it.
        lines += [_remark(_about(unit), "  "), f"  {unit.id}:"]
    return "\n".join(lines) + "\n"


def heading_of(game: str, position: Position, revision: int) -> list[str]:
    lines = [f"game: {game}", f"side: {position.force.side.name}", f"turn: {position.turn}"]
    return lines if revision == 1 else [*lines, f"revision: {revision}"]


def is_unedited(text: bytes | str) -> bool:
    """Whether it is a template that gives no unit anything."""
    try:
        lines = lines_of(text, "", limits.ORDER_BYTES)
        sheet = Sheet(lines, "")
    except RefusedError:
        return False
    return (sheet.slots > 0 or _remark(_NO_UNITS) in lines) and not sheet.says_something


def _advice(position: Position, units: list[Unit]) -> list[str]:
    if not units:
        return [_NO_UNITS]
    if position.turn == 0:
        example = f"{units[0].id}: deploy {label(units[0].zone[len(units[0].zone) // 2])}"
        return ["Set each unit up in its zone, for example:", example]
    mover = max(units, key=lambda unit: (unit.on_map, unit.counter.move > 0, unit.counter.attack))
    ahead = label(_ahead(position, mover))
    example = f"move {ahead}, on contact continue" if mover.counter.move else "fire free"
    return [
        "Write each order after its unit's colon, for example:",
        f"{mover.id}: {example}",
        "A unit left blank goes on with the orders that it has.",
    ]


def _ahead(position: Position, unit: Unit) -> Hex:
    """Open ground a little way towards the middle of the map."""
    board = position.setting.board
    middle = hex_at(board.columns // 2, board.rows // 2)

    def merit(hex: Hex) -> tuple[bool, bool, int]:
        return hex != unit.hex, board.terrain[hex] is Terrain.CLEAR, -distance(hex, middle)

    return max(board.within(unit.hex, 3), key=merit)


def _about(unit: Unit) -> str:
    if unit.carrier:
        return f"{unit.counter.name}, aboard {unit.carrier}"
    if unit.status is Status.UNDEPLOYED:
        where = f"at {label(unit.hex)} unless you say otherwise"
    elif unit.status is Status.DUE:
        where = f"enters at {label(unit.hex)} on turn {unit.due}"
    else:
        where = f"at {label(unit.hex)}"
    return f"{unit.counter.name}, {where}" + (f", with {unit.passenger}" if unit.passenger else "")


def _remark(text: str, indent: str = "") -> str:
    return f"{indent}# {shorten(text, _WIDTH - len(indent) - 2, placeholder='...')}"

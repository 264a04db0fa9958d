"""What a seat's map carries before anything stands on it: names, objectives and set-up zones."""

from collections.abc import Iterable

from pbem.board.hexes import STEPS, Hex
from pbem.board.terrain import Edge
from pbem.model.units import Status
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.grid import polar
from pbem.report.maps.liveries import liveries
from pbem.report.maps.sheet import Sheet
from pbem.view import View

_OUTWARDS = {Edge.NORTH: 0, Edge.EAST: 90, Edge.SOUTH: 180, Edge.WEST: 270}


def objective_hexes(view: View) -> list[Hex]:
    return sorted({hex for force in view.forces for hex in force.side.victory.objective_hexes})


def draw_briefing(sheet: Sheet, view: View) -> None:
    colours = liveries(view.setting)
    for force in view.forces:
        ink = colours[force.side.name].line
        waiting = (unit for unit in force.units.values() if unit.status is Status.UNDEPLOYED)
        for zone in dict.fromkeys(unit.zone for unit in waiting):
            _zone(sheet, zone, ink)
        for exit in force.side.victory.exits:
            _exit(sheet, view, exit.edge, ink)
    for hex in objective_hexes(view):
        sheet.shown.add("objective")
        sheet.mark(marks.border(sheet.grid, inks.YELLOW), hex)
        sheet.mark(marks.objective(sheet.grid), hex, (0, 0.1))
    for place in view.setting.map.places:
        x, y = sheet.at(place.hex)
        if sheet.inside.holds((x, y)):
            sheet.label(marks.place_name(place.name, sheet.grid), (x, y + sheet.grid.half * 0.7))


def _zone(sheet: Sheet, hexes: Iterable[Hex], ink: inks.Ink) -> None:
    sheet.shown.add("zone")
    zone = set(hexes)
    for hex in sorted(zone):
        sheet.mark(marks.hatching(sheet.grid, ink), hex)
        for side, step in enumerate(STEPS):
            if hex + step not in zone:
                sheet.mark(marks.fence(sheet.grid, side, ink), hex)


def _exit(sheet: Sheet, view: View, edge: Edge, ink: inks.Ink) -> None:
    sheet.shown.add("exit")
    board, degrees = view.setting.board, _OUTWARDS[edge]
    arrow = marks.arrowhead(sheet.grid.radius, degrees, ink)
    for hex, _ in sheet.grid.hexes(sheet.box):
        if hex in board and edge in board.edges(hex):
            for along in (-0.1, 0.25):
                sheet.mark(arrow, hex, polar(along, degrees, (0, 0.1)))

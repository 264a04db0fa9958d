"""Pictures of the whole map."""

import math
from collections.abc import Container, Mapping

from pbem.board.hexes import Hex, label
from pbem.board.sight import field_of_view
from pbem.board.terrain import Map
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.action import Action, action_in
from pbem.report.maps.chart import Chart
from pbem.report.maps.framing import ACROSS
from pbem.report.maps.grid import Box, grid_for
from pbem.report.maps.ground import ground
from pbem.report.maps.pen import lettering
from pbem.report.maps.picture import Picture, png
from pbem.report.maps.scene import Scene
from pbem.report.maps.sheet import Sheet
from pbem.view import View

_MOST_SHOTS = 14
_HEAT = [inks.mix(inks.YELLOW, inks.RED, n / 4) for n in range(5)]


def terrain(map: Map) -> Picture:
    """The bare map, on `grid_for(map)`."""
    grid = grid_for(map)
    alt = f"A map of {len(map.rows[0])} by {len(map.rows)} hexes."
    return png("terrain", ground(map, grid, grid.whole(map)), alt)


def overview(view: View) -> Picture:
    """The position as it now stands, and how the turn led to it."""
    units = sum(unit.on_map for unit in view.units.values())
    contacts = sum(contact.in_sight for contact in view.contacts.values())
    action = (
        action_in(view, 0, view.end.increment).thinned(_MOST_SHOTS) if view.played else Action()
    )
    moment = _moment(view)
    alt = f"Map of {view.setting.name}: {moment.lower()}. Units on the map: {units}."
    if view.position:
        alt += f" Enemy in sight: {contacts}."
    chart = _whole(view, view.seen if units and view.turn else None)
    return png("map", chart.with_legend(moment, Scene(view, view.end, action).draw), alt)


def sight_from(view: View, hex: Hex) -> Picture:
    setting, scene = view.setting, Scene(view, view.end, Action())
    seen = field_of_view(setting.board, [hex], setting.spotting[0])

    def draw(sheet: Sheet) -> None:
        scene.draw(sheet)
        sheet.shown.add("eye")
        sheet.mark(marks.border(sheet.grid, inks.PURPLE), hex)

    title = f"Seen from {label(hex)}"
    return png("sight", _whole(view, seen).with_legend(title, draw), f"{title}: {len(seen)} hexes.")


def heat(view: View, losses: Mapping[Hex, int]) -> Picture:
    """Each hex bears its count, on a colour that runs from yellow to red for the highest."""
    most = max(losses.values(), default=0)

    def draw(sheet: Sheet) -> None:
        for hex, count in sorted(losses.items()):
            if count:
                level = math.ceil(math.sqrt(count / most) * len(_HEAT)) - 1
                ink = inks.WHITE if level > 2 else inks.BLACK
                sheet.mark(marks.blot(sheet.grid, _HEAT[level], level), hex, (0, 0.12))
                sheet.mark(lettering(str(count), sheet.grid.radius // 2 + 2, ink), hex, (0, 0.12))

    title = "Where units were destroyed"
    alt = f"{title}: {sum(losses.values())} in all, and at most {most} in one hex."
    return png("heat", _whole(view, None).with_legend(title, draw), alt)


def _moment(view: View) -> str:
    if view.result:
        return "Final position"
    if view.played:
        return f"End of turn {view.played}"
    return f"Start of turn {view.turn}" if view.turn else "Set-up"


def _whole(view: View, seen: Container[Hex] | None) -> Chart:
    grid = grid_for(view.setting.map)
    whole = grid.whole(view.setting.map)
    spare = max(ACROSS - whole.right, 24)
    # A stack fans upwards, so the top row needs headroom.
    box = Box(-spare // 2, -grid.half // 2, whole.right + spare // 2, whole.bottom + 10)
    return Chart(view, grid, box, seen)

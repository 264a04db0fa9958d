"""Pictures of the whole map."""

from collections.abc import Container, Mapping

from PIL import Image

from pbem.board.hexes import Hex, label
from pbem.board.sight import field_of_view
from pbem.board.terrain import Map
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.action import Action, action_in
from pbem.report.maps.briefing import draw_briefing
from pbem.report.maps.framing import ACROSS
from pbem.report.maps.grid import Box, Grid, grid_for
from pbem.report.maps.ground import ground
from pbem.report.maps.legend import legend
from pbem.report.maps.page import banner, one_above_another, ruled, whose
from pbem.report.maps.pen import lettering
from pbem.report.maps.picture import Picture, png
from pbem.report.maps.scene import Scene
from pbem.report.maps.sheet import Sheet
from pbem.view import View

_HEAT = [inks.mix(inks.YELLOW, inks.RED, n / 4) for n in range(5)]


def terrain(map: Map) -> Picture:
    """The bare map, on `grid_for(map)`."""
    grid = grid_for(map)
    alt = f"A map of {len(map.rows[0])} by {len(map.rows)} hexes."
    return png("terrain", ground(map, grid, grid.whole(map)), alt)


def overview(view: View) -> Picture:
    """The position as it now stands, and how the turn led to it."""
    on_map = any(unit.on_map for unit in view.units.values())
    sheet = _whole_sheet(view, view.seen if on_map and view.turn else None)
    action = action_in(view, 0, view.end.increment) if view.played else Action()
    Scene(view, view.end, action).draw(sheet)
    moment = _moment(view)
    units = sum(unit.on_map for unit in view.units.values())
    contacts = sum(contact.in_sight for contact in view.contacts.values())
    alt = f"Map of {view.setting.name}: {moment.lower()}. Units on the map: {units}."
    if view.position:
        alt += f" Enemy in sight: {contacts}."
    return png("map", finished(sheet, view, moment), alt)


def sight_from(view: View, hex: Hex) -> Picture:
    setting = view.setting
    seen = field_of_view(setting.board, [hex], setting.spotting[0])
    sheet = _whole_sheet(view, seen)
    Scene(view, view.end, Action()).draw(sheet)
    sheet.shown.add("eye")
    sheet.mark(marks.border(sheet.grid, inks.PURPLE), hex)
    title = f"Seen from {label(hex)}"
    return png("sight", finished(sheet, view, title), f"{title}: {len(seen)} hexes.")


def heat(view: View, losses: Mapping[Hex, int]) -> Picture:
    """Each hex bears its count, on a colour that runs from yellow to red for the highest."""
    sheet = _whole_sheet(view, None)
    most = max(losses.values(), default=0)
    radius = sheet.grid.radius
    for hex, count in sorted(losses.items()):
        if count:
            level = round((count / most) ** 0.5 * 4.49 - 0.49)
            ink = inks.WHITE if level > 2 else inks.BLACK
            sheet.mark(marks.blot(sheet.grid, _HEAT[level], level), hex, (0, 0.12))
            sheet.mark(lettering(str(count), radius // 2 + 2, ink), hex, (0, 0.12))
    alt = f"Where units were destroyed: {sum(losses.values())} in all, at most {most} in a hex."
    return png("heat", finished(sheet, view, "Where units were destroyed"), alt)


def _moment(view: View) -> str:
    if view.result:
        return "Final position"
    if view.played:
        return f"End of turn {view.played}"
    return f"Start of turn {view.turn}" if view.turn else "Set-up"


def _whole_sheet(view: View, seen: Container[Hex] | None) -> Sheet:
    grid = grid_for(view.setting.map)
    whole = grid.whole(view.setting.map)
    spare = max(ACROSS - whole.right, 16)
    # A stack fans upwards, so the top row needs headroom.
    box = Box(-spare // 2, -grid.half // 2, whole.right + spare // 2, whole.bottom + 10)
    return briefed_sheet(view, grid, box, seen)


def briefed_sheet(
    view: View, grid: Grid, box: Box, seen: Container[Hex] | None = None, bold: bool = False
) -> Sheet:
    sheet = Sheet(ground(view.setting.map, grid, box, seen), grid, box, bold)
    if seen is not None:
        sheet.shown.add("shade")
    draw_briefing(sheet, view)
    return sheet


def finished(sheet: Sheet, view: View, title: str) -> Image.Image:
    """With its title and legend."""
    body = ruled(sheet, view.setting.map)
    heading = banner(body.width, f"{view.setting.name} · {title}", whose(view))
    return one_above_another([heading, body, legend(view, sheet.shown, body.width)])

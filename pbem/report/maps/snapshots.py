"""A close-up of each fire increment, with all that has happened since the last."""

from collections import Counter

from pbem.board.hexes import Hex, hex_at, label
from pbem.model.wording import counted
from pbem.report.maps.action import Action, action_in
from pbem.report.maps.chart import Chart
from pbem.report.maps.framing import ACROSS, LEAST_HEIGHT, busiest, closest, weigh, window
from pbem.report.maps.grid import MEDIUM, STANDARD, Box, Grid, grid_for
from pbem.report.maps.page import WIDTH, banner, one_above_another
from pbem.report.maps.picture import Picture, png
from pbem.report.maps.scene import Scene
from pbem.view import View

_TALLEST, _PANEL, _ALL_PANELS = 760, 560, 860


def snapshots(view: View) -> list[Picture]:
    if not view.played:
        return []
    pictures, first = [], 0
    for increment in view.rules.increments:
        if increment.fire:
            pictures.append(_snapshot(view, first, increment.number, increment.name))
            first = increment.number + 1
    return pictures


def _snapshot(view: View, first: int, last: int, name: str) -> Picture:
    action = action_in(view, first, last)
    scene = Scene(view, view.frames[last], action)
    grid, boxes = _panels(view, action, scene)
    title = f"Turn {view.played} · {name}"
    summary = _summary(action, grid, boxes)
    parts = [banner(WIDTH, title, summary)]
    parts += [Chart(view, grid, box, bold=True).ruled(scene.draw_close_up) for box in boxes]
    struck = ", ".join(map(label, sorted({attack.hex for attack in action.attacks})[:8]))
    alt = f"{name}. {summary}{': ' if struck else ''}{struck}."
    return png(f"increment-{last:02}", one_above_another(parts), alt)


def _summary(action: Action, grid: Grid, boxes: list[Box]) -> str:
    count = len(action.attacks)
    if not count:
        return "Contact, no fire" if action.sightings else "No fire seen"
    shown = sum(_within(attack.hex, grid, boxes) for attack in action.attacks)
    if shown < count:
        return f"{shown} of {count} attacks"
    return counted(count, "attack")


def _within(hex: Hex, grid: Grid, boxes: list[Box]) -> bool:
    return any(box.holds(grid.centre(hex), grid.half) for box in boxes)


def interest(action: Action) -> Counter[Hex]:
    """How much each hex deserves to be in the picture."""
    return weigh(
        (40, (attack.hex for attack in action.attacks)),
        (40, action.explosions),
        *(
            (12 // len(attack.origins) + 1, attack.origins)
            for attack in action.attacks
            if attack.origins
        ),
        (6, action.sightings),
        (2, (trail.hexes[-1] for trail in action.trails)),
        (1, (trail.hexes[0] for trail in action.trails)),
    )


def fallback(scene: Scene) -> Counter[Hex]:
    """When nothing happens, the picture is of the counters, or failing them of the map's corner."""
    return weigh((1, scene.stacks or [hex_at(0, 0)]))


def _panels(view: View, action: Action, scene: Scene) -> tuple[Grid, list[Box]]:
    """One window if all the fighting fits. If not, a few, on the thickest of it."""
    map, weights = view.setting.map, interest(action) or fallback(scene)
    struck = [*(attack.hex for attack in action.attacks), *action.explosions]
    fight = [*struck, *(hex for attack in action.attacks for hex in attack.origins)]
    scales = (max(grid_for(map), MEDIUM), MEDIUM, STANDARD)
    for hexes in (weights, fight):
        if hexes and (grid := closest(map, hexes, scales, _TALLEST)):
            return grid, [window(map, grid, hexes)]
    grid = STANDARD
    if not struck:
        return grid, [window(map, grid, busiest(grid, weights, (ACROSS, _PANEL)))]
    boxes: list[Box] = []
    room = _ALL_PANELS
    while room >= LEAST_HEIGHT and not all(_within(hex, grid, boxes) for hex in struck):
        left = {hex: weights[hex] for hex in fight if not _within(hex, grid, boxes)}
        boxes.append(window(map, grid, busiest(grid, left, (ACROSS, min(room, _PANEL)))))
        room -= boxes[-1].size[1]
    return grid, sorted(boxes, key=lambda box: (box.top, box.left))

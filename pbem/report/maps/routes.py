"""The map in a receipt: where the orders will take each unit, and when."""

from collections import defaultdict
from typing import NamedTuple

from pbem.board.hexes import Hex
from pbem.model.events import Moved
from pbem.model.orders import Verb
from pbem.model.units import Unit
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.action import Action
from pbem.report.maps.chart import Chart
from pbem.report.maps.framing import closest, window
from pbem.report.maps.grid import MEDIUM, STANDARD, grid_for
from pbem.report.maps.liveries import liveries
from pbem.report.maps.picture import Picture, png
from pbem.report.maps.scene import Scene
from pbem.report.maps.sheet import Sheet
from pbem.report.maps.snapshots import fallback
from pbem.view import Forecast, Frame, Plan, View

_AIMED = (Verb.AMBUSH, Verb.BOMBARD, Verb.ASSAULT, Verb.OVERRUN, Verb.CLEAR_MINES, Verb.CLEAR_WRECK)


class Route(NamedTuple):
    unit: str
    now: list[Hex]
    """From where it starts to where this turn leaves it."""
    later: list[Hex]
    """On from there."""
    times: dict[Hex, int]
    """The increment on which it enters each waypoint, and its last hex of the turn."""
    aims: list[tuple[Verb, Hex, Hex]]
    """What it is to do, from where and to which hex."""


def routes(view: View, forecast: Forecast) -> Picture:
    map, ink = view.setting.map, liveries(view.setting)[view.seat].line
    frame = view.end if view.turn else _as_deployed(view, forecast)
    plotted = [_route(view.turn, frame.units[id], plan) for id, plan in forecast.plans.items()]
    plotted = [route for route in plotted if route.now[1:] or route.later[1:] or route.aims]
    scene = Scene(view, frame, Action())
    hexes = [hex for route in plotted for hex in (*route.now, *route.later)]
    hexes += [target for route in plotted for _, _, target in route.aims]
    hexes = hexes or list(fallback(scene))
    grid = closest(map, hexes, (MEDIUM,), 1100) or min(STANDARD, grid_for(map))
    timed = not any(increment.in_turns for increment in view.rules.increments)

    def draw(sheet: Sheet) -> None:
        scene.draw_ground(sheet)
        for route in plotted:
            _draw_route(sheet, route, ink)
        scene.draw_forces(sheet)
        _draw_tags(sheet, plotted, set(scene.stacks), ink, timed)

    title = f"Orders for turn {view.turn}" if view.turn else "Your set-up"
    moving = sum(bool(route.now[1:] or route.later[1:]) for route in plotted)
    image = Chart(view, grid, window(map, grid, hexes)).with_legend(title, draw, terrain=False)
    return png("routes", image, f"{title}. Units with a route: {moving}.")


def _as_deployed(view: View, forecast: Forecast) -> Frame:
    units = view.units | {id: plan.end for id, plan in forecast.plans.items()}
    return Frame(0, units, view.contacts, view.features)


def _route(turn: int, unit: Unit, plan: Plan) -> Route:
    now, times = [unit.hex], {}
    later: list[Hex] = []
    waypoints = {hex for step in plan.steps if step.verb is Verb.MOVE for hex in step.hexes}
    for when, event in plan.events:
        if isinstance(event, Moved):
            (now if when == turn else later).append(event.to)
            if when == turn:
                times[event.to] = event.increment
    times = {hex: time for hex, time in times.items() if hex in waypoints or hex == now[-1]}
    return Route(unit.id, now, [now[-1], *later], times, _aims(unit, plan))


def _aims(unit: Unit, plan: Plan) -> list[tuple[Verb, Hex, Hex]]:
    here, aims = unit.hex, []
    for step in plan.steps:
        if step.verb in (Verb.MOVE, Verb.DEPLOY):
            here = step.hexes[-1]
        elif step.verb in _AIMED and step.hexes:
            aims.append((step.verb, here, step.hexes[0]))
    return aims


def _draw_route(sheet: Sheet, route: Route, ink: inks.Ink) -> None:
    for kind, hexes in (("later", route.later), ("route", route.now)):
        if len(hexes) > 1:
            sheet.shown.add(kind)
            sheet.path(hexes, ink, later=kind == "later")
            sheet.arrow(
                sheet.at(hexes[-2]), sheet.at(hexes[-1]), ink, 0.85 if kind == "route" else 0
            )
    for verb, origin, target in route.aims:
        kind, colour = ("ambush", inks.PURPLE) if verb is Verb.AMBUSH else ("target", inks.RED)
        sheet.shown.add(kind)
        sheet.sight_line(origin, target, colour)
        sheet.mark(marks.crosshair(sheet.grid, colour), target)


def _draw_tags(
    sheet: Sheet, plotted: list[Route], taken: set[Hex], ink: inks.Ink, timed: bool
) -> None:
    """Units that end the turn in one hex are listed one below another."""
    tags: dict[Hex, list[str]] = defaultdict(list)
    for route in plotted:
        if len(route.now) > 1:
            sheet.shown.add("end" if timed else "last")
            tags[route.now[-1]].append(route.unit + f"·{route.times[route.now[-1]]}" * timed)
    size = 5 + sheet.grid.radius // 4
    for route in plotted if timed else ():
        for hex, increment in route.times.items():
            if hex not in tags and hex not in taken:
                sheet.shown.add("when")
                sheet.mark(marks.tag(str(increment), size, inks.WHITE, ink), hex)
    for hex, names in tags.items():
        x, y = sheet.at(hex)
        top = y + sheet.grid.half if hex in taken else y - (len(names) - 1) * size * 0.65
        for n, name in enumerate(names):
            sheet.label(marks.tag(name, size, ink), (x, top + n * size * 1.3))

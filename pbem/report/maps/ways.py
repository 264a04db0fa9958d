"""The art of roads and streams. Each tile joins the middles of some of a hex's sides."""

from functools import lru_cache
from itertools import pairwise

from pbem.report.maps import palette as inks
from pbem.report.maps.grid import APOTHEM, Grid, Point, bearing, polar
from pbem.report.maps.pen import Pen, Sprite

type Sides = tuple[int, ...]

_REACH = (1.1, 1.1)


def _curve(first: int, second: int) -> list[Point]:
    """From one side to another, bent towards the centre."""
    (ax, ay), (bx, by) = polar(APOTHEM, 60 * first), polar(APOTHEM, 60 * second)
    weights = [((1 - n / 10) ** 2, (n / 10) ** 2) for n in range(11)]
    return [(ax * a + bx * b, ay * a + by * b) for a, b in weights]


def _courses(sides: Sides) -> list[list[Point]]:
    if len(sides) == 2:
        return [_curve(*sides)]
    spokes = [[polar(APOTHEM * n / 5, 60 * side) for n in range(5, -1, -1)] for side in sides]
    return spokes or [[(n / 8, 0) for n in range(-4, 5)]]


def _lay(pen: Pen, sides: Sides, width: float, ink: inks.Ink, overlap: float) -> None:
    """Each layer runs further into the next hex than the one below, to hide the joint."""
    for course in _courses(sides):
        start = polar(overlap, bearing(course[1], course[0]), course[0])
        end = polar(overlap, bearing(course[-2], course[-1]), course[-1])
        stops_inside = len(sides) != 2
        pen.ribbon([start, *course[1:-1], course[-1] if stops_inside else end], width, ink)
        if stops_inside:
            pen.disc(course[-1], width / 2, ink)
        if not sides:
            pen.disc(course[0], width / 2, ink)


@lru_cache(maxsize=128)
def road(grid: Grid, sides: Sides, streets: Sides, bridge: bool) -> Sprite:
    pen = Pen.on(grid, _REACH)
    for side in streets:
        pen.line([(0, 0), polar(APOTHEM, 60 * side)], 0.11, inks.ROAD)
    if sides:
        if bridge:
            _bridge(pen, sides)
        _lay(pen, sides, 0.25, inks.RIDGE, 0.01)
        _lay(pen, sides, 0.16, inks.ROAD, 0.06)
    return pen.sprite()


def _bridge(pen: Pen, sides: Sides) -> None:
    for course in _courses(sides):
        span = course[2:-2] if len(sides) == 2 else course[2:]
        pen.ribbon(span, 0.54, inks.BLACK)
        pen.ribbon(span, 0.38, inks.PAVING)
        ends = [(span[0], span[1]), (span[-1], span[-2])]
        for end, inner in ends if len(sides) == 2 else ends[:1]:
            outward = bearing(inner, end)
            for hand in (-1, 1):
                post = polar(0.23, outward + 90 * hand, end)
                pen.line([post, polar(0.17, outward + 45 * hand, post)], 0.08, inks.BLACK)


@lru_cache(maxsize=128)
def stream(grid: Grid, sides: Sides, ford: bool) -> Sprite:
    """A gully has steep banks. A ford has none, and stones to cross by."""
    pen = Pen.on(grid, _REACH)
    if not ford:
        _lay(pen, sides, 0.8, inks.EARTH, 0)
        _lay(pen, sides, 0.71, inks.SLOPE, 0.04)
        for course in _courses(sides):
            _banks(pen, course)
    _lay(pen, sides, 0.25, inks.DEEP_WATER, 0.04)
    course = _courses(sides)[0]
    at = 5 if len(sides) == 2 else len(course) - 1
    if ford:
        pen.disc(course[at], 0.42, inks.DEEP_WATER)
        pen.disc(course[at], 0.38, inks.WATER)
    _lay(pen, sides, 0.16, inks.WATER, 0.08)
    if ford:
        across = bearing(course[at - 1], course[at]) + 90
        for n in range(-2, 3):
            pen.disc(polar(n * 0.21, across, course[at]), 0.09, inks.RIDGE)
            pen.disc(polar(n * 0.21, across, course[at]), 0.055, inks.ROAD)
    return pen.sprite()


def _banks(pen: Pen, course: list[Point]) -> None:
    for start, end in pairwise(course):
        along = bearing(start, end)
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        for hand in (-90, 90):
            top = polar(0.37, along + hand, middle)
            foot = polar(0.17, along + hand, middle)
            pen.polygon([polar(0.04, along, top), foot, polar(-0.04, along, top)], inks.EARTH)

"""What stands in the middle of a counter: a silhouette, or for men on foot a map symbol.

Each is drawn facing right, about 100 wide and 44 high.
"""

from collections.abc import Callable
from functools import lru_cache

from pbem.model.counters import Counter, UnitClass
from pbem.report.maps.grid import polar
from pbem.report.maps.palette import Ink
from pbem.report.maps.pen import ERASE, Pen, Sprite


def _tracks(pen: Pen, ink: Ink, back: int = -34, front: int = 28) -> None:
    pen.line([(back, 13), (front, 13)], 17, ink)
    wheels = (front - back) // 12
    for n in range(wheels + 1):
        pen.disc((back + n * (front - back) / wheels, 13), 4, ERASE)


def _wheels(pen: Pen, ink: Ink, *axles: int, radius: int = 9) -> None:
    for x in axles:
        hub = x, 22 - radius
        pen.disc(hub, radius + 2.5, ERASE)
        pen.disc(hub, radius, ink)
        pen.disc(hub, radius * 0.4, ERASE)


def _tank(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-43, 6), (-39, -5), (24, -5), (38, 6)], ink)
    pen.polygon([(-20, -5), (-16, -19), (6, -19), (14, -13), (14, -5)], ink)
    pen.box(-13, -23, -4, -19, ink)
    pen.ribbon([(10, -12), (50, -12)], 5, ink)
    _tracks(pen, ink)


def _assault_gun(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-43, 6), (-40, -4), (-24, -6), (-20, -16), (8, -16), (38, 6)], ink)
    pen.ribbon([(10, -8), (50, -8)], 5, ink)
    pen.box(44, -12, 50, -4, ink)
    _tracks(pen, ink)


def _sp_howitzer(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-43, 6), (-43, -13), (-12, -19), (-3, -3), (28, -3), (38, 6)], ink)
    pen.ribbon([(-14, -5), (26, -22)], 7, ink)
    _tracks(pen, ink)


def _armoured_car(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-38, 12), (-45, 2), (-34, -7), (22, -7), (45, 3), (38, 12)], ink)
    pen.polygon([(-14, -7), (-10, -20), (8, -20), (14, -7)], ink)
    pen.ribbon([(10, -14), (34, -14)], 4, ink)
    _wheels(pen, ink, -26, 0, 26)


def _halftrack(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-40, 6), (-46, -15), (8, -15), (16, -6), (42, -3), (44, 10), (14, 10)], ink)
    pen.line([(-2, -15), (-2, -21), (12, -21)], 4, ink)
    _tracks(pen, ink, -33, 4)
    _wheels(pen, ink, 31)


def _truck(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-44, 12), (-44, -17), (-40, -21), (3, -21), (3, 12)], ink)
    pen.polygon([(0, 12), (0, 6), (7, 6), (7, -16), (22, -16), (28, -4), (44, -1), (44, 12)], ink)
    pen.polygon([(11, -12), (19, -12), (23, -4), (11, -4)], ERASE)
    _wheels(pen, ink, -24, 28)


def _wagon(pen: Pen, ink: Ink) -> None:
    pen.polygon([(-38, 6), (-42, -6), (28, -6), (24, 6)], ink)
    pen.line([(-29, -14), (15, -14)], 14, ink)
    pen.box(-36, -14, 22, -6, ink)
    pen.line([(24, 4), (48, 9)], 4, ink)
    _wheels(pen, ink, -24, 12, radius=11)


def _gun(pen: Pen, ink: Ink) -> None:
    pen.line([(-46, 20), (-6, 8)], 6, ink)
    pen.ribbon([(-18, -6), (12, -6)], 9, ink)
    pen.ribbon([(0, -7), (50, -7)], 5, ink)
    pen.line([(-4, -21), (8, 6)], 5, ink)
    _wheels(pen, ink, -2, radius=11)


def _howitzer(pen: Pen, ink: Ink) -> None:
    pen.line([(-44, 20), (0, 8)], 7, ink)
    pen.ribbon([(-16, 2), (34, -20)], 10, ink)
    _wheels(pen, ink, 2, radius=13)


def _mortar(pen: Pen, ink: Ink) -> None:
    pen.line([(-32, 19), (-6, 19)], 6, ink)
    pen.ribbon([(-18, 18), (16, -21)], 10, ink)
    pen.line([(12, 20), (6, -6), (26, 20)], 4.5, ink)


def _frame(pen: Pen, ink: Ink) -> None:
    pen.outline([(-30, -18), (30, -18), (30, 19), (-30, 19)], 5, ink)


def _cavalry(pen: Pen, ink: Ink) -> None:
    _frame(pen, ink)
    pen.line([(-30, 19), (30, -18)], 5, ink)


def _infantry(pen: Pen, ink: Ink) -> None:
    _cavalry(pen, ink)
    pen.line([(-30, -18), (30, 19)], 5, ink)


def _engineer(pen: Pen, ink: Ink) -> None:
    _frame(pen, ink)
    pen.line([(-16, 8), (-16, -6), (16, -6), (16, 8)], 5, ink)
    pen.line([(0, -6), (0, 8)], 5, ink)


def _command_post(pen: Pen, ink: Ink) -> None:
    pen.line([(-16, -20), (-16, 20)], 5, ink)
    pen.polygon([(-16, -22), (28, -22), (18, -9), (28, 4), (-16, 4)], ink)


_SYMBOLS: dict[str, Callable[[Pen, Ink], None]] = {
    "tank": _tank,
    "assault-gun": _assault_gun,
    "sp-howitzer": _sp_howitzer,
    "armoured-car": _armoured_car,
    "halftrack": _halftrack,
    "truck": _truck,
    "wagon": _wagon,
    "gun": _gun,
    "howitzer": _howitzer,
    "mortar": _mortar,
    "infantry": _infantry,
    "cavalry": _cavalry,
    "engineer": _engineer,
    "command-post": _command_post,
}


def symbol_of_class(unit_class: UnitClass) -> str:
    return "truck" if unit_class is UnitClass.TRANSPORT else unit_class.value


def symbol_of(counter: Counter) -> str:
    return counter.kind if counter.kind in _SYMBOLS else symbol_of_class(counter.unit_class)


@lru_cache(maxsize=512)
def symbol(name: str, width: int, ink: Ink) -> Sprite:
    pen = Pen(width / 100, (51, 26))
    _SYMBOLS[name](pen, ink)
    return pen.sprite()


def star(points: int, outer: float, inner: float) -> list[tuple[float, float]]:
    return [polar(inner if n % 2 else outer, 180 * n / points) for n in range(2 * points)]

"""The art of everything on a map that is neither terrain nor a counter."""

from functools import cache, lru_cache

from pbem.model.knowledge import FeatureKind
from pbem.report.maps import palette as inks
from pbem.report.maps.grid import APOTHEM, CORNERS, Grid, Point, polar
from pbem.report.maps.palette import Ink
from pbem.report.maps.pen import ERASE, Pen, Sprite, fitted, overlay
from pbem.report.maps.symbols import star, symbol


def _hexagon(size: float) -> list[Point]:
    return [(x * size, y * size) for x, y in CORNERS]


def _mines(pen: Pen) -> None:
    pen.polygon([(-0.7, -0.42), (0.7, -0.42), (0.7, 0.42), (-0.7, 0.42)], inks.RED)
    pen.box(-0.6, -0.32, 0.6, 0.32, inks.WHITE)
    for x in (-0.38, 0, 0.38):
        pen.disc((x, 0.05), 0.165, inks.BLACK)
        pen.line([(x - 0.1, -0.21), (x, 0), (x + 0.1, -0.21)], 0.06, inks.BLACK)


def _block(pen: Pen) -> None:
    for width, ink in ((0.25, inks.WHITE), (0.12, inks.BLACK)):
        for x in (-0.33, 0.33):
            pen.line([(x - 0.24, -0.3), (x + 0.24, 0.3)], width, ink)
            pen.line([(x + 0.24, -0.3), (x - 0.24, 0.3)], width, ink)
        pen.line([(-0.66, 0), (0.66, 0)], width, ink)


def _fort(pen: Pen) -> None:
    for size, ink in ((1.14, inks.WHITE), (1, inks.BLACK), (0.8, inks.PAVING)):
        pen.box(-0.42 * size, -0.42 * size, 0.42 * size, 0.42 * size, ink)
        for n in range(4):
            corner = polar(0.56, 45 + 90 * n)
            pen.disc(corner, 0.2 + (size - 1) * 0.42, ink)
    pen.box(-0.22, -0.07, 0.22, 0.07, inks.BLACK)


def _smoke(pen: Pen) -> None:
    puffs = (((-0.06, -0.18), 0.15), ((0.08, -0.34), 0.18), ((0.3, -0.45), 0.21))
    for grow, ink in ((0.05, inks.WHITE), (0, inks.STONE)):
        for centre, size in puffs:
            pen.disc(centre, size + grow, ink)
    pen.line([(-0.42, 0.2), (0.42, 0.2)], 0.56, inks.WHITE)


@cache
def feature(kind: FeatureKind, scale: int) -> Sprite:
    pen = Pen(scale, (0.85, 0.75))
    painters = {FeatureKind.MINES: _mines, FeatureKind.BLOCK: _block, FeatureKind.FORT: _fort}
    painters.get(kind, _smoke)(pen)
    sprite = pen.sprite()
    if kind is FeatureKind.WRECK:
        hulk = symbol("assault-gun", round(scale * 1.25), inks.BLACK)
        overlay(sprite, hulk, (sprite.width / 2 + scale * 0.04, sprite.height / 2 + scale * 0.16))
    return sprite


@cache
def border(grid: Grid, ink: Ink) -> Sprite:
    """Just inside a hex's sides."""
    pen = Pen.on(grid)
    for size, paint in ((1, inks.BLACK), (0.96, ink), (0.84, inks.BLACK), (0.8, ERASE)):
        pen.polygon(_hexagon(size), paint)
    return pen.sprite()


@cache
def objective(grid: Grid) -> Sprite:
    pen = Pen.on(grid, (0.6, 0.6))
    pen.polygon(star(5, 0.56, 0.27), inks.BLACK)
    pen.polygon(star(5, 0.42, 0.19), inks.YELLOW)
    return pen.sprite()


@cache
def crosshair(grid: Grid, ink: Ink) -> Sprite:
    pen = Pen.on(grid)
    for width, paint in ((0.19, inks.WHITE), (0.1, ink)):
        pen.ring((0, 0), 0.5, width, paint)
        for n in range(4):
            pen.line([polar(0.25, 90 * n), polar(0.74, 90 * n)], width, paint)
    return pen.sprite()


@cache
def burst(scale: int, hurt: bool) -> Sprite:
    pen, rim = Pen(scale), min(4.5 / scale, 0.18)
    pen.polygon(star(12, 1, 0.68), inks.RED if hurt else inks.FRAME)
    pen.polygon(star(12, 1 - rim, 0.68 - rim / 2), inks.YELLOW if hurt else inks.WHITE)
    return pen.sprite()


@cache
def leg(grid: Grid, side: int, ink: Ink, later: bool) -> Sprite:
    """From a hex's centre to its neighbour's, about the side between. Dotted if for `later`."""
    pen = Pen.on(grid, (0.95, 1.05) if side % 3 else (0.2, 1.05))
    ends = [polar(way * APOTHEM, 60 * side) for way in (-1, 1)]
    if later:
        for n in (-3, -1, 1, 3):
            pen.disc(polar(n * APOTHEM / 4, 60 * side), 0.125, inks.WHITE)
            pen.disc(polar(n * APOTHEM / 4, 60 * side), 0.085, ink)
    else:
        pen.ribbon([(x * 0.92, y * 0.92) for x, y in ends], 0.2, inks.WHITE)
        pen.line(ends, 0.12, ink)
    return pen.sprite()


@lru_cache(maxsize=512)
def arrowhead(scale: int, degrees: int, ink: Ink) -> Sprite:
    pen = Pen(scale, (0.42, 0.42))
    for size, paint in ((0.42, inks.WHITE), (0.3, ink)):
        barbs = ((1, 0), (1, 135), (0.4, 180), (1, 225))
        pen.polygon([polar(size * far, degrees + turn) for far, turn in barbs], paint)
    return pen.sprite()


@lru_cache(maxsize=512)
def dash(scale: int, degrees: int, ink: Ink, length: float) -> Sprite:
    """A piece of a line of fire."""
    pen = Pen(scale, (length / 2 + 0.14, length / 2 + 0.14))
    ends = [polar(way * length / 2, degrees) for way in (-1, 1)]
    pen.line(ends, 0.25, inks.WHITE)
    pen.line(ends, 0.16, ink)
    return pen.sprite()


@cache
def dot(scale: int, ink: Ink) -> Sprite:
    pen = Pen(scale, (0.25, 0.25))
    pen.disc((0, 0), 0.22, ink)
    pen.disc((0, 0), 0.12, inks.WHITE)
    return pen.sprite()


@cache
def speck(scale: int, ink: Ink) -> Sprite:
    pen = Pen(scale, (0.1, 0.1))
    pen.disc((0, 0), 0.065, ink)
    return pen.sprite()


@cache
def hatching(grid: Grid, ink: Ink) -> Sprite:
    pen = Pen.on(grid)
    for x, reach in ((-0.75, 0.43), (-0.25, APOTHEM), (0.25, APOTHEM), (0.75, 0.43)):
        pen.ribbon([(x, -min(reach, 0.4)), (x, reach)], 0.045, ink)
    return pen.sprite()


@cache
def fence(grid: Grid, side: int, ink: Ink) -> Sprite:
    """Along one side of a hex, just inside it."""
    pen = Pen.on(grid)
    corners = _hexagon(0.95)
    pen.line([corners[side], corners[(side + 1) % 6]], 0.13, ink)
    return pen.sprite()


@lru_cache(maxsize=256)
def tag(text: str, size: int, face: Ink, ink: Ink = inks.WHITE) -> Sprite:
    """A few words on a rounded plate."""
    words = fitted(text, size, ink, size * 14)
    tall = size * 0.62
    half = max(words.width / 2 - tall * 0.45, 0)
    pen = Pen(1, (half + tall + 1, tall + 1))
    pen.line([(-half, 0), (half, 0)], 2 * tall + 2, ink)
    pen.line([(-half, 0), (half, 0)], 2 * tall, face)
    plate = pen.sprite()
    overlay(plate, words, (plate.width / 2, plate.height / 2))
    return plate


def place_name(text: str, grid: Grid) -> Sprite:
    size = 7 + grid.radius // 3
    return fitted(text.upper(), size, inks.BLACK, 14 * size, inks.PAPER)


@cache
def blot(grid: Grid, ink: Ink, level: int) -> Sprite:
    """Larger for each level, so that a heat map does not rest on colour alone."""
    pen, size = Pen.on(grid), 0.44 + 0.09 * level
    pen.disc((0, 0), size + 0.05, inks.BLACK)
    pen.disc((0, 0), size, ink)
    return pen.sprite()

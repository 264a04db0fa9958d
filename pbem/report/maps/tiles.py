"""The art of the ground: one small sprite for each thing that a hex, side or corner can show."""

import math
from functools import cache
from random import Random

from PIL import Image, ImageDraw

from pbem.board.terrain import Colour
from pbem.report.maps import palette as inks
from pbem.report.maps.grid import APOTHEM, CORNERS, Grid, Point, bearing, polar
from pbem.report.maps.palette import Ink
from pbem.report.maps.pen import Pen, Sprite

VARIANTS = 2
"""How many drawings there are of a wood or a town, so that the map does not look stamped."""

_HEXSIDES = {
    Colour.GREEN: (inks.DARK_GREEN, 0.11),
    Colour.GREY: (inks.STONE, 0.11),
    Colour.BROWN: (inks.RIDGE, 0.22),
    Colour.ORANGE: (inks.ORANGE, 0.14),
}


@cache
def hexagon(grid: Grid, ink: Ink) -> Sprite:
    """A little over size and hard-edged, so that neighbours meet with no seam."""
    radius, half = grid
    sprite = Image.new("RGBA", (2 * radius, 2 * half))
    corners = [(radius - 0.5 + x * radius, half - 0.5 + y / APOTHEM * half) for x, y in CORNERS]
    ImageDraw.Draw(sprite).polygon([(round(x), round(y)) for x, y in corners], ink)
    return sprite


@cache
def rules(grid: Grid) -> Sprite:
    """A hex's three upper sides. Its neighbours draw the rest."""
    pen = Pen.on(grid, (1.05, 0.95))
    pen.line([CORNERS[5], *CORNERS[:3]], 1 / grid.radius, (*inks.GRID, 110))
    return pen.sprite()


@cache
def patch(grid: Grid, east: bool, inside: tuple[bool, ...], fill: Ink, rim: Ink) -> Sprite:
    """The part of a rounded area that lies about a hex's east or west corner.

    `inside` tells which of the three hexes there belong to it: that hex, the upper, the lower.
    The rim always crosses a hexside's middle along that side, so patches join smoothly.
    """
    pen = Pen.on(grid, (1.05, 0.92))
    centres = [polar(1, turn if east else -turn) for turn in (270, 30, 150)]
    if all(inside):
        pen.polygon([(x * 1.08, y * 1.08) for x, y in centres], fill)
        return pen.sprite()
    odd = inside.index(sum(inside) == 1)
    centre, facing = centres[odd], bearing(centres[odd], (0, 0))
    arc = [polar(APOTHEM, facing + turn, centre) for turn in range(-32, 33, 8)]
    if inside[odd]:
        pen.polygon([polar(-0.08, facing, centre), *arc], fill)
    else:
        pen.polygon([*arc, *(polar(1.8, facing + turn, centre) for turn in (31, -31))], fill)
    if fill == inks.SLOPE:
        uphill = -0.3 if inside[odd] else 0.3
        for turn in (-20, 0, 20):
            foot = polar(APOTHEM, facing + turn, centre)
            _hachure(pen, polar(uphill, facing + turn, foot), foot, 0.035)
    pen.ribbon(arc, 0.04, rim)
    return pen.sprite()


def _hachure(pen: Pen, top: Point, foot: Point, width: float) -> None:
    across = bearing(top, foot) + 90
    pen.polygon([polar(width, across, top), foot, polar(-width, across, top)], inks.EARTH)


@cache
def hillside(grid: Grid, side: int) -> Sprite:
    """Strokes that run downhill from one side of a hilltop. Its centre is that side's middle."""
    pen = Pen.on(grid, (0.85, 0.85))
    for n in range(-2, 3):
        top = polar(n * 0.2, 60 * side + 90)
        _hachure(pen, top, polar(0.4 if n % 2 else 0.62, 60 * side + 7 * n, top), 0.05)
    return pen.sprite()


@cache
def hexside(grid: Grid, side: int, colour: Colour, beside: bool) -> Sprite:
    """A coloured bar about a side's middle, or `beside` it to leave room for another."""
    ink, width = _HEXSIDES[colour]
    pen = Pen.on(grid, (0.7, 0.7))
    middle = polar(0.14 if beside else 0, 60 * side)
    length = 0.5 if colour in (Colour.ORANGE, Colour.BROWN) else 0.36
    pen.line([polar(way * length, 60 * side + 90, middle) for way in (-1, 1)], width, ink)
    return pen.sprite()


@cache
def trees(grid: Grid, variant: int) -> Sprite:
    chance, pen = Random(variant), Pen.on(grid)
    spots = [polar(0.56, 90 + 60 * n + chance.uniform(-12, 12)) for n in range(6)]
    spots.append((chance.uniform(-0.08, 0.08), chance.uniform(-0.05, 0.1)))
    for spot in sorted(spots, key=lambda spot: spot[1]):
        size = chance.uniform(0.22, 0.3)
        lobes = [polar(size * 0.55, chance.uniform(0, 25) + 60 * n, spot) for n in range(6)]
        for x, y in lobes:
            pen.disc((x + 0.03, y + 0.04), size * 0.56, inks.DARK_GREEN)
        for lobe in (*lobes, spot):
            pen.disc(lobe, size * 0.5, inks.TREE)
        pen.disc(polar(size * 0.3, 320, spot), size * 0.48, inks.TREETOP)
    return pen.sprite()


@cache
def houses(grid: Grid, variant: int) -> Sprite:
    """They stand towards the corners, since streets leave by the sides."""
    chance, pen = Random(variant), Pen.on(grid)
    for corner in range(6):
        facing = 30 + 60 * corner
        spot = polar(chance.uniform(0.55, 0.62), facing)
        ridge = facing + chance.choice((-30, 0, 30, 90))
        length, width = chance.uniform(0.17, 0.23), chance.uniform(0.12, 0.14)
        ends = [polar(way * length, ridge, spot) for way in (-1, 1)]
        slate = chance.random() < 0.25
        pen.ribbon([(x + 0.04, y + 0.05) for x, y in ends], 2 * width, inks.FRAME)
        pen.ribbon(ends, 2 * width, inks.STONE if slate else inks.ROOF)
        away = ridge + math.copysign(90, math.sin(math.radians(135 - ridge)))
        eaves = [polar(width / 2, away, end) for end in ends]
        pen.ribbon(eaves, width, inks.FRAME if slate else inks.DARK_ROOF)
    return pen.sprite()


def _tuft(pen: Pen, root: Point, height: float, ink: Ink) -> None:
    for lean in (-1, 0, 1):
        foot = root[0] + lean * height / 4, root[1]
        pen.line([foot, polar(height * (0.8 if lean else 1), 28 * lean, foot)], 0.035, ink)


@cache
def grass(grid: Grid, variant: int) -> Sprite:
    pen = Pen.on(grid, (0.7, 0.7))
    _tuft(pen, polar(0.45, 100 + 75 * variant), 0.14, inks.GRASS)
    _tuft(pen, polar(0.15, 280 + 75 * variant), 0.11, inks.GRASS)
    return pen.sprite()


@cache
def reeds(grid: Grid, variant: int) -> Sprite:
    pen = Pen.on(grid)
    for n in range(3):
        x, y = polar(0.42, 60 + 120 * n + 20 * variant, (0, 0.1))
        _tuft(pen, (x, y), 0.26, inks.DARK_GREEN)
        pen.line([(x - 0.22, y + 0.03), (x + 0.22, y + 0.03)], 0.045, inks.DEEP_WATER)
        pen.line([(x - 0.08, y + 0.14), (x + 0.14, y + 0.14)], 0.045, inks.DEEP_WATER)
    return pen.sprite()


@cache
def ripples(grid: Grid, variant: int) -> Sprite:
    pen = Pen.on(grid, (0.7, 0.7))
    for x, y in ((-0.4 + 0.1 * variant, -0.02), (-0.1 - 0.1 * variant, 0.34)):
        wave = [(x + n * 0.05, y + 0.035 * math.sin(n * 1.2)) for n in range(11)]
        pen.line(wave, 0.04, inks.ROAD)
    return pen.sprite()

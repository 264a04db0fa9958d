"""Antialiased sprites. Pillow draws hard edges, so each is drawn large, shrunk once and kept.

A sprite is an RGBA image that is placed by its centre. Cached ones are never drawn on.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from pbem.report.maps.grid import APOTHEM, Grid, Pixel, Point, bearing, polar
from pbem.report.maps.palette import Ink

type Sprite = Image.Image
type Paint = Ink | tuple[int, int, int, int]

ERASE = (0, 0, 0, 0)
_FINE = 4


class Pen:
    """Draws about the origin, in units of `scale` pixels, as far out as `reach` units."""

    def __init__(self, scale: float, reach: Point = (1, 1), squash: float = 1) -> None:
        half_width = math.ceil(reach[0] * scale)
        half_height = math.ceil(reach[1] * scale * squash)
        self._image = Image.new("RGBA", (2 * _FINE * half_width, 2 * _FINE * half_height))
        self._draw = ImageDraw.Draw(self._image)
        self._across, self._down = scale * _FINE, scale * squash * _FINE
        self._x, self._y = half_width * _FINE, half_height * _FINE

    @classmethod
    def on(cls, grid: Grid, reach: Point = (1, 1)) -> "Pen":
        """One whose unit is a hex's radius."""
        return cls(grid.radius, reach, grid.half / (grid.radius * APOTHEM))

    def _at(self, point: Point) -> Point:
        return self._x + point[0] * self._across, self._y + point[1] * self._down

    def polygon(self, points: Iterable[Point], paint: Paint) -> None:
        self._draw.polygon([self._at(point) for point in points], paint)

    def box(self, left: float, top: float, right: float, bottom: float, paint: Paint) -> None:
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], paint)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        self._draw.circle(self._at(centre), radius * self._across, paint)

    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """With round ends and joints."""
        for pair in pairwise(points):
            self.ribbon(pair, width, paint)
        for joint in points:
            self.disc(joint, width / 2 - 0.5 / self._across, paint)

    def ribbon(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """A straight or gently curving line with square ends."""
        befores, afters = [points[0], *points[:-1]], [*points[1:], points[-1]]
        half = width / 2 - 0.5 / self._across  # Pillow fills a polygon's border too
        left, right = [], []
        for point, before, after in zip(points, befores, afters, strict=True):
            across = bearing(before, after) + 90
            left.append(polar(-half, across, point))
            right.append(polar(half, across, point))
        self.polygon([*left, *reversed(right)], paint)

    def ring(self, centre: Point, radius: float, width: float, paint: Paint) -> None:
        outer, fine = (radius + width / 2) * self._across, round(width * self._across)
        self._draw.circle(self._at(centre), outer, None, paint, fine)

    def outline(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        self.line([*points, points[0]], width, paint)

    def sprite(self) -> Sprite:
        return self._image.reduce(_FINE)


def stamp(image: Image.Image, sprite: Sprite, centre: Point) -> None:
    """Onto an RGB picture."""
    width, height = sprite.size
    left, top = round(centre[0]) - width // 2, round(centre[1]) - height // 2
    # Straight to the pixels: on a small sprite, the checks in `Image.paste` cost more than it.
    pixels = sprite.im
    image.im.paste(pixels, (left, top, left + width, top + height), pixels)


def overlay(base: Sprite, sprite: Sprite, centre: Point) -> None:
    """Onto a sprite that is still being made."""
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    base.alpha_composite(sprite, corner)


@cache
def _font_file() -> bytes:
    return files("pbem_templates").joinpath("fonts/RobotoCondensed-Bold.ttf").read_bytes()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the same everywhere. The other depends on the host's libraries.
    return ImageFont.truetype(BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> int:
    return round(_font(size).getlength(letter))


def _length(text: str, size: int) -> int:
    return sum(_advance(letter, size) for letter in text)


@lru_cache(maxsize=2048)
def _glyph(letter: str, size: int, stroke: int) -> tuple[Any, Pixel]:
    """A mask, and its corner from the baseline. FreeType is slow, and names share their letters."""
    return _font(size).getmask2(letter, "L", stroke_width=stroke, anchor="ls", stroke_filled=True)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, ink: Ink, halo: Paint | None = None) -> Sprite:
    """One line of text, whose capitals are centred on the sprite."""
    text = " ".join(text.split())
    stroke = 0 if halo is None else 1 + size // 16
    half_height = size * 2 // 3 + stroke + 1
    width = _length(text, size) + 2 * stroke
    sprite = Image.new("RGBA", (max(width, 1), 2 * half_height), (*(halo or ink)[:3], 0))
    coats: list[tuple[Paint, int]] = [(halo, stroke), (ink, 0)] if halo else [(ink, 0)]
    for paint, spread in coats:
        x, y = stroke, half_height + round(size * 0.36)
        for letter in text:
            mask, (left, top) = _glyph(letter, size, spread)
            across, down = mask.size
            sprite.im.paste(paint, (x + left, y + top, x + left + across, y + top + down), mask)
            x += _advance(letter, size)
    return sprite


@lru_cache(maxsize=512)
def fitted(text: str, size: int, ink: Ink, width: int, halo: Paint | None = None) -> Sprite:
    """Lettering narrowed to a width. Far too long a text loses its middle, since ids end apart."""
    room = width * 1.4
    if _length(text, size) > room:
        size = round(size * 0.85)
    if _length(text, size) > room:
        keep = min(len(text), int(room * 5 / size))
        while keep > 1 and _length(f"{text[:keep]}…{text[-3:]}", size) > room:
            keep -= 1
        text = min(text, f"{text[:keep]}…{text[-3:]}", key=len)
    sprite = lettering(text, size, ink, halo)
    if sprite.width <= width:
        return sprite
    return sprite.resize((width, sprite.height), Image.Resampling.LANCZOS)

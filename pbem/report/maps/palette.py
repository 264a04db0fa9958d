"""The inks, and the one palette that every picture is saved in.

Drawing is in RGB, so that edges blend. With a fixed palette, going back to one byte a pixel is a
table look-up, and such a picture encodes many times faster. Terrain takes the first entries and
the same terrain in shade the next, so shading is a look-up too.
"""

from collections.abc import Iterable
from itertools import chain
from threading import Lock

from PIL import Image

type Ink = tuple[int, int, int]

BLACK = (28, 28, 28)
WHITE = (252, 252, 248)
FRAME = (44, 52, 52)
PAPER = (244, 240, 224)

CLEAR = (232, 228, 188)
GRASS = (196, 200, 144)
GRID = (108, 100, 72)
SLOPE = (220, 196, 140)
HILLTOP = (244, 212, 136)
EARTH = (152, 112, 64)
RIDGE = (100, 60, 28)
ORANGE = (232, 128, 32)
UNDERGROWTH = (136, 168, 96)
TREE = (84, 132, 68)
TREETOP = (116, 160, 80)
DARK_GREEN = (40, 84, 48)
PAVING = (204, 200, 188)
STONE = (112, 112, 116)
ROOF = (184, 92, 64)
DARK_ROOF = (136, 64, 48)
MARSH = (184, 212, 184)
WATER = (140, 192, 220)
DEEP_WATER = (60, 124, 176)
ROAD = (252, 248, 232)

STEEL = (176, 200, 220)
NAVY = (24, 68, 140)
RUST = (156, 44, 32)
RED = (220, 28, 28)
YELLOW = (252, 216, 60)
PURPLE = (124, 44, 156)

TRANSPARENT = 255
"""The entry that no ink uses."""


def mix(a: Ink, b: Ink, share: float) -> Ink:
    """Pillow looks colours up by their top six bits, so only multiples of 4 map to themselves."""
    red, green, blue = (round((x + (y - x) * share) / 4) * 4 for x, y in zip(a, b, strict=True))
    return red, green, blue


def faded(ink: Ink) -> Ink:
    return mix(ink, PAPER, 0.6)


def shaded(ink: Ink) -> Ink:
    return mix(ink, (48, 60, 88), 0.26)


def _blends(*ramps: tuple[Ink, Ink, int]) -> list[Ink]:
    """Each ramp's two ends, and the even steps between them."""
    inks = (mix(a, b, n / steps) for a, b, steps in ramps for n in range(steps + 1))
    return list(dict.fromkeys(inks))


_TERRAIN = _blends(
    (CLEAR, GRID, 4),
    (CLEAR, GRASS, 1),
    (CLEAR, SLOPE, 2),
    (SLOPE, EARTH, 4),
    (SLOPE, GRID, 3),
    (EARTH, RIDGE, 2),
    (HILLTOP, ORANGE, 3),
    (HILLTOP, GRID, 4),
    (CLEAR, UNDERGROWTH, 3),
    (UNDERGROWTH, DARK_GREEN, 1),
    (TREE, TREETOP, 1),
    (TREE, DARK_GREEN, 2),
    (PAVING, STONE, 3),
    (STONE, FRAME, 2),
    (PAVING, ROOF, 2),
    (ROOF, DARK_ROOF, 1),
    (MARSH, DEEP_WATER, 3),
    (MARSH, CLEAR, 2),
    (WATER, DEEP_WATER, 2),
    (WATER, ROAD, 2),
    (ROAD, RIDGE, 4),
    (GRID, BLACK, 2),
    (DARK_GREEN, ROAD, 3),
    (WATER, GRID, 3),
)
_MARKS = _blends(
    (WHITE, BLACK, 9),
    (PAPER, FRAME, 5),
    (STEEL, BLACK, 6),
    (STEEL, WHITE, 2),
    (NAVY, WHITE, 7),
    (RUST, WHITE, 7),
    (RUST, BLACK, 3),
    (RED, WHITE, 5),
    (YELLOW, RED, 4),
    (YELLOW, BLACK, 5),
    (YELLOW, WHITE, 2),
    (PURPLE, WHITE, 4),
    (NAVY, CLEAR, 4),
    (RUST, CLEAR, 4),
    (NAVY, BLACK, 2),
    (STEEL, NAVY, 4),
    (RED, CLEAR, 4),
    (RED, BLACK, 3),
    (PURPLE, CLEAR, 3),
    (PURPLE, BLACK, 2),
    (faded(STEEL), faded(BLACK), 3),
    (faded(RUST), faded(WHITE), 3),
)
INKS = [*_TERRAIN, *map(shaded, _TERRAIN), *_MARKS]
PALETTE = bytes(chain.from_iterable(INKS)).ljust(3 * 256, b"\0")
SHADE = [n + len(_TERRAIN) if n < len(_TERRAIN) else n for n in range(256)]
"""For `Image.point`: each terrain entry's shaded twin."""


def _holder(inks: Iterable[Ink]) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(bytes(chain.from_iterable(inks)))
    return image


_ALL_INKS, _TERRAIN_INKS = _holder(INKS), _holder(_TERRAIN)
_LOOKING_UP = Lock()  # Pillow fills a palette's look-up table as it goes, without the GIL


def indexed(image: Image.Image, terrain: bool = False) -> Image.Image:
    """An RGB picture in the palette, or in only that part of it which can be shaded."""
    with _LOOKING_UP:
        inks = _TERRAIN_INKS if terrain else _ALL_INKS
        result = image.quantize(palette=inks, dither=Image.Dither.NONE)
    result.putpalette(PALETTE)
    return result


def blank(size: tuple[int, int], ink: Ink = FRAME) -> Image.Image:
    image = Image.new("P", size, INKS.index(ink))
    image.putpalette(PALETTE)
    return image

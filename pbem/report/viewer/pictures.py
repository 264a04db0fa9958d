"""The maps' own art as lossless WebP, which takes two fifths less of a mail than PNG."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, WebPImagePlugin

from pbem.board.terrain import Map
from pbem.report import maps
from pbem.report.maps.grid import APOTHEM

_STRIP_PIXELS = 350_000
"""The encoder takes some 30 bytes of memory for each, so a map is done a strip at a time."""
_OVERLAP = 8
"""Pixels. Strips that only met would show a seam when scaled."""


class Strip(NamedTuple):
    data: bytes
    box: dict[str, float]
    """In radii of a true hex, from the centre of A1."""


@lru_cache(maxsize=16)
def terrain_strips(map: Map) -> list[Strip]:
    image, grid = Image.open(BytesIO(maps.terrain(map).data)), maps.grid_for(map)
    rows, scale = _STRIP_PIXELS // image.width, APOTHEM / grid.half
    strips = []
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows + _OVERLAP, image.height)))
        size = {"width": strip.width / grid.radius, "height": strip.height * scale}
        strips.append(Strip(_webp(strip), {"x": -1, "y": top * scale - APOTHEM} | size))
    return strips


@lru_cache(maxsize=1024)
def sprite_data(png: bytes) -> bytes:
    return _webp(Image.open(BytesIO(png)))


def _webp(image: Image.Image) -> bytes:
    file = BytesIO()
    # Named by its plugin, or Pillow would load all forty in search of it.
    image.save(file, WebPImagePlugin.WebPImageFile.format, lossless=True, method=4, quality=75)
    return file.getvalue()

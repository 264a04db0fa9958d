"""Any part of a map's terrain, put together from squares that are drawn once and kept."""

from collections.abc import Container
from functools import cache, lru_cache

from PIL import Image

from pbem.board.board import board_of
from pbem.board.hexes import Hex
from pbem.board.terrain import Map
from pbem.report.maps import palette as inks
from pbem.report.maps import tiles
from pbem.report.maps.grid import Box, Grid
from pbem.report.maps.survey import Survey

_SQUARE = 384


@lru_cache(maxsize=80)  # at most 12 MB, however many maps there are and however large
def _square(map: Map, grid: Grid, left: int, top: int, labels: bool) -> Image.Image:
    whole = grid.whole(map)
    box = Box(left, top, min(left + _SQUARE, whole.right), min(top + _SQUARE, whole.bottom))
    return inks.indexed(Survey(board_of(map), grid, box).draw(labels), terrain=True)


def ground(
    map: Map, grid: Grid, box: Box, seen: Container[Hex] | None = None, labels: bool = True
) -> Image.Image:
    """In the palette, with every hex that is not `seen` in shade."""
    image, whole = inks.blank(box.size), grid.whole(map)
    for top in _starts(box.top, min(box.bottom, whole.bottom)):
        for left in _starts(box.left, min(box.right, whole.right)):
            image.paste(_square(map, grid, left, top, labels), (left - box.left, top - box.top))
    if seen is not None:
        _shade(image, map, grid, box, seen)
    return image


def _starts(low: int, high: int) -> range:
    return range(max(low, 0) // _SQUARE * _SQUARE, high, _SQUARE)


@cache
def _stencil(grid: Grid) -> Image.Image:
    return tiles.hexagon(grid, inks.BLACK).getchannel("A").convert("1")


def _shade(image: Image.Image, map: Map, grid: Grid, box: Box, seen: Container[Hex]) -> None:
    board, stencil = board_of(map).terrain, _stencil(grid)
    mask = Image.new("1", image.size)
    for hex, (x, y) in grid.hexes(box):
        if hex in board and hex not in seen:
            mask.paste(stencil, (x - grid.radius, y - grid.half), stencil)
    image.paste(image.point(inks.SHADE), None, mask)

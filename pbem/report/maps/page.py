"""What surrounds a map: its title, and rulers with the columns' letters and the rows' numbers."""

from collections.abc import Sequence

from PIL import Image

from pbem.board.hexes import column_letters
from pbem.board.terrain import Map
from pbem.model.scenario import REFEREE
from pbem.report.maps import palette as inks
from pbem.report.maps.grid import Box, Grid
from pbem.report.maps.pen import fitted, lettering, stamp
from pbem.view import View

WIDTH = 672
"""Of a picture that is meant for a phone, which shows it at half size."""
RULER = 26
_BANNER = 52


def whose(view: View) -> str:
    return "The true picture" if view.seat == REFEREE else f"{view.seat.capitalize()} view"


def banner(width: int, title: str, aside: str) -> Image.Image:
    image = Image.new("RGB", (width, _BANNER), inks.FRAME)
    right = fitted(aside, 22, inks.YELLOW, width * 2 // 5)
    left = fitted(title, 30, inks.PAPER, width - right.width - 48)
    stamp(image, left, (14 + left.width // 2, _BANNER // 2 + 1))
    stamp(image, right, (width - 14 - right.width // 2, _BANNER // 2 + 3))
    return inks.indexed(image)


def rulers(map: Map, grid: Grid, box: Box) -> Image.Image:
    """With room for the box, `RULER` pixels in and down."""
    width, height = box.size
    size = min(19, grid.pitch * 3 // 5)
    across = Image.new("RGB", (width, RULER), inks.FRAME)
    for column in range(len(map.rows[0])):
        x = grid.radius + column * grid.pitch - box.left
        if size <= x <= width - size // 2:
            stamp(across, lettering(column_letters(column), size, inks.PAPER), (x, RULER // 2))
    down = Image.new("RGB", (RULER, height), inks.FRAME)
    for row in range(len(map.rows)):
        # A row zigzags, so its number stands between its two levels.
        y = grid.half * (4 * row + 3) // 2 - box.top
        if size // 2 <= y <= height - size // 2:
            stamp(down, fitted(str(row + 1), size, inks.PAPER, RULER - 2), (RULER // 2, y))
    page = inks.blank((RULER + width, RULER + height))
    page.paste(inks.indexed(across), (RULER, 0))
    page.paste(inks.indexed(down), (0, RULER))
    return page


def one_above_another(parts: Sequence[Image.Image]) -> Image.Image:
    page = inks.blank((max(part.width for part in parts), sum(part.height for part in parts)))
    top = 0
    for part in parts:
        page.paste(part, (0, top))
        top += part.height
    return page

"""Chooses the part of the map to show, and the scale, so that the action reads on a phone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pbem.board.hexes import Hex
from pbem.board.terrain import Map
from pbem.report.maps.grid import Box, Grid, Pixel
from pbem.report.maps.page import RULER, WIDTH

ACROSS = WIDTH - RULER
LEAST_HEIGHT = 280


def _margin(grid: Grid) -> int:
    """Room for a stack and a little of its surroundings."""
    return grid.radius * 7 // 4


def closest(map: Map, hexes: Iterable[Hex], grids: Sequence[Grid], tallest: int) -> Grid | None:
    """The first of the scales at which all the hexes fit in one window."""
    hexes = list(hexes)
    for grid in grids:
        width, height = _needed(map, grid, hexes).size
        if width <= ACROSS and height <= tallest:
            return grid
    return None


def _needed(map: Map, grid: Grid, hexes: Iterable[Hex]) -> Box:
    box, whole = grid.around(hexes, _margin(grid)), grid.whole(map)
    return Box(
        max(box.left, 0),
        max(box.top, 0),
        min(box.right, whole.right),
        min(box.bottom, whole.bottom),
    )


def window(map: Map, grid: Grid, hexes: Iterable[Hex], width: int = ACROSS) -> Box:
    """One that holds the hexes in its middle, as far as the map's edges allow."""
    needed, whole = _needed(map, grid, hexes), grid.whole(map)
    width = max(width, needed.size[0])
    height = min(max(needed.size[1] + grid.half, LEAST_HEIGHT), whole.bottom)
    left = _placed((needed.left + needed.right) // 2, width, whole.right)
    top = _placed((needed.top + needed.bottom) // 2, height, whole.bottom)
    return Box(left, top, left + width, top + height)


def _placed(middle: int, length: int, limit: int) -> int:
    if length >= limit:
        return (limit - length) // 2
    return min(max(middle - length // 2, 0), limit - length)


def busiest(grid: Grid, weights: Mapping[Hex, int], size: Pixel) -> list[Hex]:
    """The hexes with the most weight that one window of this size can hold."""
    across, down = (length - 2 * _margin(grid) for length in size)
    points = sorted((grid.centre(hex)[::-1], weight, hex) for hex, weight in weights.items())
    most, best = 0, []
    for left in sorted({x for (_, x), _, _ in points}):
        strip = [point for point in points if left <= point[0][1] <= left + across]
        first = total = 0
        for last, ((y, _), weight, _) in enumerate(strip):
            total += weight
            while y - strip[first][0][0] > down:
                total -= strip[first][1]
                first += 1
            if total > most:
                most, best = total, strip[first : last + 1]
    return [hex for _, _, hex in best]


def weigh(*groups: tuple[int, Iterable[Hex]]) -> Counter[Hex]:
    weights: Counter[Hex] = Counter()
    for weight, hexes in groups:
        for hex in hexes:
            weights[hex] += weight
    return weights

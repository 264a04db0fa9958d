"""What every page of the viewer needs: the map, its pictures and the turn's increments."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from pbem.board.board import Board
from pbem.board.hexes import Hex, label
from pbem.board.terrain import Map, Terrain
from pbem.report import maps
from pbem.report.maps import Picture
from pbem.report.maps.grid import APOTHEM
from pbem.report.viewer.pages import Json
from pbem.view import View

_LEGEND = {kind.value: kind.words for kind in Terrain}


class Sprites:
    """The counters that a page shows, each held once."""

    def __init__(self) -> None:
        self.pictures: dict[str, Picture] = {}

    def add(self, picture: Picture) -> str:
        self.pictures[picture.name] = picture
        return picture.name


def stage(
    view: View, scenes: Sequence[Json], sprites: Sprites, link: Callable[[Picture], str]
) -> Json:
    """`link` gives the address at which the page will find a picture."""
    map = view.setting.map
    picture, grid = _terrain(map), maps.grid_for(map)
    # In radii of a true hex, from the centre of A1. The picture's own are rounded to whole pixels.
    box = {
        "x": -1,
        "y": -APOTHEM,
        "width": picture.width / grid.radius,
        "height": picture.height / grid.half * APOTHEM,
    }
    return {
        "board": {
            "places": [[label(place.hex), place.name] for place in map.places],
            "terrain": map.rows,
            "legend": _LEGEND,
            "picture": {"href": link(picture)} | box,
        },
        "sprites": {name: link(sprite) for name, sprite in sprites.pictures.items()},
        "increments": [
            {"name": increment.name, "short": increment.short, "fire": increment.fire}
            for increment in view.rules.increments
        ],
        "scenes": scenes,
    }


def flags(board: Board, hexes: Collection[Hex]) -> str:
    """A 1 or a 0 for each hex of the board, down each column in turn."""
    return "".join(["1" if hex in hexes else "0" for hex in board.terrain])


@lru_cache(maxsize=8)
def _terrain(map: Map) -> Picture:
    return maps.terrain(map)

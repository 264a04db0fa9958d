"""What every page of the viewer needs: the map, its pictures and the turn's increments."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from pbem.board.board import Board
from pbem.board.hexes import Hex, label
from pbem.board.terrain import Terrain
from pbem.model.knowledge import Contact, Feature
from pbem.model.units import Unit
from pbem.report import maps
from pbem.report.viewer.pages import Json
from pbem.report.viewer.pictures import sprite_data, terrain_strips
from pbem.view import View

_LEGEND = {kind.value: kind.words for kind in Terrain}


class Sprites:
    """The counters that a page shows, each held once and numbered from 1."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}

    def of(self, view: View, thing: Unit | Contact | Feature) -> int:
        """Without its hits: the page adds those, which halves the pictures in a hard fight."""
        if isinstance(thing, Unit):
            picture = maps.unit_sprite(view, replace(thing, hits=0))
        elif isinstance(thing, Contact):
            picture = maps.contact_sprite(view, replace(thing, hits=0))
        else:
            picture = maps.feature_sprite(thing)
        return self.numbers.setdefault(picture.data, len(self.numbers) + 1)


def stage(
    view: View, scenes: Sequence[Json], sprites: Sprites, link: Callable[[bytes], str]
) -> Json:
    """`link` gives the address at which the page will find a WebP picture."""
    map = view.setting.map
    return {
        "board": {
            "terrain": map.rows,
            "legend": _LEGEND,
            "places": [[label(place.hex), place.name] for place in map.places],
            "strips": [{"href": link(data), "box": box} for data, box in terrain_strips(map)],
        },
        "sprites": {number: link(sprite_data(png)) for png, number in sprites.numbers.items()},
        "increments": [
            {"name": increment.name, "short": increment.short, "fire": increment.fire}
            for increment in view.rules.increments
        ],
        "scenes": scenes,
    }


def flags(board: Board, hexes: Collection[Hex]) -> str:
    """A 1 or a 0 for each hex of the board, down each column in turn."""
    return "".join(["1" if hex in hexes else "0" for hex in board.terrain])

"""The key under a map. It explains what that map shows, and nothing else."""

from collections.abc import Collection, Iterator
from functools import cache

from PIL import Image

from pbem.board.board import Board
from pbem.board.hexes import hex_at
from pbem.board.terrain import Colour, Map, Terrain
from pbem.model.knowledge import FeatureKind
from pbem.model.scenario import REFEREE
from pbem.report.maps import marks, tiles
from pbem.report.maps import palette as inks
from pbem.report.maps.counters import Piece, Size, counter
from pbem.report.maps.grid import STANDARD, Box
from pbem.report.maps.liveries import Livery, liveries
from pbem.report.maps.pen import Sprite, fitted, overlay, stamp
from pbem.report.maps.survey import Survey
from pbem.view import View

type Entry = tuple[Sprite, str]

_CELL_WIDTH, _CELL_HEIGHT = 194, 58
_GRID, _RADIUS = STANDARD, STANDARD.radius
_SIZE = Size.on(_GRID)
_SAMPLE_FACTORS = ("12A", "8", "9", "10")
_HEXSIDES = {
    Colour.GREEN: "Green hexside\n(woods)",
    Colour.GREY: "Grey hexside\n(town)",
    Colour.BROWN: "Brown hexside\n(ridge)",
    Colour.ORANGE: "Orange hexside\n(hilltop edge)",
}


def legend(view: View, shown: Collection[str], width: int, terrain: bool) -> Image.Image:
    colours = liveries(view.setting)
    own = colours.get(view.seat) or next(iter(colours.values()))
    enemy = next(livery for livery in colours.values() if livery != own)
    entries = [
        *_sides(view, "type" in shown),
        *(entry for kind, entry in _counters(own, enemy).items() if kind in shown),
        *(entry for kind, entry in _marks(own.line, enemy.line).items() if kind in shown),
        *(_terrain(view.setting.board) if terrain else ()),
    ]
    columns = width // _CELL_WIDTH
    rows = -(-len(entries) // columns)
    image = Image.new("RGB", (width, rows * _CELL_HEIGHT + 16), inks.PAPER)
    for n, (sprite, words) in enumerate(entries):
        row, column = divmod(n, columns)
        x, y = 38 + column * (width - 8) // columns, 8 + row * _CELL_HEIGHT + _CELL_HEIGHT // 2
        stamp(image, sprite, (x, y))
        lines = words.split("\n")
        for number, line in enumerate(lines):
            text = fitted(line, 16, inks.FRAME, _CELL_WIDTH - 68)
            stamp(image, text, (x + 35 + text.width // 2, y + 18 * number - 9 * (len(lines) - 1)))
    return inks.indexed(image)


def _sides(view: View, identified: bool) -> Iterator[Entry]:
    colours = liveries(view.setting)
    for side in sorted(colours, key=lambda side: side != view.seat):
        livery = colours[side]
        if view.seat in (side, REFEREE):
            sample = counter(Piece(livery, "id", "tank", _SAMPLE_FACTORS), _SIZE)
            yield sample, f"{side.capitalize()}\nunit"
            if view.seat == side or not livery.clipped:
                key = Piece(livery, "id", "tank", ("att", "rng", "def", "mov"))
                yield counter(key, _SIZE), "Attack, range,\ndefence, move"
        elif identified:
            sample = counter(Piece(livery, "#1", "tank", _SAMPLE_FACTORS), _SIZE)
            yield sample, "Enemy contact-1,\ntype known"


@cache
def _counters(own: Livery, enemy: Livery) -> dict[str, Entry]:
    unit = Piece(own, "id", "tank", _SAMPLE_FACTORS)
    pieces = {
        "class": (Piece(enemy, "#2", "tank", note="tank"), "Enemy contact-2,\nclass known"),
        "movement": (Piece(enemy, "#3", note="moving"), "Enemy contact-3,\nmovement only"),
        "lost": (
            Piece(enemy, "#4", "tank", note="tank", faded=True),
            "Lost contact,\nas last seen",
        ),
        "hits": (unit._replace(hits="1"), "Damage taken"),
        "passenger": (unit._replace(symbol="truck", passenger="id"), "With a\npassenger"),
        "dug_in": (unit._replace(symbol="infantry", dug_in=True), "Dug in"),
        "due": (unit._replace(factors=(), note="due", faded=True), "Due to enter\nhere"),
        "destroyed": (unit._replace(faded=True, destroyed=True), "Just destroyed"),
    }
    return {kind: (counter(piece, _SIZE), words) for kind, (piece, words) in pieces.items()}


def _joined(*parts: tuple[Sprite, int]) -> Sprite:
    """Sprites laid in a row, each so far from the middle."""
    sprite = Image.new("RGBA", (2 * _RADIUS + 8, 2 * _RADIUS + 8))
    for part, x in parts:
        overlay(sprite, part, (_RADIUS + 4 + x, _RADIUS + 4))
    return sprite


@cache
def _marks(own: inks.Ink, enemy: inks.Ink) -> dict[str, Entry]:
    def shot(ink: inks.Ink, length: float, *places: int) -> list[tuple[Sprite, int]]:
        dashes = [(marks.dash(_RADIUS, 90, ink, length), x) for x in places]
        return [*dashes, (marks.arrowhead(_RADIUS, 90, ink), 19)]

    gold = marks.border(_GRID, inks.YELLOW)
    fences = [(marks.fence(_GRID, side, own), 0) for side in range(6)]
    outwards = marks.arrowhead(_RADIUS, 90, own)
    return {
        "path": (marks.leg(_GRID, 1, own, False), "Path taken"),
        "route": (marks.leg(_GRID, 1, own, False), "Route this turn"),
        "later": (marks.leg(_GRID, 1, own, True), "Route in\nlater turns"),
        "when": (marks.tag("7", 15, own), "Waypoint,\nand increment"),
        "last": (marks.tag("id", 15, own), "Last hex\nthis turn"),
        "end": (marks.tag("id·9", 15, own), "Last hex this turn,\nand increment"),
        "target": (marks.crosshair(_GRID, inks.RED), "Hex to attack\nor clear"),
        "fire": (_joined(*shot(own, 0.34, -18, 2)), "Line of fire"),
        "some_fire": (_joined(*shot(own, 0.34, -18, 2)), "Heaviest fire\nof the turn"),
        "indirect": (_joined(*shot(own, 0, -22, -11, 0)), "Indirect fire"),
        "unseen": (
            _joined(*shot(enemy, 0.34, 2), (marks.tag("?", 13, enemy), -18)),
            "Unseen fire,\nby direction",
        ),
        "hit": (marks.burst(18, True), "Attack that\ndid damage"),
        "miss": (marks.burst(18, False), "Attack with no\ndamage seen"),
        "ambush": (marks.crosshair(_GRID, inks.PURPLE), "Ambush hex"),
        **{kind.value: (marks.feature(kind, _RADIUS), kind.capitalize()) for kind in FeatureKind},
        "objective": (_joined((gold, 0), (marks.objective(_GRID), 0)), "Objective"),
        "exit": (_joined((outwards, -5), (outwards, 5)), "Edge to\nleave by"),
        "zone": (_joined((marks.hatching(_GRID, own), 0), *fences), "Set-up zone"),
        "eye": (marks.border(_GRID, inks.PURPLE), "Seen from here"),
        "shade": (tiles.hexagon(_GRID, inks.shaded(inks.CLEAR)), "Out of sight"),
    }


def _terrain(board: Board) -> Iterator[Entry]:
    letters = set("".join(board.map.rows))
    for terrain in Terrain:
        if terrain in letters:
            yield _swatch(terrain, road=False), terrain.words.capitalize()
    if board.map.roads:
        yield _swatch(Terrain.CLEAR, road=True), "Road"
    if not board.gullies.isdisjoint(board.roads):
        yield _swatch(Terrain.GULLY, road=True), "Bridge"
    present = frozenset[Colour]().union(*board.colours.values())
    for colour in Colour:
        if colour in present:
            yield tiles.hexside(_GRID, 0, colour, False), _HEXSIDES[colour]


@cache
def _swatch(terrain: Terrain, road: bool) -> Sprite:
    """The middle hex of a tiny map, drawn as any other is."""
    middle = hex_at(1, 1)
    through = terrain if terrain in (Terrain.GULLY, Terrain.FORD) else Terrain.CLEAR
    roads = ((hex_at(0, 2), middle, hex_at(2, 1)),) if road else ()
    board = Board(Map((f".{through}.", f".{terrain}.", f".{through}."), roads))
    x, y = _GRID.centre(middle)
    box = Box(x - _RADIUS, y - _GRID.half, x + _RADIUS, y + _GRID.half)
    swatch = Survey(board, _GRID, box).draw(labels=False)
    swatch.putalpha(tiles.hexagon(_GRID, inks.BLACK).getchannel("A"))
    return swatch

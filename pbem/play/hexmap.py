"""The map in characters: a window of labelled hexes, or a wider one of small squares."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property

from rich.text import Text

from pbem.board.hexes import Hex, column_letters, column_row, hex_at, hexside, label
from pbem.board.terrain import TOWNS, WOODS, Colour, Terrain
from pbem.play.counters import Piece
from pbem.view import View

type Rgb = tuple[int, int, int]

GROUND: dict[Terrain, tuple[str, Rgb, str]] = {
    Terrain.CLEAR: ("    ", (226, 222, 180), "#6c6448"),
    Terrain.WOODS: ("♣♣♣♣", (132, 170, 96), "#1c4824"),
    Terrain.TOWN: ("⌂⌂⌂⌂", (200, 194, 184), "#883018"),
    Terrain.SLOPE: (" '' ", (214, 184, 128), "#80582c"),
    Terrain.HILLTOP: (" ^^ ", (240, 176, 92), "#643c1c"),
    Terrain.HILLTOP_WOODS: ("^♣♣^", (168, 172, 76), "#1c4824"),
    Terrain.HILLTOP_TOWN: ("^⌂⌂^", (224, 180, 136), "#883018"),
    Terrain.GULLY: ("~~~~", (164, 196, 200), "#285c88"),
    Terrain.FORD: ("~::~", (188, 208, 196), "#285c88"),
    Terrain.SWAMP: ('""""', (160, 200, 168), "#286060"),
    Terrain.POND: ("≈≈≈≈", (108, 164, 212), "#18448c"),
}
_EDGE, _LABEL, _ROAD, _ROUTE, _PRIZE = "#8c845c", "#504830", "#3c2410", "#a01890", "#c01010"
_HEXSIDES = {
    Colour.BROWN: "#70380c",
    Colour.ORANGE: "#f06800",
    Colour.GREEN: "#207028",
    Colour.GREY: "#68686c",
}
_GOES_WITHOUT_SAYING = {Colour.GREEN: WOODS, Colour.GREY: TOWNS}
_PITCH = 5


@dataclass(frozen=True)
class Chart:
    view: View
    pieces: dict[Hex, Piece]
    reach: Collection[Hex] = ()
    route: Collection[Hex] = ()

    @cached_property
    def prizes(self) -> set[Hex]:
        return {hex for force in self.view.forces for hex in force.side.victory.objective_hexes}

    def large(self, centre: Hex, width: int, height: int) -> list[Text]:
        board = self.view.setting.board
        middle = column_row(centre)
        columns = _window(middle[0], (width - 1) // _PITCH, board.columns)
        lines = _window(2 * middle[1] + middle[0] % 2 + 1, height, 2 * board.rows + 1)
        return [self._line(columns, line) for line in lines]

    def small(self, centre: Hex, width: int, height: int) -> list[Text]:
        board = self.view.setting.board
        column, row = column_row(centre)
        columns = _window(column, (width - 4) // 2, board.columns)
        letters = [column_letters(c) if c < 26 or c % 2 == 0 else "" for c in columns]
        lines = [Text("    " + "".join(f"{name:<2}" for name in letters), "dim")]
        for number in _window(row, height - 1, board.rows):
            squares = (self._square(hex_at(column, number)) for column in columns)
            lines.append(Text.assemble((f"{number + 1:>3} ", "dim"), *squares))
        return lines

    def _line(self, columns: range, line: int) -> Text:
        """Neighbouring columns share a slanting side, and are a line out of step."""
        text = Text()
        board = self.view.setting.board
        for column in range(columns.start, columns.stop + 1):
            (row, lower), left = divmod(line - column % 2, 2), (line - (column - 1) % 2) // 2
            hex = hex_at(column, row) if column in columns and 0 <= row < board.rows else None
            before = column - 1 in columns and 0 <= left < board.rows
            if side := hex or (before and hex_at(column - 1, left)):
                paint = hex and before and self._paint(hex, hex_at(column - 1, left))
                style = f"#fcfcf8 on {paint}" if paint else f"{_EDGE} on {self._paper(side)}"
                text.append("╲" if lower else "╱", style)
            else:
                text.append(" ")
            if hex:
                text.append_text(self._foot(hex) if lower else Text(*self._upper(hex)))
            elif column in columns:
                text.append("    ")
        return text

    def _paint(self, hex: Hex, near: Hex) -> str:
        """For the side between them, if it is coloured."""
        board = self.view.setting.board
        ground = {board.terrain[hex], board.terrain.get(near)}
        for colour, paint in _HEXSIDES.items():
            implied = ground <= set(_GOES_WITHOUT_SAYING.get(colour, ()))
            if colour in board.colours.get(hexside(hex, near), ()) and not implied:
                return paint
        return ""

    def _foot(self, hex: Hex) -> Text:
        """A coloured south side has only the room that the words leave."""
        words, style = self._lower(hex)
        if not (paint := self._paint(hex, hex + 1)):
            return Text(words, style)
        foot = Text(words.replace(" ", "▄"), style)
        foot.highlight_regex("▄" if " " in words else ".", paint)
        return foot

    def _upper(self, hex: Hex) -> tuple[str, str]:
        if piece := self.pieces.get(hex):
            return f"{piece.name:^4.4}", piece.style
        marks, ink = self._marks(hex)
        return marks, f"{ink} on {self._paper(hex)}"

    def _lower(self, hex: Hex) -> tuple[str, str]:
        if (piece := self.pieces.get(hex)) and piece.state:
            return f"{piece.state:^4.4}", f"{piece.style} underline"
        ink = "bold #101010" if hex in self.reach else _LABEL
        name = label(hex) + "•" * (hex in self.reach)
        return f"{name[:4]:^4}", f"underline {ink} on {self._paper(hex)}"

    def _square(self, hex: Hex) -> tuple[str, str]:
        if piece := self.pieces.get(hex):
            return f"{piece.short:<2}", piece.style
        marks, ink = self._marks(hex)
        blank = "• " if hex in self.reach else "· "
        return marks[1:3] if marks.strip() else blank, f"{ink} on {self._paper(hex)}"

    def _marks(self, hex: Hex) -> tuple[str, str]:
        board = self.view.setting.board
        marks, _, ink = GROUND[board.terrain[hex]]
        if hex in self.route:
            return f"{marks[0]}◆◆{marks[3]}", _ROUTE
        if hex in self.prizes:
            return f"{marks[0]}★★{marks[3]}", _PRIZE
        if hex in board.roads and board.terrain[hex] not in TOWNS:
            return _road(hex, board.roads[hex], marks), _ROAD
        return marks, ink

    def _paper(self, hex: Hex) -> str:
        seen = self.view.seen is None or hex in self.view.seen or not self.view.turn
        return _tint(GROUND[self.view.setting.board.terrain[hex]][1], seen, hex in self.reach)


def _road(hex: Hex, leads_to: frozenset[Hex], marks: str) -> str:
    west, east = min(leads_to) < hex - 1, max(leads_to) > hex + 1
    north, south = hex - 1 in leads_to, hex + 1 in leads_to
    joint = "════╨╝╚╩╥╗╔╦║╣╠╬"[west + 2 * east + 4 * north + 8 * south]
    return ("═" if west else marks[0]) + joint + ("══" if east else marks[2:])


@cache
def _tint(colour: Rgb, seen: bool, in_reach: bool) -> str:
    """Darker where the side cannot see, and paler within the unit's reach."""
    for wanted, other, share in ((not seen, (48, 60, 88), 0.25), (in_reach, (255, 255, 255), 0.45)):
        if wanted:
            red, green, blue = (
                round(a + (b - a) * share) for a, b in zip(colour, other, strict=True)
            )
            colour = red, green, blue
    return "#" + bytes(colour).hex()


def _window(middle: int, size: int, whole: int) -> range:
    first = max(0, min(middle - size // 2, whole - size))
    return range(first, min(first + size, whole))

"""A map, inline in a scenario or in a file of its own."""

from collections import Counter
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from pbem.board.hexes import STEPS, Hex, column_letters, distance, label, straight_line
from pbem.board.terrain import Colour, Hexside, Map, Place, Terrain
from pbem.files import limits
from pbem.files.forms import Form
from pbem.files.mistakes import Faults, MistakeError
from pbem.files.scenario.areas import Bounds, Chain, hex_named
from pbem.files.text import plain
from pbem.files.yaml_reader import Node
from pbem.model.wording import shown

_LETTERS = frozenset(terrain.value for terrain in Terrain)
_KEY = ", ".join(f"{terrain.value} {terrain.words}" for terrain in Terrain)


def _joined(rows: Any) -> Any:
    listed = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    return "\n".join(rows) if listed else rows


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Chains = Annotated[list[Chain], BeforeValidator(_listed)]


class MapForm(Form):
    terrain: Annotated[str, BeforeValidator(_joined, json_schema_input_type=str | list[str])] = (
        Field(description=f"One line a row, one letter a column: {_KEY}.")
    )
    roads: Chains = Field([], description="Each leg is one step or a straight line of hexes.")
    hexsides: dict[Literal["none", "green", "grey", "gray", "brown", "orange"], Chains] = Field(
        {}, description="By colour, pairs of adjacent hexes such as C3/C4."
    )
    places: dict[str, Annotated[str, Field(min_length=1, max_length=40)]] = Field(
        {}, description="Names to print on the map, by hex."
    )


def build_map(form: MapForm, node: Node, faults: Faults) -> Map:
    """Refuses at once if the terrain is faulty, since every hex is checked against it."""
    rows = _rows(form.terrain, node.find("terrain"), faults)
    faults.refuse()
    bounds = Bounds.of(Map(rows))
    roads, hexsides, places = [], [], []
    for n, road in enumerate(form.roads):
        with faults.at(node.find("roads", n).line):
            roads.append(_road(road, bounds))
    if sum(map(len, roads)) > limits.VALUES:
        cause = f"The roads are over the limit of {limits.VALUES:,} hexes."
        faults.add(cause, line=node.find("roads").line)
    # Sides are stripped first, so that `none` and a colour together change the colour.
    for colour in sorted(form.hexsides, key=lambda colour: colour != "none"):
        for n, pair in enumerate(form.hexsides[colour]):
            with faults.at(node.find("hexsides", colour, n).line):
                hexsides.append(_hexside(pair, colour, bounds))
    for hex, name in form.places.items():
        with faults.at(node.find("places", hex).line):
            places.append(Place(" ".join(name.split()), bounds.checked(hex_named(hex))))
    return Map(rows, tuple(roads), tuple(hexsides), tuple(places))


def _rows(terrain: str, node: Node, faults: Faults) -> tuple[str, ...]:
    rows: list[tuple[str, int]] = []
    for n, text in enumerate(plain(terrain).split("\n")):
        line = node.line + 1 + n if node.block else node.find(n).line
        words = text.partition("#")[0].split()
        # Without `|`, YAML runs the rows together with spaces between.
        spaced_out = words and (node.block or all(len(word) == 1 for word in words))
        rows += [(row, line) for row in (["".join(words)] if spaced_out else words)]
    if not rows:
        faults.add("The map has no terrain.", "Write one line of letters a row.", node.line)
        return ()
    width = Counter(len(row) for row, _ in rows).most_common(1)[0][0]
    if max(width, len(rows)) > limits.MAP_SIDE:
        most = f"{limits.MAP_SIDE} by {limits.MAP_SIDE}"
        faults.add(f"The map is {width} by {len(rows)}, over the limit of {most}.", line=node.line)
        return ()
    for number, (row, line) in enumerate(rows, 1):
        with faults.at(line):
            _check_row(row, number, width)
    return tuple(row for row, _ in rows)


def _check_row(row: str, number: int, width: int) -> None:
    if len(row) != width:
        cause = f"Row {number} has {len(row)} letters, where others have {width}."
        raise MistakeError(cause, "Make every row as long.")
    for column, letter in enumerate(row):
        if letter not in _LETTERS:
            cause = f"{shown(letter)} at {column_letters(column)}{number} is not a terrain letter."
            raise MistakeError(cause, f"Use {_KEY}.")


def _road(points: tuple[Hex, ...], bounds: Bounds) -> tuple[Hex, ...]:
    if len(set(points)) < 2:
        raise MistakeError("A road needs two hexes or more.", "Write roads: [[D1, D4, G6]].")
    if len(points) > limits.AREA:
        raise MistakeError(f"This road is over the limit of {limits.AREA:,} legs.")
    hexes = [bounds.checked(points[0])]
    for a, b in pairwise(points):
        leg = straight_line(a, bounds.checked(b))
        if leg is None:
            cause = f"{label(a)} to {label(b)} is not a straight line of hexes."
            raise MistakeError(cause, _bend(a, b, bounds))
        hexes += leg[1:]
    return tuple(hexes)


def _bend(a: Hex, b: Hex, bounds: Bounds) -> str:
    length = distance(a, b)
    for corner in (a + step * n for n in range(1, length) for step in STEPS):
        on_the_way = distance(a, corner) + distance(corner, b) == length
        if on_the_way and bounds.holds(corner) and straight_line(corner, b):
            return f"Add a bend between them, such as {label(corner)}."
    return "Add the hexes where it bends."


def _hexside(pair: tuple[Hex, ...], colour: str, bounds: Bounds) -> Hexside:
    if len(pair) != 2:
        raise MistakeError("A hexside lies between two hexes.", "Write it as C3/C4.")
    a, b = map(bounds.checked, pair)
    if distance(a, b) != 1:
        raise MistakeError(f"{label(a)} and {label(b)} are not adjacent, so share no side.")
    return Hexside(a, b, None if colour == "none" else Colour(colour.replace("gray", "grey")))

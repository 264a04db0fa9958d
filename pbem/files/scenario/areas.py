"""Hexes as a scenario names them: `D4`, and `A1-F10` for the block between two corners."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainValidator, StringConstraints

from pbem.board.hexes import Hex, column_row, hex_at, label, parse_hex
from pbem.board.terrain import Map
from pbem.files import limits
from pbem.files.mistakes import MistakeError
from pbem.files.text import folded
from pbem.model.wording import shown

type Corners = tuple[Hex, Hex]
HexLabel = Annotated[str, StringConstraints(pattern="^[A-Za-z]{1,2}[0-9]{1,3}$")]


def hex_named(written: Any) -> Hex:
    hex = parse_hex(folded(written)) if isinstance(written, str) else None
    if hex is None:
        cause = f"{shown(written)} is not a hex." if written else "A hex is missing."
        raise MistakeError(cause, "Write its column and then its row, as in D4.")
    return hex


def hexes_named(written: Any) -> tuple[Hex, ...]:
    """From a list, or from text with spaces, commas, hyphens or strokes between them."""
    if isinstance(written, str):
        written = re.findall(r"[^\s,/-]+", folded(written))
    return tuple(map(hex_named, written if isinstance(written, list) else [written]))


def _blocks(written: Any) -> tuple[Corners, ...]:
    if isinstance(written, list):
        return tuple(block for item in written for block in _blocks(item))
    if not isinstance(written, str):
        raise MistakeError("Hexes are needed here.", "Write D4, A1-F10 or [D4, E4].")
    parts = re.findall(r"[^\s,]+", re.sub(r" ?- ?| to ", "-", folded(written)))
    corners = [part.split("-", 1) for part in parts]
    return tuple((hex_named(pair[0]), hex_named(pair[-1])) for pair in corners)


OneHex = Annotated[Hex, PlainValidator(hex_named, json_schema_input_type=HexLabel)]
Chain = Annotated[
    tuple[Hex, ...], PlainValidator(hexes_named, json_schema_input_type=list[HexLabel] | str)
]
Area = Annotated[
    tuple[Corners, ...], PlainValidator(_blocks, json_schema_input_type=list[str] | str)
]


@dataclass(frozen=True, slots=True)
class Bounds:
    columns: int
    rows: int

    @classmethod
    def of(cls, map: Map) -> "Bounds":
        return cls(len(map.rows[0]), len(map.rows))

    def holds(self, hex: Hex) -> bool:
        column, row = column_row(hex)
        return 0 <= column < self.columns and 0 <= row < self.rows

    def checked(self, hex: Hex) -> Hex:
        if not self.holds(hex):
            last = label(hex_at(self.columns - 1, self.rows - 1))
            raise MistakeError(f"{label(hex)} is off the map.", f"It runs from A1 to {last}.")
        return hex

    def hexes(self, area: tuple[Corners, ...]) -> tuple[Hex, ...]:
        """Each once, block by block."""
        hexes: list[Hex] = []
        for corners in area:
            across, down = zip(*(column_row(self.checked(hex)) for hex in corners), strict=True)
            columns, rows = range(min(across), max(across) + 1), range(min(down), max(down) + 1)
            if len(hexes) + len(columns) * len(rows) > limits.AREA:
                raise MistakeError(f"This is over the limit of {limits.AREA:,} hexes.")
            hexes += [hex_at(column, row) for column in columns for row in rows]
        return tuple(dict.fromkeys(hexes))

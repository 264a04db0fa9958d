"""What the shared rules need of a rule set's tables."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from pbem.board.board import Board
from pbem.board.hexes import Hex
from pbem.model.counters import Mobility
from pbem.rules.features import Features


class Going(NamedTuple):
    """One column of rule 3.2, each cell as written: `2`, `+3` or `barred`."""

    open: str
    on_or_off_slope: str
    along_slope: str
    swamp: str
    pond: str
    green_side: str
    out_of_gully: str


class Charts(Protocol):
    @property
    def going(self) -> Mapping[Mobility, Going]: ...

    def capacity(self, board: Board, features: Features, hex: Hex, nation: str) -> int:
        """How many of a nation's units the hex holds."""

    def __hash__(self) -> int: ...


def going_of(rows: Mapping[str, Mapping[str, str]]) -> dict[Mobility, Going]:
    """From the cells of a `movement` table."""
    going = {
        Mobility(column): Going(
            *(rows[row.replace("_", "-")][column].lower() for row in Going._fields)
        )
        for column in rows["open"]
    }
    return going | {Mobility.TOWED: going[Mobility.FOOT]}


def column(attack: int, defence: int, shift: int = 0) -> int:
    """Rule 5.3, as one number: 3 is 3-1, 1 is 1-1, 0 is 1-2, and -2 is 1-4."""
    defence = max(defence, 1)
    if attack >= defence:
        return attack // defence + shift
    return max(2 + defence // -attack, -2) + shift


def odds_of(column: int) -> str:
    return f"{column}-1" if column > 0 else f"1-{2 - column}"

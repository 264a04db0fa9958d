"""How the two sides are told apart: dark on light with square corners, or the reverse, clipped."""

from typing import NamedTuple

from pbem.model.scenario import Setting
from pbem.report.maps import palette as inks
from pbem.report.maps.palette import Ink


class Livery(NamedTuple):
    face: Ink
    ink: Ink
    line: Ink
    """For its paths and fire."""
    clipped: bool


GREY = Livery(inks.STEEL, inks.BLACK, inks.NAVY, clipped=False)
RED = Livery(inks.RUST, inks.WHITE, inks.RUST, clipped=True)

_REDNESS = {"german": -1, "blue": -2, "russian": 1, "soviet": 1, "red": 2}


def liveries(setting: Setting) -> dict[str, Livery]:
    """By side. Where wargamers expect a colour they get it, and otherwise the first is grey."""

    def redness(side: str) -> int:
        return _REDNESS.get(side, 0) + _REDNESS.get(setting.nations[side], 0)

    return dict(zip(sorted(sorted(setting.nations), key=redness), (GREY, RED), strict=True))


def side_colour(setting: Setting, side: str) -> str:
    """As CSS writes it."""
    return "#" + bytes(liveries(setting)[side].line).hex()

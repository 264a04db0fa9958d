"""A turn played at the terminal: what a player is asked, and what he may answer."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pbem.board.hexes import Hex
from pbem.model.events import Played
from pbem.model.orders import Orders, UnitOrder


class Choice(NamedTuple):
    words: str
    order: UnitOrder
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Prompt:
    """Made from that side's knowledge alone."""

    side: str
    heading: str
    units: tuple[str, ...]
    """Those that have something to choose."""
    pointing: str
    """The word of the order language that goes before a hex typed by itself."""
    done: str
    """What giving no more orders does: "run the turn"."""
    auto: str = ""
    """What an empty set of orders does, if anything."""
    plotted: Orders | None = None
    """Orders that have been taken, and will be played later."""
    target: Hex | None = None
    """Where the one enemy is that the question is about."""


class Sitting(Protocol):
    """The same answers always bring it to the same place."""

    @property
    def prompt(self) -> Prompt | None:
        """`None` once the turn has been played."""

    @property
    def played(self) -> Played:
        """So far. Until the turn is over, the next answer may change it in place."""

    def choices(self, unit: str) -> list[Choice]:
        """For one of the prompt's units: ready-made orders, all legal."""

    def reach(self, unit: str) -> dict[Hex, tuple[Hex, ...]]:
        """The hexes that are worth pointing that unit at, each with the hexes to order for it."""

    def answer(self, orders: Orders | None) -> str:
        """`None` for done. Gives a remark, if any is needed. A `RefusedError` changes nothing."""

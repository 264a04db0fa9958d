"""What the archive is made from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pbem.view import View


@dataclass(frozen=True)
class Chapter:
    """A game's start, a turn as it was played, or the referee's overrides between two turns."""

    views: Mapping[str, View]
    """By seat. Just one until the game has ended."""
    reports: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    """By seat, the report as it was sent, in the form of `Document.files()`."""
    orders: Mapping[str, str] = field(default_factory=dict)
    """By side, the text of the orders that the turn was played on."""
    overrides: tuple[str, ...] = ()
    """What the referee did, a line each, as far as these seats may know."""
    revision: int = 1
    discarded: bool = False
    """A rollback undid it."""


@dataclass(frozen=True)
class History:
    """One game."""

    name: str
    chapters: Iterable[Chapter]
    """In the order that they happened. They are read once, so a generator will do."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Shown as a table under these labels: "Seed", "Seed's SHA-256"."""
    downloads: Mapping[str, bytes] = field(default_factory=dict)
    """By file name: the game's record."""

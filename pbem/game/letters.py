"""What a letter in the outbox is to say. `drawing` turns each into a document."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pbem.game.keys import TOKEN
from pbem.model.orders import Orders
from pbem.report.document import Cover
from pbem.store import Letter, Priority, pack


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    kind: Literal["notice"] = "notice"


@dataclass(frozen=True, slots=True)
class Report:
    """Of the letter's moment."""

    cover: Cover
    kind: Literal["report"] = "report"


@dataclass(frozen=True, slots=True)
class Receipt:
    orders: Orders
    cover: Cover
    kind: Literal["receipt"] = "receipt"


@dataclass(frozen=True, slots=True)
class Preview:
    """The referee's report of the open turn, were it to run now."""

    orders: dict[str, Orders]
    cover: Cover
    kind: Literal["preview"] = "preview"


@dataclass(frozen=True, slots=True)
class History:
    text: str
    reports: tuple[int, ...]
    """Letters, whose texts are attached."""
    kind: Literal["history"] = "history"


@dataclass(frozen=True, slots=True)
class Disclosure:
    """Everything, once the game is over. A long game's maps take several."""

    maps: tuple[int, ...]
    """The moments to draw."""
    first: bool
    kind: Literal["disclosure"] = "disclosure"


@dataclass(frozen=True, slots=True)
class Copy:
    letter: int
    kind: Literal["copy"] = "copy"


type Content = Notice | Report | Receipt | Preview | History | Disclosure | Copy


def notice(*paragraphs: str) -> Notice:
    return Notice("\n\n".join(filter(None, paragraphs)))


def new_letter(headline: str, content: Content, priority: Priority, now: datetime) -> Letter:
    return Letter(
        token=TOKEN.new(),
        headline=headline,
        kind=content.kind,
        content=pack(Content, content),
        priority=priority,
        written=now,
        next_try=now,
    )


def indented(text: str) -> str:
    """A notice shows such lines as they are, where it would fill others into paragraphs."""
    return "\n".join(f"  {line}" for line in text.splitlines())


def quoted(text: str) -> str:
    """A notice sets such lines apart, as someone else's words."""
    return "\n".join(f"> {line}" for line in text.strip().splitlines())

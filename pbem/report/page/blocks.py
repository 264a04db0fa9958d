"""What a page is made of. Any string in a block may hold names made with `strong`."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pbem.report.maps import Picture
    from pbem.rules.ruleset import Increment

STRONG_FROM, STRONG_TO = "\x02", "\x03"


def strong(text: str) -> str:
    """Bold in HTML, and as it is in plain text."""
    return f"{STRONG_FROM}{text}{STRONG_TO}"


def plain(text: str) -> str:
    return text.replace(STRONG_FROM, "").replace(STRONG_TO, "")


class Tone(StrEnum):
    """Only a colour: the words always say the same."""

    PLAIN = "plain"
    ROUTINE = "routine"
    GAIN = "gain"
    LOSS = "loss"
    ALERT = "alert"


@dataclass(frozen=True, slots=True)
class Line:
    words: str
    tone: Tone = Tone.PLAIN
    detail: str = ""
    """Small print, such as the dice."""
    label: str = ""

    @property
    def text(self) -> str:
        return plain(self.words)


@dataclass(frozen=True, slots=True)
class Heading:
    words: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    words: str
    small: bool = False


@dataclass(frozen=True, slots=True)
class Callout:
    """What must not be missed."""

    words: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Quotation:
    """Someone else's text, with its line breaks."""

    text: str


@dataclass(frozen=True, slots=True)
class Listing:
    """Lines whose spacing matters."""

    text: str


@dataclass(frozen=True, slots=True)
class Points:
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Tally:
    figure: str
    words: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Tallies:
    tallies: Sequence[Tally]


@dataclass(frozen=True, slots=True)
class Passage:
    """What happened on one increment."""

    increment: "Increment"
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Entry:
    """One unit or contact."""

    id: str
    name: str
    factors: str
    hex: str
    ground: str
    damage: str = ""
    lines: Sequence[Line] = ()


@dataclass(frozen=True, slots=True)
class Roster:
    entries: Sequence[Entry]


@dataclass(frozen=True, slots=True)
class Figure:
    picture: "Picture"
    caption: str = ""
    close_up: bool = False
    """It is drawn for a phone, and would look coarse at a desk's full width."""


type Block = (
    Heading
    | Paragraph
    | Callout
    | Quotation
    | Listing
    | Points
    | Tallies
    | Passage
    | Roster
    | Figure
)


@dataclass(frozen=True, slots=True)
class Page:
    headline: str
    """For the subject."""
    title: str
    above: str
    below: str
    """The lines on either side of the title."""
    blocks: Sequence[Block]

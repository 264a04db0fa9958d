"""One type for each table's rows. The fields are its columns."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum


@dataclass(kw_only=True, slots=True)
class Row:
    id: int = 0
    """Counts across all games, so it is never shown to a player."""


class Phase(StrEnum):
    INVITED = "invited"
    RUNNING = "running"
    PAUSED = "paused"
    OVER = "over"


@dataclass(kw_only=True, slots=True)
class Game(Row):
    name: str
    seed: str
    seed_chosen: bool
    salt: str
    """Of the scenario's seal, which could otherwise be matched against guesses at the set-up."""
    phase: Phase = Phase.INVITED
    turn: int = 0
    revision: int = 1
    moment: int = 0
    """The one whose snapshot the game goes on from."""
    forced: bool = False
    """The open turn is to run whoever is ready."""
    runnable: bool = False
    trouble: str = ""
    """Why it was paused, if not by the referee."""

    zone: str = "UTC"
    period: timedelta | None = None
    """The time allowed for each turn."""
    grace: timedelta | None = None
    proceed: bool = False
    """At a deadline, go on with standing orders instead of waiting."""
    due: datetime | None = None
    reminded: bool = False
    expired: bool = False
    grace_ends: datetime | None = None
    wake_at: datetime | None = None
    """When its timetable next needs a look."""


class Readiness(StrEnum):
    WAITING = "waiting"
    HELD = "held"
    """His last set was refused."""
    READY = "ready"


@dataclass(kw_only=True, slots=True)
class Seat(Row):
    game: int
    name: str
    address: str
    """Empty for the computer, and for the referee of a game that has none."""
    key: str
    accepted: bool = True
    readiness: Readiness = Readiness.WAITING
    offers_draw: bool = False
    away_until: datetime | None = None
    bounced: bool = False


@dataclass(kw_only=True, slots=True)
class Moment(Row):
    """A line of a game's journal. An undo is one more line, so none is ever erased."""

    game: int
    at: datetime
    kind: str
    entry: bytes
    turn: int
    revision: int
    """Both as they stood before it."""
    next_turn: int
    next_revision: int
    parent: int
    discarded: bool = False


@dataclass(kw_only=True, slots=True)
class Filing(Row):
    """All that a side had on file after one mail. The last for a turn is in force."""

    seat: int
    turn: int
    revision: int
    at: datetime
    orders: bytes
    by_referee: bool = False


class Priority(IntEnum):
    REPORT = 0
    ANSWER = 1
    COURTESY = 2


class Delivery(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"
    CANCELLED = "cancelled"
    FILED = "filed"
    """For the archive alone: nobody is there to get it."""


@dataclass(kw_only=True, slots=True)
class Letter(Row):
    """An entry of the outbox. It says what to write, and is drawn only when it leaves."""

    token: str
    """The left half of its Message-ID."""
    headline: str
    kind: str
    content: bytes
    priority: Priority
    written: datetime
    next_try: datetime
    delivery: Delivery = Delivery.WAITING
    seat: int | None = None
    address: str = ""
    """For a letter that belongs to no seat."""
    moment: int = 0
    turn: int = 0
    revision: int = 0
    """The turn and revision that were open as it was written."""
    thread: str = ""
    """Message-IDs, ending with the one that it answers."""
    key: str = ""
    """The key that it left with."""
    attempts: int = 0
    error: str = ""
    sent: datetime | None = None


@dataclass(kw_only=True, slots=True)
class Confirmation(Row):
    """Commands that wait for their sender to say that they are his."""

    code: str
    letter: int
    address: str
    key: str
    expires: datetime
    request: bytes


@dataclass(kw_only=True, slots=True)
class Parked(Row):
    digest: str
    raw: bytes
    arrived: datetime
    size: int
    error: str

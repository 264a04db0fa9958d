"""What a command works with, and the answer that it adds to."""

from dataclasses import dataclass, field
from datetime import datetime

from pbem.game.letters import Content
from pbem.game.match import Match
from pbem.inbox.registry import Role
from pbem.inbox.script import Script
from pbem.mail import Incoming
from pbem.model.edits import Edit
from pbem.model.faults import refusal
from pbem.model.scenario import REFEREE
from pbem.store import Letter, Seat, Store


@dataclass(frozen=True, slots=True)
class Policy:
    """The host's part."""

    address: str
    referees: frozenset[str] = frozenset()
    """Who may start games by mail."""
    zone: str = "UTC"


@dataclass(frozen=True, slots=True)
class Request:
    """One mail whose sender is known, or the host at his shell."""

    store: Store
    policy: Policy
    now: datetime
    mail: Incoming
    seat: Seat | None
    """`None` for a listed referee who writes with no key, to start a game."""
    parent: Letter | None = None
    """The letter that it replies to."""
    from_host: bool = False
    muted: bool = False
    """He is past his cap on answers."""

    @property
    def role(self) -> Role:
        return Role.PLAYER if self.seat and self.seat.name != REFEREE else Role.REFEREE

    def load_match(self) -> Match | None:
        """The game of his seat, as it now stands."""
        return Match.load(self.store, self.seat.game, self.now) if self.seat else None


@dataclass(slots=True)
class Answer:
    headline: str = "Done"
    notes: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    """On parts of the mail that did nothing. They are no answer by themselves."""
    enclosures: list[tuple[str, Content]] = field(default_factory=list)
    """Letters of their own, each with its headline."""
    receipt: bool = False
    refused: bool = False
    new_seat: Seat | None = None
    """The referee's, in a game that this mail has started. The answer belongs to that game."""

    def add(self, other: "Answer") -> None:
        self.headline = other.headline if other.notes else self.headline
        self.notes += other.notes
        self.asides += other.asides
        self.enclosures += other.enclosures
        self.receipt |= other.receipt
        self.refused |= other.refused
        self.new_seat = self.new_seat or other.new_seat


@dataclass(slots=True)
class Session:
    """Commands that stand or fall together."""

    request: Request
    own: Match | None
    """The game of the sender's seat."""
    script: Script
    answer: Answer = field(default_factory=Answer)
    edits: list[Edit] = field(default_factory=list)
    line: int = 0
    """Of the command in hand."""
    started: Match | None = None
    """The game that `new` has started, to which the commands below it apply."""

    @property
    def match(self) -> Match:
        match = self.started or self.own
        if match is None:
            raise refusal("That command needs a game.", "Send it in reply to a mail of the game.")
        return match

    @property
    def seat(self) -> Seat:
        own = None if self.started else self.request.seat
        return self.match.seats[own.name] if own else self.match.referee

    @property
    def true_view(self) -> bool:
        match = self.match
        hidden = match.hidden_from(self.seat) and not self.request.from_host
        return self.seat is match.referee and not hidden

    def tell(self, *paragraphs: str) -> None:
        self.answer.notes += filter(None, paragraphs)

"""One game, taken out of the store for the length of a transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

from pbem.game.journal import Edited, Ended, Entry, TurnPlayed, advance
from pbem.game.letters import Content, new_letter, notice
from pbem.game.moments import dice_at, state_at
from pbem.game.times import write_time
from pbem.model.events import Events, Played
from pbem.model.faults import refusal
from pbem.model.scenario import REFEREE
from pbem.model.state import State
from pbem.model.wording import LOOSELY, did_you_mean
from pbem.report.document import Cover
from pbem.store import (
    Delivery,
    Game,
    Letter,
    Moment,
    Phase,
    Priority,
    Readiness,
    Seat,
    Store,
    pack,
)

_LONGEST_WARNING = timedelta(days=1)


def game_named(store: Store, name: str) -> Game:
    if game := store.games.last(name=name.lower()):
        return game
    names = (game.name for game in store.games.all())
    fix = did_you_mean(name, names, LOOSELY) or "`pbem status` lists them."
    raise refusal(f"There is no game called '{name}'.", fix)


class Match:
    def __init__(self, store: Store, game: Game, now: datetime) -> None:
        self.store, self.game, self.now = store, game, now
        self.seats = {seat.name: seat for seat in store.seats.all(game=game.id)}
        self.referee = self.seats[REFEREE]
        self.players = [seat for seat in self.seats.values() if seat is not self.referee]

    @classmethod
    def load(cls, store: Store, game: int, now: datetime) -> Self:
        """Changes to it are lost without `save`. See `open_match`."""
        return cls(store, store.games[game], now)

    @cached_property
    def state(self) -> State:
        return state_at(self.store, self.game.moment)

    @property
    def in_play(self) -> bool:
        return self.game.phase in (Phase.RUNNING, Phase.PAUSED)

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.players if seat.address]

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.humans if seat.readiness is not Readiness.READY]

    @property
    def referee_plays(self) -> bool:
        return any(seat.address == self.referee.address for seat in self.humans)

    @property
    def warning(self) -> timedelta:
        """How long before a deadline its reminder goes out."""
        period = self.game.period
        return min(period / 4, _LONGEST_WARNING) if period else _LONGEST_WARNING

    @property
    def due(self) -> str:
        running = self.game.phase is Phase.RUNNING
        return write_time(self.game.due, self.game.zone) if self.game.due and running else ""

    def cover(self, *notes: str) -> Cover:
        return Cover(self.game.revision, self.due, tuple(filter(None, notes)))

    def player(self, side: str) -> Seat:
        if side.lower() not in self.seats or side.lower() == REFEREE:
            sides = " and ".join(seat.name for seat in self.players)
            raise refusal(f"There is no side called '{side}'.", f"The sides are {sides}.")
        return self.seats[side.lower()]

    def opponent(self, seat: Seat) -> Seat:
        return next(other for other in self.players if other is not seat)

    def hidden_from(self, seat: Seat) -> bool:
        """Whether this is a referee who must not see the truth, because he also plays."""
        return seat is self.referee and self.referee_plays and self.game.phase is not Phase.OVER

    def must_not_be_over(self) -> None:
        if self.game.phase is Phase.OVER:
            raise refusal("The game is over.")

    def must_be_in_play(self) -> None:
        self.must_not_be_over()
        if self.game.phase is Phase.INVITED:
            raise refusal("The game has not begun.", "It begins when both players have accepted.")

    def advance(self, entry: TurnPlayed | Edited | Ended) -> Played:
        """Carry it out, and record it."""
        played = advance(self.state, entry, dice_at(self.store, self.game, self.game.turn))
        self.record(entry, played)
        return played

    def record(self, entry: Entry, played: Played | None = None, reopens: bool = False) -> None:
        """Add to the journal. With `played`, the game goes on from there."""
        game, store = self.game, self.store
        turn = played.state.turn if played else game.turn
        revision = game.revision
        if reopens or turn != game.turn:
            revision = store.moments.last_revision(game.id, turn) + 1
        moment = Moment(
            game=game.id,
            at=self.now,
            kind=entry.kind,
            entry=pack(Entry, entry),
            turn=game.turn,
            revision=game.revision,
            next_turn=turn,
            next_revision=revision,
            parent=game.moment,
        )
        store.moments.add(moment)
        if played:
            store.snapshots[moment.id] = pack(State, played.state)
            if played.events:
                store.events[moment.id] = pack(Events, played.events)
            game.moment, game.turn, game.revision = moment.id, turn, revision
            self.state = played.state

    def write(
        self,
        seat: Seat,
        headline: str,
        content: Content,
        priority: Priority = Priority.ANSWER,
        send: bool = True,
        thread: str = "",
    ) -> Letter:
        letter = new_letter(headline, content, priority, self.now)
        letter.seat, letter.moment, letter.thread = seat.id, self.game.moment, thread
        letter.turn, letter.revision = self.game.turn, self.game.revision
        if not (send and seat.address):
            letter.delivery = Delivery.FILED
        return self.store.letters.add(letter)

    def tell(self, seats: list[Seat], headline: str, *paragraphs: str) -> None:
        for seat in seats:
            if seat.address:
                self.write(seat, headline, notice(*paragraphs))

    def cancel_letters(self, seat: Seat, unwanted: Callable[[Letter], bool]) -> None:
        for letter in self.store.letters.all(seat=seat.id, delivery=Delivery.WAITING):
            if unwanted(letter):
                letter.delivery = Delivery.CANCELLED
                self.store.letters.save(letter)

    def save(self) -> None:
        self._schedule()
        self.store.games.save(self.game)
        for seat in self.seats.values():
            self.store.seats.save(seat)

    def _schedule(self) -> None:
        """Set the two columns by which the daemon finds its work without reading every game."""
        game = self.game
        running = game.phase is Phase.RUNNING
        ready = running and not self.awaited
        game.grace_ends = (
            (game.grace_ends or self.now + game.grace) if ready and game.grace else None
        )
        game.runnable = game.forced or (ready and not game.grace)
        if game.runnable or not running:
            game.wake_at = None
        elif ready:
            game.wake_at = game.grace_ends
        elif game.due and not game.expired:
            game.wake_at = game.due if game.reminded else game.due - self.warning
        else:
            game.wake_at = None


@contextmanager
def open_match(store: Store, game: int, now: datetime) -> Iterator[Match]:
    """Whatever is done to it is kept whole, or not at all."""
    with store.transaction():
        match = Match.load(store, game, now)
        yield match
        match.save()


@contextmanager
def open_seat(store: Store, seat: Seat, now: datetime) -> Iterator[tuple[Match, Seat]]:
    """With the match's own copy of the seat, which is the one that is saved."""
    with open_match(store, seat.game, now) as match:
        yield match, match.seats[seat.name]

"""The one object that the daemon and the shell talk to. It knows no transport."""

import hashlib
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from pbem.game import deadlines, outbox, starting, timetable, turns
from pbem.game.drawing import Press
from pbem.game.timetable import Timing
from pbem.game.trouble import STORE_FAULTS, site_of
from pbem.inbox import host
from pbem.inbox.posting import outgoing
from pbem.inbox.seating import address_of
from pbem.inbox.session import Policy
from pbem.inbox.sorting import Sorter
from pbem.mail import Outgoing, read_mail
from pbem.model.faults import refusal
from pbem.model.state import Scenario
from pbem.store import Delivery, Letter, Parked, Store

log = logging.getLogger(__name__)

type Clock = Callable[[], datetime]


def _wall_clock() -> datetime:
    return datetime.now(UTC)


class Desk:
    """Any thread may call it. What the daemon calls raises only if the store itself fails."""

    def __init__(self, store: Store, policy: Policy, clock: Clock = _wall_clock) -> None:
        self.store, self.policy, self.clock = store, policy, clock
        self.cursors, self.close = store.cursors, store.close
        self.press = Press(store, policy.address)

    @classmethod
    def open(cls, data_dir: Path, policy: Policy, clock: Clock = _wall_clock) -> Self:
        return cls(Store(data_dir), policy, clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def take(self, raw: bytes, arrived: datetime, size: int | None = None) -> None:
        """Record a mail, its effect and its answers. Taking it again changes nothing."""
        with self.store.transaction():
            if error := self._sort(raw, arrived, size):
                self._park(raw, arrived, size, error)

    def _sort(self, raw: bytes, arrived: datetime, size: int | None) -> str:
        """Returns where it raised, if it did."""
        try:
            with self.store.transaction():
                mail = read_mail(raw, arrived, size)
                Sorter(self.store, self.policy, self.clock()).sort(mail, raw)
        except STORE_FAULTS:
            raise
        except Exception as error:
            return site_of(error)
        return ""

    def _park(self, raw: bytes, arrived: datetime, size: int | None, error: str) -> None:
        digest = hashlib.sha256(raw).hexdigest()
        if self.store.parked.last(digest=digest):
            return
        parked = Parked(digest=digest, raw=raw, arrived=arrived, size=size or len(raw), error=error)
        log.error("Parked mail %d: it raised %s", self.store.parked.add(parked).id, error)
        with suppress(Exception), self.store.transaction():  # the same fault may strike again
            Sorter(self.store, self.policy, self.clock()).apologise(read_mail(raw, arrived, size))

    def retry_parked(self, parked: Parked) -> bool:
        with self.store.transaction():
            parked.error = self._sort(parked.raw, parked.arrived, parked.size)
            if parked.error:
                self.store.parked.save(parked)
            else:
                self.store.parked.remove(parked)
        return not parked.error

    def caught_up(self, as_of: datetime) -> None:
        """Every mail that arrived before `as_of` has been taken, so deadlines may pass."""
        deadlines.mailbox_read(self.store, as_of, self.clock())

    def resolve_next(self) -> bool:
        """Run one turn that is ready, if there is one."""
        if game := self.store.games.next_to_run():
            turns.run_turn(self.store, game.id, self.clock())
        return game is not None

    def due(self, limit: int = 50) -> list[Letter]:
        """Reports first."""
        return self.store.letters.due(self.clock(), limit)

    def render(self, id: int) -> Outgoing | None:
        """`None` if it is not to be sent now after all. The store is free while it is drawn."""
        store = self.store
        try:
            document = self.press.document(store.letters[id])
        except STORE_FAULTS:
            raise
        except Exception as error:
            log.error("Letter %d could not be drawn: it raised %s", id, site_of(error))
            with self._letter(id) as letter:
                outbox.undrawn(store, letter, site_of(error), self.clock())
            return None
        with self._letter(id) as letter:
            if letter.delivery is not Delivery.WAITING:
                return None
            mail = outgoing(store, letter, document, self.policy.address)
            if not mail.to:  # the computer has taken the seat
                letter.delivery = Delivery.FILED
            store.letters.save(letter)
        return mail if mail.to else None

    def sent(self, id: int) -> None:
        with self._letter(id) as letter:
            outbox.sent(self.store, letter, self.clock())

    def retry(self, id: int, reason: str) -> None:
        with self._letter(id) as letter:
            outbox.retry(self.store, letter, reason, self.clock())

    def failed(self, id: int, reason: str) -> None:
        with self._letter(id) as letter:
            outbox.failed(self.store, letter, reason, self.clock())

    @contextmanager
    def _letter(self, id: int) -> Iterator[Letter]:
        """As it now stands, within a transaction."""
        with self.store.transaction():
            yield self.store.letters[id]

    def retry_now(self) -> None:
        self.store.letters.make_due(self.clock())

    def sends_today(self) -> int:
        return self.store.letters.sent_since(self.clock() - timedelta(days=1))

    def new_game(
        self,
        name: str,
        scenario: Scenario,
        players: Mapping[str, str],
        referee: str = "",
        seed: str | None = None,
        timing: Timing | None = None,
    ) -> None:
        """Each side has an address or "bot". It begins at once. Raises `RefusedError`."""
        own = self.policy.address
        seated = {side: address_of(address, own) for side, address in players.items()}
        if referee and not (referee := address_of(referee, own)):
            raise refusal("The computer cannot be the referee.", "Leave the referee out.")
        proposal = starting.Proposal(name, scenario, seated, referee, seed, self.policy.zone)
        with self.store.transaction():
            match = starting.create(self.store, proposal, self.clock())
            timetable.change(match, timing or Timing())
            starting.begin(match)
            match.save()

    def command(self, game: str, text: str) -> str:
        """The referee's commands, from the host. Raises `RefusedError`."""
        return host.give_commands(self.store, self.policy, self.clock(), game, text)

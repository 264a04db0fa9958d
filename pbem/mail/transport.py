"""What the daemon asks of a mail system, whether servers or local folders."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol


class MailError(Exception):
    """The mail system is not usable just now. The message names the cause, and no secret."""


class Refused(MailError):
    """The server works, but refuses this one mail or folder."""

    def __init__(self, reason: str, permanent: bool) -> None:
        super().__init__(reason)
        self.permanent = permanent


@dataclass(frozen=True, slots=True)
class Arrival:
    """A mail as fetched. One past the size limit has only its headers in `raw`."""

    raw: bytes
    arrived: datetime
    size: int


class Cursors(Protocol):
    """Durable notes of how far each folder has been read."""

    def get(self, folder: str, /) -> str | None: ...

    def __setitem__(self, folder: str, cursor: str, /) -> None: ...


class Receiver(Protocol):
    def fetch(self) -> AsyncGenerator[Arrival]:
        """Yield all new mail, oldest first.

        A mail counts as handled once the next is asked for. Whoever stops short of that, by an
        error or a crash, is given it again. If it ends without an error, the mailbox has been read
        to its end.
        """

    async def wait(self, seconds: float) -> None:
        """Return when there may be new mail, or after this long."""

    async def check(self) -> str:
        """Try the mailbox without changing it, and describe it."""

    async def close(self) -> None: ...


class Sender(Protocol):
    async def send(self, recipient: str, data: bytes) -> None: ...

    async def check(self) -> str:
        """Try the server without sending, and describe it."""

    async def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Transport:
    """The two directions fail and recover apart from each other."""

    receiver: Receiver
    sender: Sender

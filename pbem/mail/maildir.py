"""Mail in local folders: under one root, a Maildir for each address."""

import asyncio
import logging
import mailbox
import math
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from pbem.mail.reading import MAX_HEAD_BYTES, MAX_MAIL_BYTES
from pbem.mail.transport import Arrival, MailError

log = logging.getLogger(__name__)

_GLANCE_SECONDS = 0.25
_HANDLED = ".Handled"


def _made(maildir: Path) -> Path:
    maildir.mkdir(0o700, parents=True, exist_ok=True)
    for name in ("tmp", "new", "cur"):
        (maildir / name).mkdir(0o700, exist_ok=True)
    return maildir


def folder(root: Path, address: str) -> Path:
    """The Maildir of this address, made if need be."""
    return _made(root / quote(address.lower(), safe="@+"))


def deliver(root: Path, address: str, data: bytes) -> None:
    mailbox.Maildir(folder(root, address)).add(data.replace(b"\r\n", b"\n"))


def mails(maildir: Path) -> list[Path]:
    """Oldest first, read or not: a person's mail program moves what it shows from new to cur."""
    found = [
        (entry.stat().st_mtime_ns, entry.name, Path(entry))
        for name in ("new", "cur")
        for entry in os.scandir(maildir / name)
        if entry.is_file() and not entry.name.startswith(".")
    ]
    return [path for *_, path in sorted(found)]


@contextmanager
def _using(root: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MailError(f"The mail folder {root} cannot be used: {error.strerror}.") from error


class MaildirReceiver:
    """Handled mail moves to a subfolder, so that old mail costs nothing."""

    def __init__(self, root: Path, address: str) -> None:
        self._root, self._address = root, address
        self._unreadable: set[Path] = set()

    async def fetch(self) -> AsyncGenerator[Arrival]:
        with _using(self._root):
            inbox = folder(self._root, self._address)
            handled = _made(inbox / _HANDLED) / "cur"
            for path in mails(inbox):
                if mail := self._read(path):
                    yield mail
                    path.rename(handled / path.name)

    def _read(self, path: Path) -> Arrival | None:
        status = path.stat()
        try:
            with path.open("rb") as file:
                raw = file.read(MAX_HEAD_BYTES if status.st_size > MAX_MAIL_BYTES else -1)
        except PermissionError:
            if path not in self._unreadable:
                log.warning("%s may not be read, so it is left for later.", path)
            self._unreadable.add(path)
            return None
        return Arrival(raw, datetime.fromtimestamp(status.st_mtime, UTC), status.st_size)

    async def wait(self, seconds: float) -> None:
        with _using(self._root):
            inbox = folder(self._root, self._address)
            for _ in range(math.ceil(seconds / _GLANCE_SECONDS)):
                if set(mails(inbox)) - self._unreadable:
                    return
                await asyncio.sleep(_GLANCE_SECONDS)

    async def check(self) -> str:
        with _using(self._root):
            inbox = folder(self._root, self._address)
            return f"reading {inbox}, where {len(mails(inbox))} wait"

    async def close(self) -> None:
        """Nothing is held open."""


class MaildirSender:
    def __init__(self, root: Path) -> None:
        self._root = root

    async def send(self, recipient: str, data: bytes) -> None:
        with _using(self._root):
            deliver(self._root, recipient, data)

    async def check(self) -> str:
        if not os.access(self._root, os.W_OK):
            raise MailError(f"The mail folder {self._root} cannot be written to.")
        return f"delivering to a folder for each address under {self._root}"

    async def close(self) -> None:
        """Nothing is held open."""

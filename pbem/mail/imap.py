"""Reading new mail from the inbox and the Junk folder.

Nothing on the server is changed or relied on to stay: flags belong to whoever reads the mailbox.
A cursor for each folder holds the last UID handled.
"""

import contextlib
import heapq
import re
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime, parsedate_to_datetime
from itertools import batched

from pbem.mail.imap_session import Session
from pbem.mail.reading import MAX_MAIL_BYTES
from pbem.mail.server import Server
from pbem.mail.transport import Arrival, Cursors, MailError

INBOX = "INBOX"
LOOK_BACK = timedelta(days=7)  # in a folder that is new to us, or has been renumbered
_BATCH_MAILS = 50
_BATCH_BYTES = 4_000_000
_LISTED = re.compile(r'^\((.*?)\) (?:"[^"]*"|NIL) (?:"(.*)"|(\S+))$', re.M)
_JUNK_NAME = re.compile(r"(inbox[./])?(junk( e-?mail)?|spam|bulk( mail)?)", re.I)


@dataclass(frozen=True, slots=True)
class _Cursor:
    validity: int
    uid: int
    day: date

    def __str__(self) -> str:
        return f"{self.validity} {self.uid} {self.day}"


@dataclass(frozen=True, slots=True)
class _Waiting:
    folder: str
    validity: int
    uid: int
    size: int
    arrived: datetime


def _number(name: str, reply: bytes) -> int:
    found = re.search(rb"\b%s (\d+)" % name.encode(), reply)
    return int(found[1]) if found else 0


def _junk_folders(listing: bytes) -> list[str]:
    return [
        re.sub(r"\\(.)", r"\1", quoted or bare)
        for flags, quoted, bare in _LISTED.findall(listing.decode(errors="replace"))
        if "\\junk" in flags.lower() or _JUNK_NAME.fullmatch(quoted or bare)
        if "\\noselect" not in flags.lower()
    ]


def _since(day: date) -> str:
    # By way of a mail date, since %b would follow the host's locale.
    words = format_datetime(datetime(day.year, day.month, day.day, tzinfo=UTC)).split()
    return "SINCE " + "-".join(words[1:4])


def _batches(waiting: Iterable[_Waiting]) -> Iterator[list[_Waiting]]:
    batch: list[_Waiting] = []
    for mail in waiting:
        size = mail.size + sum(other.size for other in batch)
        if batch and (
            mail.folder != batch[0].folder or len(batch) == _BATCH_MAILS or size > _BATCH_BYTES
        ):
            yield batch
            batch = []
        batch.append(mail)
    if batch:
        yield batch


class ImapReceiver:
    def __init__(self, server: Server, cursors: Cursors) -> None:
        self._server, self._cursors = server, cursors
        self._session: Session | None = None
        self._junk: list[str] = []
        self._selected = b""  # the server's answer to the last SELECT

    @contextlib.asynccontextmanager
    async def _connected(self) -> AsyncIterator[Session]:
        session = self._session or Session(self._server)
        try:
            if self._session is None:
                await session.open()
                self._session, self._junk = session, []
            yield session
        except BaseException:
            session.abort()
            self._session = None
            raise

    async def _select(self, session: Session, folder: str) -> int:
        if session.selected != folder:
            self._selected = await session.select(folder)
        return _number("UIDVALIDITY", self._selected)

    def _key(self, folder: str) -> str:
        # UIDs of one account mean nothing in another.
        return f"{self._server.user} at {self._server.host}/{folder}"

    def _cursor(self, folder: str) -> _Cursor:
        text = self._cursors.get(self._key(folder))
        if text is None:
            return _Cursor(-1, 0, datetime.now(UTC).date())
        validity, uid, day = text.split()
        return _Cursor(int(validity), int(uid), date.fromisoformat(day))

    async def fetch(self) -> AsyncGenerator[Arrival]:
        async with self._connected() as session:
            folders = [await self._waiting(session, name) for name in await self._to_read(session)]
            # By arrival, so that orders filed as junk do not undo a later amendment.
            for batch in _batches(heapq.merge(*folders, key=lambda mail: mail.arrived)):
                contents = await self._contents(session, batch)
                for mail in batch:
                    if raw := contents.pop(mail.uid, None):  # or someone has just deleted it
                        yield Arrival(raw, mail.arrived, mail.size)
                day = min(mail.arrived, datetime.now(UTC)).date()
                self._cursors[self._key(mail.folder)] = str(_Cursor(mail.validity, mail.uid, day))

    async def _to_read(self, session: Session) -> list[str]:
        await self._select(session, INBOX)
        self._junk = self._junk or _junk_folders(await session.folders())
        changed = []
        for folder in self._junk:
            status, cursor = await session.status(folder), self._cursor(folder)
            if (_number("UIDVALIDITY", status), _number("UIDNEXT", status) - 1) != (
                cursor.validity,
                cursor.uid,
            ):
                changed.append(folder)
        return [*changed, INBOX]

    async def _waiting(self, session: Session, folder: str) -> list[_Waiting]:
        validity, cursor = await self._select(session, folder), self._cursor(folder)
        if cursor.validity == validity:
            # "n:*" also finds the newest mail when that is below n.
            uids = [
                uid for uid in await session.search(f"UID {cursor.uid + 1}:*") if uid > cursor.uid
            ]
        else:
            uids = await session.search(_since(cursor.day - LOOK_BACK))
        last = _number("UIDNEXT", self._selected) - 1
        if not uids and last >= 0 and (cursor.validity != validity or last > cursor.uid):
            self._cursors[self._key(folder)] = str(
                _Cursor(validity, last, datetime.now(UTC).date())
            )
        found = {}
        for some in batched(uids, 100, strict=False):
            for facts, _ in await session.fetch(list(some), "RFC822.SIZE INTERNALDATE"):
                if stamp := re.search(rb'INTERNALDATE "([^"]+)"', facts):
                    uid, size = _number("UID", facts), _number("RFC822.SIZE", facts)
                    arrived = parsedate_to_datetime(stamp[1].decode().replace("-", " ", 2))
                    arrived = arrived.replace(tzinfo=arrived.tzinfo or UTC).astimezone(UTC)
                    found[uid] = _Waiting(folder, validity, uid, size, arrived)
        return [found[uid] for uid in uids if uid in found]

    async def _contents(self, session: Session, batch: list[_Waiting]) -> dict[int, bytes | None]:
        first = batch[0]
        if await self._select(session, first.folder) != first.validity:
            raise MailError(f"{self._server} has renumbered {first.folder}.")
        part = "HEADER" if first.size > MAX_MAIL_BYTES else ""
        mails = await session.fetch([mail.uid for mail in batch], f"BODY.PEEK[{part}]")
        return {_number("UID", facts): raw for facts, raw in mails if raw}

    async def wait(self, seconds: float) -> None:
        async with self._connected() as session:
            await self._select(session, INBOX)
            await session.wait(seconds)

    async def check(self) -> str:
        async with self._connected() as session:
            await self._select(session, INBOX)
            folders = " and ".join([INBOX, *_junk_folders(await session.folders())])
            how = "IDLE" if session.can_idle else "polling, as it has no IDLE"
        return f"signed in to {self._server}, watching {folders} by {how}"

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.logout()

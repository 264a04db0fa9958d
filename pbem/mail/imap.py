"""Reading new mail from the inbox and the Junk folder.

Nothing on the server is changed or relied on to stay: flags belong to whoever reads the mailbox.
A mail that the server will not hand over is noted and asked for again, and the rest go on.
"""

import contextlib
import heapq
import logging
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from email.utils import format_datetime, parsedate_to_datetime
from itertools import batched

from pbem.mail.imap_cursor import Cursor, Progress
from pbem.mail.imap_session import Session
from pbem.mail.reading import MAX_MAIL_BYTES
from pbem.mail.server import Server
from pbem.mail.transport import Arrival, Cursors, MailError, Refused

log = logging.getLogger(__name__)

INBOX = "INBOX"
PATIENCE_SECONDS = 3600
"""For this long a withheld mail holds back deadlines. Then it is asked for this often."""
_UNDATED = datetime.min.replace(tzinfo=UTC)
_BATCH_MAILS = 50
_BATCH_BYTES = 4_000_000
_LISTED = re.compile(r'^\((.*?)\) (?:"[^"]*"|NIL) (?:"(.*)"|(\S+))$', re.M)
_JUNK_NAME = re.compile(r"(inbox[./])?(junk( e-?mail)?|spam|bulk( mail)?)", re.I)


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


def _arrival(facts: bytes) -> datetime:
    stamp = re.search(rb'INTERNALDATE "([^"]+)"', facts)
    try:
        arrived = parsedate_to_datetime(stamp[1].decode().replace("-", " ", 2) if stamp else "")
        return arrived.replace(tzinfo=arrived.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return _UNDATED


def _is_fresh(refused: float) -> bool:
    return time.time() - refused < PATIENCE_SECONDS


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
        self._server = server
        self._progress = Progress(cursors, f"{server.user} at {server.host}")
        self._session: Session | None = None
        self._junk: list[str] = []
        self._selected = b""  # the server's answer to the last SELECT
        self._asked_again = 0.0
        self._shut: set[str] = set()  # Junk folders that the server will not open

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

    @contextlib.asynccontextmanager
    async def _within(self, folder: str, validity: int) -> AsyncIterator[Session]:
        async with self._connected() as session:
            if await self._select(session, folder) != validity:
                raise MailError(f"{self._server} has renumbered {folder}.")
            yield session

    async def fetch(self) -> AsyncGenerator[Arrival]:
        horizon = self._progress.horizon()
        ask_again = time.time() - self._asked_again >= PATIENCE_SECONDS
        folders = {
            name: await self._junk_waiting(name, horizon, ask_again)
            for name in await self._listed_junk()
        }
        folders[INBOX] = await self._waiting(INBOX, horizon, ask_again)
        # By arrival, so that orders filed as junk do not undo a later amendment.
        for batch in _batches(heapq.merge(*folders.values(), key=lambda mail: mail.arrived)):
            contents, missed = await self._contents(batch), []
            for mail in batch:
                if raw := contents.pop(mail.uid, None):
                    yield Arrival(raw, mail.arrived, mail.size)
                else:
                    missed.append(mail.uid)
            await self._pass(batch, missed)
        self._finish(folders, ask_again)

    async def _listed_junk(self) -> list[str]:
        async with self._connected() as session:
            await self._select(session, INBOX)
            self._junk = self._junk or _junk_folders(await session.folders())
        self._shut &= set(self._junk)
        return self._junk

    async def _junk_waiting(self, folder: str, horizon: date, ask_again: bool) -> list[_Waiting]:
        cursor = self._progress[folder]
        try:
            async with self._connected() as session:
                status = await session.status(folder)
            newest = _number("UIDVALIDITY", status), _number("UIDNEXT", status) - 1
            is_read = newest == (cursor.validity, cursor.uid) and not cursor.withheld
            waiting = [] if is_read else await self._waiting(folder, horizon, ask_again)
        except Refused as refusal:
            if folder not in self._shut:
                log.warning("%s is left unread for now: %s", folder, refusal)
            self._shut.add(folder)
            return []
        self._shut.discard(folder)
        return waiting

    async def _waiting(self, folder: str, horizon: date, ask_again: bool) -> list[_Waiting]:
        cursor = self._progress[folder]
        async with self._connected() as session:
            validity = await self._select(session, folder)
            last = _number("UIDNEXT", self._selected) - 1
            if cursor.validity == validity:
                # "n:*" also finds the newest mail when that is below n.
                newer = await session.search(f"UID {cursor.uid + 1}:*")
                uids = [uid for uid in newer if uid > cursor.uid]
            else:
                uids, cursor = await session.search(_since(horizon)), Cursor(validity)
        if not uids and last >= cursor.uid:
            self._progress[folder] = Cursor(validity, last, cursor.withheld)
        again = [uid for uid, since in cursor.withheld.items() if ask_again or _is_fresh(since)]
        waiting = []
        for some in batched([*again, *uids], 100, strict=False):
            found = await self._fetch(folder, validity, some, "RFC822.SIZE INTERNALDATE")
            for uid in some:
                facts, _ = found.get(uid, (b"", None))
                size = _number("RFC822.SIZE", facts)
                waiting.append(_Waiting(folder, validity, uid, size, _arrival(facts)))
        return waiting

    async def _contents(self, batch: list[_Waiting]) -> dict[int, bytes | None]:
        first, uids = batch[0], tuple(mail.uid for mail in batch if mail.arrived != _UNDATED)
        if not uids:
            return {}
        part = "HEADER" if first.size > MAX_MAIL_BYTES else ""
        found = await self._fetch(first.folder, first.validity, uids, f"BODY.PEEK[{part}]")
        return {uid: raw for uid, (_, raw) in found.items()}

    async def _fetch(
        self, folder: str, validity: int, uids: tuple[int, ...], items: str
    ) -> dict[int, tuple[bytes, bytes | None]]:
        """Without each mail over which the server says NO, hangs up or falls silent."""
        async with self._within(folder, validity):
            pass  # a failure here is the server's, and no mail's
        with contextlib.suppress(MailError):
            async with self._within(folder, validity) as session:
                return await session.fetch(uids, items)
        found: dict[int, tuple[bytes, bytes | None]] = {}
        for uid in uids if len(uids) > 1 else ():
            found |= await self._fetch(folder, validity, (uid,), items)
        return found

    async def _pass(self, batch: list[_Waiting], missed: list[int]) -> None:
        """Move the cursor. A mail that was missed has been deleted, or else is withheld."""
        folder, validity = batch[0].folder, batch[0].validity
        if missed:
            async with self._within(folder, validity) as session:
                missed = await session.search(f"UID {','.join(map(str, missed))}")
        cursor = self._progress[folder]
        if cursor.validity != validity:
            cursor = Cursor(validity)
        for mail in batch:
            cursor.uid = max(cursor.uid, mail.uid)
            if mail.uid in missed:
                cursor.withheld.setdefault(mail.uid, time.time())
            else:
                cursor.withheld.pop(mail.uid, None)
        self._progress[folder] = cursor

    def _finish(self, folders: Iterable[str], asked_again: bool) -> None:
        """Raises while it is too early to say that the mailbox has been read to its end."""
        withheld = {
            f"mail {uid} of {folder}": since
            for folder in folders
            for uid, since in self._progress[folder].withheld.items()
        }
        if asked_again:
            self._asked_again = time.time()
        if not withheld:
            if not self._shut:
                self._progress.all_read()
            return
        words = f"{self._server} will not hand over {', '.join(withheld)}. All other mail is read."
        if any(map(_is_fresh, withheld.values())):
            raise MailError(words)
        if asked_again:
            log.warning("%s Deleting it ends this warning.", words)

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

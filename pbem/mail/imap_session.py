"""One IMAP connection. All use of aioimaplib is here.

The library does not raise on NO, does not notice a dropped connection and ignores some timeouts.
So every call goes through `_guarded`, and after any error the session is thrown away.
"""

import asyncio
import contextlib
import logging
import re
from collections.abc import Awaitable, Iterable
from typing import Any

from aioimaplib import aioimaplib

from pbem.mail.server import Server
from pbem.mail.transport import MailError, Refused

# Below WARNING it logs passwords, tokens and whole mails.
logging.getLogger("aioimaplib").setLevel(logging.WARNING)

_EXISTS = re.compile(rb"^\* \d+ EXISTS", re.M)
_FETCH_START = re.compile(rb"\d+ FETCH \(")
_UID = re.compile(rb"\bUID (\d+)")
_CHUNK = 4096


class _Protocol(aioimaplib.IMAP4ClientProtocol):  # type: ignore[misc]
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(loop)
        self.lost = loop.create_future()
        self.news = asyncio.Event()
        self.bytes_received = 0

    def data_received(self, data: bytes) -> None:
        self.bytes_received += len(data)
        if _EXISTS.search(data):  # the library drops one that comes outside IDLE
            self.news.set()
        for start in range(0, len(data), _CHUNK):  # its parser recurses once for each line
            super().data_received(data[start : start + _CHUNK])

    async def welcome(self, command: bytes) -> None:
        try:
            await super().welcome(command)
        except aioimaplib.Error:  # which would be raised in a task that nobody awaits
            greeting = command.decode(errors="replace")
            self.connection_lost(ConnectionError(f"its greeting is not IMAP's 'OK' ({greeting})."))

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(exc)


class _Authenticate(aioimaplib.Command):  # type: ignore[misc]
    """A bad token draws a challenge, and the refusal comes only once that is answered."""

    def __init__(self, protocol: _Protocol, proof: str) -> None:
        super().__init__("AUTHENTICATE", protocol.new_tag(), "XOAUTH2", proof)
        self._protocol = protocol

    def append_to_resp(self, line: bytes, result: str = "Pending") -> None:
        if line.startswith(b"+"):
            self._protocol.send("")
        super().append_to_resp(line, result)


def _last_words(response: Any) -> str:
    return bytes(response.lines[-1]).decode(errors="replace")


class Session:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._protocol = _Protocol()
        self.selected: str | None = None

    @property
    def can_idle(self) -> bool:
        return "IDLE" in self._protocol.capabilities

    async def _guarded(self, call: Awaitable[Any]) -> Any:
        """Give up on a server that has hung up or fallen silent, but not on a slow download."""
        task, protocol = asyncio.ensure_future(call), self._protocol
        try:
            while True:
                before = protocol.bytes_received
                await asyncio.wait(
                    [task, protocol.lost],
                    timeout=self._server.timeout,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                if task.done():
                    return task.result()
                if protocol.lost.done():
                    raise protocol.lost.result() or ConnectionResetError("it hung up")
                if protocol.bytes_received == before:
                    raise TimeoutError
        except (OSError, aioimaplib.AioImapException) as error:
            raise self._server.unreachable(error) from error
        finally:
            task.cancel()

    async def _ok(self, what: str, call: Awaitable[Any]) -> list[bytes | bytearray]:
        response = await self._guarded(call)
        if response.result != "OK":
            words = self._server.quote(_last_words(response))
            raise Refused(f"{self._server} refused {what}: {words}", permanent=False)
        return list(response.lines)

    async def open(self) -> None:
        server, protocol, loop = self._server, self._protocol, asyncio.get_running_loop()
        tls = server.tls if server.security == "tls" else None
        await self._guarded(
            loop.create_connection(lambda: protocol, server.host, server.port, ssl=tls)
        )
        await self._guarded(protocol.wait("AUTH|NONAUTH"))
        if server.security == "starttls":
            await self._ok(
                "STARTTLS", protocol.execute(aioimaplib.Command("STARTTLS", protocol.new_tag()))
            )
            protocol.transport = await self._guarded(
                loop.start_tls(
                    protocol.transport, protocol, server.tls, server_hostname=server.host
                )
            )
        await self._login()
        await self._guarded(protocol.capability())

    async def _login(self) -> None:
        server, protocol = self._server, self._protocol
        if server.tokens:
            proof = server.xoauth2(await server.tokens.access_token())
            call = protocol.execute(_Authenticate(protocol, proof))
        else:
            call = protocol.login(aioimaplib.quoted(server.user), server.password or "")
        response = await self._guarded(call)
        if response.result != "OK":
            raise server.login_refused(_last_words(response))
        protocol.state = aioimaplib.AUTH

    async def _simple(self, name: str, *words: str) -> bytes:
        return b"\n".join(await self._ok(name, self._protocol.simple_command(name, *words)))

    async def folders(self) -> bytes:
        return await self._simple("LIST", '""', "*")

    async def status(self, folder: str) -> bytes:
        return await self._simple("STATUS", aioimaplib.quoted(folder), "(UIDVALIDITY UIDNEXT)")

    async def select(self, folder: str) -> bytes:
        lines = await self._ok(
            f"to open {folder}", self._protocol.select(aioimaplib.quoted(folder))
        )
        self.selected = folder
        return b"\n".join(lines)

    async def search(self, criteria: str) -> list[int]:
        await self._simple("NOOP")  # or Dovecot's search misses the newest mail
        self._protocol.news.clear()
        *found, _ = await self._ok(
            "SEARCH", self._protocol.search(criteria, charset=None, by_uid=True)
        )
        return sorted(int(word) for line in found for word in line.split() if word.isdigit())

    async def fetch(self, uids: Iterable[int], items: str) -> dict[int, tuple[bytes, bytes | None]]:
        """For each UID: its attributes, and its content if that was asked for."""
        wanted = ",".join(map(str, uids))
        what = f"to hand over mail {wanted} of {self.selected}"
        *lines, _ = await self._ok(
            what, self._protocol.fetch(wanted, f"(UID {items})", by_uid=True)
        )
        mails: list[tuple[bytes, bytes | None]] = []
        for line in lines:
            if isinstance(line, bytearray):
                mails[-1] = (mails[-1][0], bytes(line))
            elif _FETCH_START.match(line):
                mails.append((line, None))
            elif mails:
                mails[-1] = (mails[-1][0] + line, mails[-1][1])
        # Beside those asked for, the server may tell of flags that someone has changed.
        asked = items.partition(".")[0].encode()
        return {
            int(uid[1]): mail
            for mail in mails
            if asked in mail[0] and (uid := _UID.search(mail[0]))
        }

    async def wait(self, seconds: float) -> None:
        """Return on news of the selected folder, or after this long."""
        protocol = self._protocol
        await self._simple("NOOP")  # some servers push only what comes after IDLE has begun
        if protocol.news.is_set():
            return
        waits = [asyncio.ensure_future(protocol.news.wait())]
        try:
            if self.can_idle:
                waits.append(asyncio.ensure_future(protocol.idle()))
                await self._guarded(protocol.wait_for_idle_response())
            await asyncio.wait(
                [*waits, protocol.lost], timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if self.can_idle:
                if not protocol.lost.done():
                    protocol.idle_done()
                await self._ok("IDLE", waits[-1])
        finally:
            for task in waits:
                task.cancel()

    async def logout(self) -> None:
        if self._protocol.pending_sync_command is None and not self._protocol.lost.done():
            with contextlib.suppress(MailError, TimeoutError):
                await asyncio.wait_for(self._guarded(self._protocol.logout()), 1)
        self.abort()

    def abort(self) -> None:
        for task in self._protocol.tasks:
            task.cancel()
        if self._protocol.transport:
            self._protocol.transport.abort()

"""The daemon's three jobs: read mail, resolve turns, send mail.

They meet only in the store, so each goes on while another's server is down. Calls to the desk
never await, so a cancelled job stops between two transactions, never within one.
"""

import asyncio
import logging
import time
from contextlib import aclosing
from datetime import UTC, datetime

from pbem.config import Config
from pbem.daemon.memory import tidy
from pbem.daemon.postman import Postman
from pbem.daemon.trouble import describe, nap, persist
from pbem.inbox import Desk
from pbem.mail.transport import Transport

log = logging.getLogger(__name__)

_TICK_SECONDS = 1  # how soon the work of `pbem new` and `pbem command` is noticed
_LINGER_SECONDS = 30  # an SMTP connection left unused for longer may have died unseen
_FAREWELL_SECONDS = 10


class Service:
    def __init__(self, config: Config, desk: Desk, transport: Transport) -> None:
        self._config, self._desk, self._transport = config, desk, transport
        self._postman = Postman(config, desk, transport.sender)
        self._stop = asyncio.Event()
        self._orders_in, self._letters_in = asyncio.Event(), asyncio.Event()
        # No turn runs halfway through a batch of mail, whose rest may amend the orders.
        self._reading = asyncio.Lock()
        self._just_read = False
        self._last_sent = 0.0

    def stop(self) -> None:
        self._stop.set()
        self._letters_in.set()

    async def run_once(self) -> list[str]:
        """Do what is waiting, and return what went wrong."""
        troubles = []
        try:
            for job in (self._read, self._resolve, self._send):
                try:
                    await job()
                except Exception as error:
                    troubles.append(describe(error))
        finally:
            await self._close()
        return troubles

    async def run(self) -> None:
        log.info("Refereeing as %s.", self._config.address)
        reader = asyncio.create_task(persist("Reading mail", self._keep_reading, self._stop))
        resolver = asyncio.create_task(persist("Resolving", self._keep_resolving, self._stop))
        sender = asyncio.create_task(persist("Sending mail", self._keep_sending, self._stop))
        try:
            await self._stop.wait()
            reader.cancel()
            resolver.cancel()
            # A mail cut off as it leaves would have to be sent twice.
            await asyncio.wait([sender], timeout=_FAREWELL_SECONDS)
        finally:
            for task in (reader, resolver, sender):
                task.cancel()
            await asyncio.wait([reader, resolver, sender])
            await self._close()
        log.info("Stopped.")

    async def _close(self) -> None:
        await asyncio.gather(self._transport.receiver.close(), self._transport.sender.close())
        self._postman.close()

    async def _read(self) -> None:
        began = datetime.now(UTC)
        async with self._reading, aclosing(self._transport.receiver.fetch()) as mails:
            async for mail in mails:
                self._desk.take(mail.raw, mail.arrived, mail.size)
                log.info("Read a mail of %d bytes.", mail.size)
                await asyncio.sleep(0)
                if self._stop.is_set():
                    return
            self._desk.caught_up(began)

    async def _resolve(self) -> None:
        while not self._stop.is_set():
            async with self._reading:
                resolved = self._desk.resolve_next()
            self._letters_in.set()
            if not resolved:
                return
            log.info("Resolved a turn.")
            await asyncio.sleep(0)

    async def _send(self) -> None:
        while not self._stop.is_set() and await self._postman.send_next():
            self._last_sent = time.monotonic()

    async def _keep_reading(self) -> None:
        """Waiting and reading take turns, but a failure of either is followed by reading."""
        just_read, self._just_read = self._just_read, False
        if just_read:
            await self._transport.receiver.wait(self._config.poll_seconds)
        await self._read()
        self._orders_in.set()
        self._just_read = True

    async def _keep_resolving(self) -> None:
        self._orders_in.clear()
        await self._resolve()
        await nap(self._orders_in, _TICK_SECONDS)

    async def _keep_sending(self) -> None:
        self._letters_in.clear()
        before = self._last_sent
        await self._send()
        if self._last_sent != before:
            tidy()
        if time.monotonic() - self._last_sent > _LINGER_SECONDS:
            await self._transport.sender.close()
        await nap(self._letters_in, _TICK_SECONDS)

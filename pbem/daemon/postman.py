"""Emptying the outbox: reports first, and within the day's budget."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime

from pbem.config import Config
from pbem.daemon.memory import Ceiling
from pbem.game.keys import without_secrets
from pbem.inbox import Desk
from pbem.mail import Outgoing, compose
from pbem.mail.transport import Refused, Sender
from pbem.store import Letter, Priority

log = logging.getLogger(__name__)

# The rest of the budget is kept for reports, so that chatter cannot hold up a turn.
_SHARE_FOR_OTHER_MAIL = 0.8


class Postman:
    def __init__(self, config: Config, desk: Desk, sender: Sender) -> None:
        self._config, self._desk, self._sender = config, desk, sender
        # One thread: a second would hold a second set of maps in memory.
        self._press = ThreadPoolExecutor(1)
        self._ceiling = Ceiling()
        self._unrecorded: int | None = None
        self._warned = False

    async def send_next(self) -> bool:
        """Deal with the most urgent letter. False if there is none that may go now."""
        self._record_sent()
        due = self._desk.due(2)
        if not due or not self._is_affordable(due[0]):
            return False
        letter = due[0]
        if mail := await asyncio.wrap_future(self._in_press(self._desk.render, letter.id)):
            for following in due[1:]:
                # Drawn while this one travels. It is asked for again in its turn, which then costs
                # little, in case it has been cancelled or readdressed, or this attempt fails.
                self._in_press(self._desk.press.document, following)
            await self._send(letter, mail)
        return True

    def _in_press[T, R](self, draw: Callable[[T], R], letter: T) -> Future[R]:
        self._press.submit(self._ceiling.make_room)
        return self._press.submit(draw, letter)

    def close(self) -> None:
        self._press.shutdown(cancel_futures=True)

    async def _send(self, letter: Letter, mail: Outgoing) -> None:
        try:
            data = compose(mail, self._config.address, datetime.now(UTC), self._config.name)
        except ValueError as error:
            self._refused(letter, mail, Refused(str(error), permanent=True))
            return
        try:
            await self._sender.send(mail.to, data)
        except Refused as refusal:
            self._refused(letter, mail, refusal)
        else:
            log.info("Sent letter %d to %s.", letter.id, mail.to)
            self._unrecorded = letter.id
            self._record_sent()

    def _record_sent(self) -> None:
        """On a full disk this raises until there is room, so the letter is not sent on and on."""
        if self._unrecorded is not None:
            self._desk.sent(self._unrecorded)
            self._unrecorded = None

    def _refused(self, letter: Letter, mail: Outgoing, refusal: Refused) -> None:
        # A server may quote the subject or the Message-ID, and each is a seat's key.
        reason = without_secrets(str(refusal))
        fate = "failed for good" if refusal.permanent else "will be tried again"
        log.warning("Letter %d to %s %s: %s", letter.id, mail.to, fate, reason)
        (self._desk.failed if refusal.permanent else self._desk.retry)(letter.id, reason)

    def _is_affordable(self, letter: Letter) -> bool:
        limit = self._config.sending_limit
        if limit is None:
            return True
        share = 1 if letter.priority is Priority.REPORT else _SHARE_FOR_OTHER_MAIL
        sent = self._desk.sends_today()
        affordable = sent < limit * share
        if not affordable and not self._warned:
            log.warning(
                "Mail is waiting: %d have gone in 24 hours, and daily_limit is %d.", sent, limit
            )
        self._warned = not affordable
        return affordable

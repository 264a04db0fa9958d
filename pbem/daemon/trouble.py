"""What the daemon survives, and how it says so without giving anything away."""

import asyncio
import logging
import re
import sqlite3
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pbem.mail.transport import MailError

log = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 120
_FULL = re.compile(r"full|space|quota|I/O", re.I)
_CHECK_FOLDER = "Check that data_dir is a folder which this user may write to."


def describe(error: Exception) -> str:
    match error:
        case MailError():
            return str(error)
        case sqlite3.DatabaseError() | OSError():
            advice = "Is the disk full?" if _FULL.search(str(error)) else _CHECK_FOLDER
            return f"The store cannot be used ({error}). {advice}"
    # Where but not what: the message of an unforeseen error might hold orders or a key.
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"A fault in pbem itself, {type(error).__name__}:\n{frames}"


async def persist(job: str, step: Callable[[], Awaitable[None]], stop: asyncio.Event) -> None:
    """Repeat a step until told to stop, pausing ever longer while it fails."""
    pause, complaint = 0, ""
    while not stop.is_set():
        try:
            await step()
        except Exception as error:
            if (words := describe(error)) != complaint:
                log.warning("%s failed, and will be tried again: %s", job, words)
            pause, complaint = min(max(1, pause * 2), _LONGEST_PAUSE_SECONDS), words
            await nap(stop, pause)
        else:
            if complaint:
                log.info("%s works again.", job)
            pause, complaint = 0, ""


async def nap(alarm: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(alarm.wait(), seconds)

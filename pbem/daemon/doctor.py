"""Trying each thing that the daemon needs, without reading or sending any mail."""

import asyncio
import shutil
import sqlite3
from pathlib import Path
from typing import NamedTuple

from pbem.config import Config
from pbem.daemon.transports import open_transport
from pbem.daemon.trouble import describe
from pbem.mail.transport import MailError, Receiver, Sender
from pbem.model.faults import RefusedError
from pbem.store import Store

_LEAST_FREE_MB = 100


class Finding(NamedTuple):
    part: str
    healthy: bool
    words: str


async def examine(config: Config) -> list[Finding]:
    transport = open_transport(config, {})
    names = ("inbox", "outbox") if config.maildir else ("imap", "smtp")
    store = _store(config.data_dir)
    return [
        store,
        *await asyncio.gather(
            _checked(names[0], transport.receiver), _checked(names[1], transport.sender)
        ),
    ]


def _store(folder: Path) -> Finding:
    try:
        Store(folder).close()
    except RefusedError as error:
        return Finding("store", False, str(error))
    except (OSError, sqlite3.DatabaseError) as error:
        return Finding("store", False, f"{folder}: {describe(error)}")
    free = shutil.disk_usage(folder).free // 10**6
    roomy = free >= _LEAST_FREE_MB
    return Finding(
        "store", roomy, f"{folder}, with {free:,} MB free{'' if roomy else '. Make room.'}"
    )


async def _checked(name: str, end: Receiver | Sender) -> Finding:
    try:
        return Finding(name, True, await end.check())
    except MailError as error:
        return Finding(name, False, str(error))
    finally:
        await end.close()

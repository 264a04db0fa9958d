"""Wiring: the desk joined to a mail transport."""

import asyncio
import sqlite3
from collections.abc import Iterable
from signal import Signals

from pbem.config import Config
from pbem.daemon.service import Service
from pbem.daemon.transports import open_transport
from pbem.daemon.trouble import describe
from pbem.inbox import Desk, Policy
from pbem.model.faults import Fault, RefusedError
from pbem.store import lock


def serve(config: Config, once: bool = False, stop_on: Iterable[Signals] = ()) -> None:
    """Referee until one of these signals comes, or with `once` until nothing is waiting."""
    policy = Policy(config.address, config.referees, config.timezone)
    try:
        with lock(config.data_dir), Desk.open(config.data_dir, policy) as desk:
            service = Service(config, desk, open_transport(config, desk.cursors))
            desk.retry_now()
            troubles = asyncio.run(_run(service, once, stop_on))
    except sqlite3.DatabaseError as error:
        troubles = [describe(error)]
    if troubles:
        raise RefusedError(map(Fault, dict.fromkeys(troubles)))


async def _run(service: Service, once: bool, stop_on: Iterable[Signals]) -> list[str]:
    for signal in stop_on:
        asyncio.get_running_loop().add_signal_handler(signal, service.stop)
    if once:
        return await service.run_once()
    await service.run()
    return []

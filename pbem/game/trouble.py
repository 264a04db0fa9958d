"""Telling a fault in the program from one in the store, and naming it without secrets."""

import sqlite3
import traceback
from pathlib import Path

STORE_FAULTS = sqlite3.OperationalError
"""Such as a full disk: no fault of the mail or the turn in hand, which must be tried again."""


def site_of(error: Exception) -> str:
    """Where a fault arose, without its message, which may hold orders or secrets."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}:{frame.lineno})"

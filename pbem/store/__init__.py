"""All SQL: one SQLite file that holds every game, the mail seen and the outbox."""

from pbem.store.files import back_up, lock, put_in_place
from pbem.store.rows import (
    Confirmation,
    Delivery,
    Filing,
    Game,
    Letter,
    Moment,
    Parked,
    Phase,
    Priority,
    Readiness,
    Seat,
)
from pbem.store.store import Store
from pbem.store.table import pack, unpack

__all__ = [
    "Confirmation",
    "Delivery",
    "Filing",
    "Game",
    "Letter",
    "Moment",
    "Parked",
    "Phase",
    "Priority",
    "Readiness",
    "Seat",
    "Store",
    "back_up",
    "lock",
    "pack",
    "put_in_place",
    "unpack",
]

"""The store as a file: its lock, and copies of it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pbem.model.faults import refusal
from pbem.store import schema
from pbem.store.store import FILE_NAME, Store


@contextmanager
def lock(data_dir: Path) -> Iterator[None]:
    """Held by the daemon, and by a restore. The system lets go of it if the process dies."""
    import fcntl  # Windows has none, and a player must be able to run `pbem verify` there

    data_dir.mkdir(0o700, parents=True, exist_ok=True)
    with (data_dir / "lock").open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            cause = "Another pbem is already running on this store."
            raise refusal(cause, "Stop it first.", source=str(data_dir)) from None
        yield


def back_up(data_dir: Path, copy: Path) -> None:
    if copy.resolve().parent == data_dir.resolve() and copy.name.startswith(FILE_NAME):
        raise refusal("That is the store itself.", "Name another file.", source=str(copy))
    _duplicate(data_dir / FILE_NAME, copy)


def _duplicate(source: Path, copy: Path) -> None:
    """A whole, checked copy, even while the source is in use. It appears only when complete."""
    source.stat()  # names a missing file, where SQLite would not
    copy.parent.mkdir(0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=copy.parent) as scratch:
        partial = Path(scratch, FILE_NAME)
        partial.touch(0o600)
        try:
            _copy(source, partial)
        except sqlite3.DatabaseError as error:
            raise refusal(f"It cannot be copied: {error}.", source=str(source)) from error
        partial.replace(copy)


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        if not schema.version(old, str(source)):
            raise sqlite3.DatabaseError("it is empty")
        old.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        if new.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("it is damaged")


@contextmanager
def put_in_place(backup: Path, data_dir: Path, aside: Path) -> Iterator[Store]:
    """Yield a copy of the backup to adjust, then make it the store. The old one goes `aside`."""
    with lock(data_dir), TemporaryDirectory(dir=data_dir) as scratch:
        _duplicate(backup, Path(scratch, FILE_NAME))
        with closing(Store(Path(scratch))) as store:
            yield store
        for old in sorted(data_dir.glob(f"{FILE_NAME}*")):  # with its write-ahead log, if any
            aside.mkdir(0o700, exist_ok=True)
            old.rename(aside / old.name)
        store.path.rename(data_dir / FILE_NAME)

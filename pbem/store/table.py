"""Rows to and from SQL, on one connection that threads take turns at."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from pbem.model.codec import codec
from pbem.store.rows import Row

_BUSY_SECONDS = 30


def pack(kind: Any, value: object) -> bytes:
    return zlib.compress(codec(kind).dump_json(value), 3)


def unpack(kind: Any, data: bytes) -> Any:
    return codec(kind).validate_json(zlib.decompress(data))


def _column(value: object) -> object:
    if isinstance(value, datetime):  # one zone and width, so that text order is time order
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    return value.total_seconds() if isinstance(value, timedelta) else value


class Database:
    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, autocommit=True, check_same_thread=False
        )
        self.connection.row_factory = sqlite3.Row
        self._turn = threading.RLock()

    def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._turn:
            return self.connection.execute(sql, [_column(value) for value in values]).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        """All or nothing. One may stand within another; `keep=False` makes it a trial."""
        with self._turn:
            nested = self.connection.in_transaction
            self.run("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
            done = False
            try:
                yield
                if keep:
                    self.run("RELEASE part" if nested else "COMMIT")
                    done = True
            finally:
                if not done and self.connection.in_transaction:  # a full disk ends it by itself
                    self.connection.executescript(
                        "ROLLBACK TO part; RELEASE part" if nested else "ROLLBACK"
                    )

    def close(self) -> None:
        with self._turn:
            self.connection.close()


class Table[R: Row]:
    def __init__(self, db: Database, name: str, kind: type[R]) -> None:
        self._db, self._name = db, name
        self._kind: Any = kind
        self._columns = [field.name for field in fields(kind) if field.name != "id"]

    def add(self, row: R) -> R:
        names, marks = ", ".join(self._columns), ", ".join("?" * len(self._columns))
        sql = f"INSERT INTO {self._name} ({names}) VALUES ({marks}) RETURNING id"
        row.id = self._db.value(sql, *self._values(row))
        return row

    def save(self, row: R) -> None:
        changes = ", ".join(f"{column} = ?" for column in self._columns)
        self._db.run(f"UPDATE {self._name} SET {changes} WHERE id = ?", *self._values(row), row.id)

    def remove(self, row: R) -> None:
        self._db.run(f"DELETE FROM {self._name} WHERE id = ?", row.id)

    def __getitem__(self, id: int) -> R:
        return self._where("id = ?", id)[0]

    def count(self) -> int:
        return int(self._db.value(f"SELECT count(*) FROM {self._name}"))

    def all(self, **equal: object) -> list[R]:
        """Oldest first."""
        return self._matching(equal, "id")

    def latest(self, count: int, **equal: object) -> list[R]:
        """Newest first."""
        return self._matching(equal, f"id DESC LIMIT {count:d}")

    def last(self, **equal: object) -> R | None:
        return next(iter(self.latest(1, **equal)), None)

    def _matching(self, equal: dict[str, object], order: str) -> list[R]:
        test = " AND ".join(f"{column} = ?" for column in equal) or "true"
        return self._where(f"{test} ORDER BY {order}", *equal.values())

    def _where(self, clause: str, *values: object) -> list[R]:
        rows = self._db.run(f"SELECT * FROM {self._name} WHERE {clause}", *values)
        return [codec(self._kind).validate_python(dict(row)) for row in rows]

    def _values(self, row: R) -> list[object]:
        return [getattr(row, column) for column in self._columns]


class Blobs:
    """Large values, kept apart from the rows that they belong to. Each is written once."""

    def __init__(self, db: Database, name: str) -> None:
        self._db, self._name = db, name

    def get(self, id: int) -> bytes | None:
        data: bytes | None = self._db.value(f"SELECT data FROM {self._name} WHERE id = ?", id)
        return data

    def __getitem__(self, id: int) -> bytes:
        if (data := self.get(id)) is None:
            raise KeyError(id)
        return data

    def __setitem__(self, id: int, data: bytes) -> None:
        self._db.run(f"INSERT OR IGNORE INTO {self._name} VALUES (?, ?)", id, data)


class Texts:
    """Short values by name."""

    def __init__(self, db: Database, name: str) -> None:
        self._db, self._name = db, name

    def get(self, name: str, /) -> str | None:
        text: str | None = self._db.value(f"SELECT value FROM {self._name} WHERE name = ?", name)
        return text

    def __setitem__(self, name: str, value: str, /) -> None:
        self._db.run(f"INSERT OR REPLACE INTO {self._name} VALUES (?, ?)", name, value)

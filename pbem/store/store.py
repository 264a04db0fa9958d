"""The store, and the queries that are more than a match on columns."""

from datetime import datetime, timedelta
from pathlib import Path

from pbem.store import schema
from pbem.store.rows import Confirmation, Filing, Game, Letter, Moment, Parked, Seat
from pbem.store.table import Blobs, Database, Table, Texts

FILE_NAME = "pbem.sqlite3"


class Games(Table[Game]):
    def next_to_run(self) -> Game | None:
        """The one that has waited longest, so that a game between computers holds up no other."""
        return next(iter(self._where("runnable ORDER BY moment LIMIT 1")), None)

    def to_wake(self, by: datetime) -> list[Game]:
        return self._where("wake_at <= ?", by)

    def with_timers(self) -> list[Game]:
        return self._where("wake_at IS NOT NULL")


class Moments(Table[Moment]):
    def last_revision(self, game: int, turn: int) -> int:
        """0 if that turn has never been open."""
        sql = "SELECT max(next_revision) FROM moments WHERE game = ? AND next_turn = ?"
        return int(self._db.value(sql, game, turn) or 0)

    def discard_from(self, first: Moment) -> None:
        sql = "UPDATE moments SET discarded = true WHERE game = ? AND id >= ?"
        self._db.run(sql, first.game, first.id)


class Letters(Table[Letter]):
    def due(self, now: datetime, limit: int) -> list[Letter]:
        clause = "delivery = 'waiting' AND next_try <= ? ORDER BY priority, id LIMIT ?"
        return self._where(clause, now, limit)

    def make_due(self, now: datetime) -> None:
        sql = "UPDATE letters SET next_try = ? WHERE delivery = 'waiting' AND next_try > ?"
        self._db.run(sql, now, now)

    def sent_since(self, when: datetime) -> int:
        return int(self._db.value("SELECT count(*) FROM letters WHERE sent > ?", when))


class Store:
    def __init__(self, data_dir: Path) -> None:
        data_dir.mkdir(0o700, parents=True, exist_ok=True)
        self.path = data_dir / FILE_NAME
        if not self.path.exists():  # closing a second handle would drop this process's locks
            self.path.touch(0o600)
        self._db = db = Database(self.path)
        self.transaction, self.close = db.transaction, db.close
        try:
            self._prepare()
        except BaseException:
            db.close()
            raise
        self.games = Games(db, "games", Game)
        self.seats = Table(db, "seats", Seat)
        self.moments = Moments(db, "moments", Moment)
        self.filings = Table(db, "filings", Filing)
        self.letters = Letters(db, "letters", Letter)
        self.confirmations = Table(db, "confirmations", Confirmation)
        self.parked = Table(db, "parked", Parked)
        self.scenarios = Blobs(db, "scenarios")
        self.snapshots = Blobs(db, "snapshots")
        self.events = Blobs(db, "events")
        self.documents = Blobs(db, "documents")
        self.cursors = Texts(db, "cursors")
        self.notes = Texts(db, "notes")

    def _prepare(self) -> None:
        found = schema.version(self._db.connection, str(self.path))
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._db.run(f"PRAGMA {pragma}")
        if found < len(schema.MIGRATIONS):
            with self.transaction():
                schema.migrate(self._db.connection, str(self.path))

    def has_seen(self, digest: str) -> bool:
        return bool(self._db.value("SELECT true FROM mails WHERE digest = ?", digest))

    def record_mail(self, digest: str, message_id: str | None, arrived: datetime) -> None:
        self._db.run("INSERT INTO mails VALUES (?, ?, ?)", digest, message_id, arrived)

    def tally(self, name: str, now: datetime, window: timedelta) -> int:
        """Count one more, and return how many there have been since this window began."""
        self._db.run("DELETE FROM tallies WHERE name = ? AND since <= ?", name, now - window)
        sql = (
            "INSERT INTO tallies VALUES (?, ?, 1)"
            " ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count"
        )
        return int(self._db.value(sql, name, now))

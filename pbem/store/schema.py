"""The tables. `MIGRATIONS[n]` takes a store from version n to n + 1: add one, never edit one."""

import sqlite3

from pbem.model.faults import refusal

APPLICATION_ID = int.from_bytes(b"pbem")

_FIRST = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, seed TEXT NOT NULL, seed_chosen INTEGER,
    salt TEXT NOT NULL, phase TEXT NOT NULL, turn INTEGER, revision INTEGER, moment INTEGER,
    forced INTEGER, runnable INTEGER, trouble TEXT, zone TEXT, period REAL, grace REAL,
    proceed INTEGER, due TEXT, reminded INTEGER, expired INTEGER, grace_ends TEXT, wake_at TEXT);
CREATE INDEX games_to_run ON games (moment) WHERE runnable;
CREATE INDEX games_to_wake ON games (wake_at) WHERE wake_at IS NOT NULL;
CREATE TABLE scenarios (id INTEGER PRIMARY KEY REFERENCES games, data BLOB NOT NULL);

CREATE TABLE seats (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, name TEXT NOT NULL,
    address TEXT NOT NULL, key TEXT NOT NULL UNIQUE, accepted INTEGER, readiness TEXT,
    offers_draw INTEGER, away_until TEXT, bounced INTEGER, UNIQUE (game, name));
CREATE INDEX seats_by_address ON seats (address);

CREATE TABLE moments (
    id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games, at TEXT, kind TEXT NOT NULL,
    entry BLOB NOT NULL, turn INTEGER, revision INTEGER, next_turn INTEGER, next_revision INTEGER,
    parent INTEGER, discarded INTEGER);
CREATE INDEX moments_by_kind ON moments (game, kind);
CREATE INDEX moments_by_turn ON moments (game, next_turn, next_revision);
CREATE UNIQUE INDEX played_once ON moments (game, turn, revision) WHERE kind = 'turn';
CREATE TABLE snapshots (id INTEGER PRIMARY KEY REFERENCES moments, data BLOB NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY REFERENCES moments, data BLOB NOT NULL);

CREATE TABLE filings (
    id INTEGER PRIMARY KEY, seat INTEGER NOT NULL REFERENCES seats, turn INTEGER, revision INTEGER,
    at TEXT, orders BLOB NOT NULL, by_referee INTEGER);
CREATE INDEX filings_by_turn ON filings (seat, turn, revision);

CREATE TABLE letters (
    id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, headline TEXT, kind TEXT, content BLOB,
    priority INTEGER, written TEXT, next_try TEXT, delivery TEXT NOT NULL,
    seat INTEGER REFERENCES seats, address TEXT, moment INTEGER, turn INTEGER, revision INTEGER,
    thread TEXT, key TEXT, attempts INTEGER, error TEXT, sent TEXT);
CREATE INDEX letters_by_delivery ON letters (delivery, priority);
CREATE INDEX letters_by_seat ON letters (seat, delivery);
CREATE INDEX letters_by_kind ON letters (seat, kind);
CREATE INDEX letters_by_sent ON letters (sent) WHERE sent IS NOT NULL;
CREATE TABLE documents (id INTEGER PRIMARY KEY REFERENCES letters, data BLOB NOT NULL);

CREATE TABLE confirmations (
    id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, letter INTEGER NOT NULL UNIQUE,
    address TEXT, key TEXT, expires TEXT, request BLOB);
CREATE TABLE parked (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, arrived TEXT, size INTEGER,
    error TEXT, raw BLOB);
CREATE TABLE mails (digest TEXT PRIMARY KEY, message_id TEXT, arrived TEXT) WITHOUT ROWID;
CREATE TABLE tallies (name TEXT PRIMARY KEY, since TEXT, count INTEGER) WITHOUT ROWID;
CREATE TABLE cursors (name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID
"""

MIGRATIONS = (_FIRST,)


def version(db: sqlite3.Connection, source: str) -> int:
    """Of a store that this release can open. An empty file is version 0."""
    try:
        found, owner, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise refusal(f"This is not a pbem store: {error}.", source=source) from error
    if tables and owner != APPLICATION_ID:
        raise refusal("This is not a pbem store.", source=source)
    if found > len(MIGRATIONS):
        cause = f"This store is version {found}, written by a newer pbem."
        fix = f"This one reads up to version {len(MIGRATIONS)}: upgrade it."
        raise refusal(cause, fix, source=source)
    return int(found)


def migrate(db: sqlite3.Connection, source: str) -> None:
    """Call within a transaction."""
    for migration in MIGRATIONS[version(db, source) :]:
        for statement in migration.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

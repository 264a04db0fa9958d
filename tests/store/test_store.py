"""The store as a file: its versions, its lock and its copies."""

import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pbem.game.verify import verify
from pbem.model.faults import RefusedError
from pbem.store import Store, back_up, lock, schema
from pbem.store.store import FILE_NAME
from tests.club import ANN, BORIS, REF, Club, files_of, subjects, words

VERSION_1 = Path(__file__).parent / "version-1"


def test_it_is_private_and_durable(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.cursors["INBOX"] = "7"
        assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
        assert store._db.value("PRAGMA journal_mode") == "wal"
        assert store._db.value("PRAGMA synchronous") == 2


def test_an_inner_transaction_fails_alone(tmp_path):
    with closing(Store(tmp_path)) as store:
        with store.transaction():
            store.notes["outer"] = "kept"
            with pytest.raises(KeyError), store.transaction():
                store.notes["inner"] = "lost"
                raise KeyError
        assert (store.notes.get("outer"), store.notes.get("inner")) == ("kept", None)


def test_a_turn_cannot_be_recorded_twice(club):
    club.play()
    with pytest.raises(sqlite3.IntegrityError):
        club.store.moments.add(club.store.moments.last(kind="turn"))


def test_a_later_release_migrates_it_and_an_earlier_one_refuses_that(tmp_path, monkeypatch):
    Store(tmp_path).close()
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "CREATE TABLE later (x)"))
        with closing(Store(tmp_path)) as store:
            assert store._db.value("SELECT count(*) FROM later") == 0
    with pytest.raises(RefusedError, match="newer pbem"):
        Store(tmp_path)


def test_another_file_is_not_taken_for_a_store(tmp_path):
    (tmp_path / FILE_NAME).write_text("Dear diary, " * 100)
    with pytest.raises(RefusedError, match="not a pbem store"):
        Store(tmp_path)


def test_the_lock_admits_one(tmp_path):
    with lock(tmp_path), pytest.raises(RefusedError, match="already running"), lock(tmp_path):
        pass
    with lock(tmp_path):
        pass


def test_a_backup_beside_an_open_transaction_holds_what_was_committed(club, tmp_path):
    club.write(ANN, "pz1: move B1")
    with club.store.transaction():
        club.take(club.answer(ANN, "pz1: move A2"))
        back_up(club.folder, tmp_path / "copy" / FILE_NAME)
    assert (tmp_path / "copy" / FILE_NAME).stat().st_mode & 0o777 == 0o600
    copy = Club(tmp_path / "copy")
    assert copy.on_file() == {"pz1": "move B1"}
    copy.desk.close()


def test_a_backup_never_lands_on_the_store(club):
    with pytest.raises(RefusedError, match="the store itself"):
        back_up(club.folder, club.store.path)


def test_a_game_in_a_version_1_store_goes_on(tmp_path):
    """Never make this store anew: it stands for those of games that are under way."""
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((VERSION_1 / "store.gz").read_bytes()))
    club = Club(tmp_path)
    assert club.on_file() == {"pz2": "move B3"}
    assert subjects(club.run()[BORIS]) == ["Turn 1 report", "Message from german"]
    assert "Find the gun" in words(club.ask(ANN, "resend 0"))
    assert "hits pz1 1" in words(club.ask(REF, "history"))
    assert "Turn 2 report" in subjects(club.write(BORIS, "ready")[ANN])
    last = files_of(club.confirmed(ANN, "resign")[BORIS][0])
    assert "is verified" in verify(last["ford-record.json"], None, {})[0]
    club.desk.close()


def test_a_version_1_record_is_verified():
    found = verify(gzip.decompress((VERSION_1 / "record.gz").read_bytes()), None, {})
    assert "is verified" in found[0] and "  Turn 1: hits pz1 1" in found


def test_a_player_can_verify_without_the_file_locks_that_windows_lacks(tmp_path):
    record = tmp_path / "record.json"
    record.write_bytes(gzip.decompress((VERSION_1 / "record.gz").read_bytes()))
    program = "import sys; sys.modules['fcntl'] = None; from pbem.cli import main; main()"
    said = subprocess.check_output([sys.executable, "-c", program, "verify", record], text=True)
    assert "is verified" in said

"""The host's commands, as he types them."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from pbem.cli import cli
from pbem.model.faults import RefusedError
from pbem.store import Phase, lock
from tests.club import ANN, BORIS, JUDGE, REF, SCENARIO, Club, key_of, subjects


@pytest.fixture
def pbem(tmp_path, monkeypatch):
    """Runs a command on the club's store, and gives its output or its refusal."""
    (tmp_path / "config.yaml").write_text(f"address: {JUDGE}\ndata_dir: data\nmaildir: mail\n")
    (tmp_path / "copse.yaml").write_text(SCENARIO)
    monkeypatch.chdir(tmp_path)

    def run(line, input=None):
        try:
            return CliRunner().invoke(cli, line, input, catch_exceptions=False).output
        except RefusedError as error:
            return f"REFUSED {error}"

    return run


PLAYERS = f"--player German={ANN.upper()} --player russian=bot"


def test_new_begins_at_once(pbem, empty_club):
    assert "has begun" in pbem(f"new copse.yaml --game Ford {PLAYERS} --deadline '2 days, proceed'")
    assert empty_club.game().proceed and not empty_club.game().seed_chosen
    status = pbem("status")
    assert f"german: {ANN}, not ready" in status and "russian: the computer" in status
    assert "Outbox: 1 waiting" in status and "Opening report, to ford german" in status
    assert "already a game" in pbem(f"new copse.yaml --game ford {PLAYERS}")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (f"--game ../x {PLAYERS}", "will not do"),
        (f"--game x --player german={ANN}", "Nobody is named to play russian"),
        (f"--game x {PLAYERS} --player french=bot", "no side called 'french'"),
        (f"--game x {PLAYERS} --player german=bot", "two players"),
        (f"--game x --player {ANN}", "SIDE=ADDRESS"),
        (f"--game x --player german={JUDGE} --player russian=bot", "own address"),
        (f"--game x {PLAYERS} --referee nobody", "not a mail address"),
        (f"--game x {PLAYERS} --deadline soon", "not a date"),
    ],
)
def test_new_refuses_clearly(pbem, options, cause):
    assert cause in pbem(f"new copse.yaml {options}")
    assert "no games" in pbem("status")


def test_status_shows_who_is_late_and_no_key(pbem, club):
    club.write(REF, "deadline 1 day")
    club.write(ANN, "ready")
    club.take(club.answer(ANN, "resign"))
    status = pbem("status")
    assert f"{ANN}, ready" in status and f"{BORIS}, not ready, LATE" in status
    assert key_of(club.mails[ANN][0]) not in status and "code-" not in status


def test_command_needs_no_daemon_and_no_confirmation(pbem, club):
    assert "pz1: move B1" in pbem("command --game ford -", "orders german\npz1: move B1\n")
    assert "Turn 1 runs" in pbem("command --game ford process 1") and club.game().turn == 2
    assert "Did you mean 'ford'?" in pbem("command --game frod status")
    assert "REFUSED" in pbem("command --game ford process 1")
    assert "No game has ended" in pbem("archive")
    pbem("command --game ford end german")
    assert club.match().state.result.winner == "german"
    assert pbem("archive --out site").strip().endswith("index.html")


def test_parked_lists_retries_and_drops(pbem, club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("pbem.game.filing.check_orders")
        club.take(club.answer(ANN, "pz1: move B1"))
        club.take(club.answer(ANN, "pz2: move B3"))
    assert pbem("parked").count("NameError") == 2
    assert "no parked mail 9" in pbem("parked 9 --retry")
    assert "dropped" in pbem("parked --drop 2") and "handled" in pbem("parked --retry")
    assert club.on_file() == {"pz1": "move B1"} and "No mail" in pbem("parked")


def test_a_restored_game_is_paused_and_goes_on_from_the_backup(pbem, tmp_path):
    club = Club(tmp_path / "data")
    club.start()
    club.write(ANN, "pz1: move B1")
    pbem("backup copy.sqlite3")
    last = club.answer(BORIS, "ready")
    club.post(last)
    club.desk.close()
    with lock(club.folder):
        assert "already running" in pbem("restore copy.sqlite3")
    assert "REFUSED" in pbem("restore copse.yaml")
    assert "Paused: ford" in pbem("restore copy.sqlite3")
    assert len(list(club.folder.glob("replaced-*/pbem.sqlite3"))) == 1
    club = Club(tmp_path / "data")
    club.desk.retry_now()
    assert "Paused" in subjects(club.post(last)[REF])
    assert (club.game().phase, club.game().turn) == (Phase.PAUSED, 1)
    assert club.on_file() == {"pz1": "move B1"}
    assert "Turn 1 report" in subjects(club.write(REF, "resume")[ANN])
    club.desk.close()


def test_demo_plays_to_the_end_and_names_its_page(tmp_path):
    command = [sys.executable, "-m", "pbem", "demo", "--out", str(tmp_path)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "is over" in said and f"Open {tmp_path / 'index.html'}" in said
    (record,) = tmp_path.rglob("*record.json")
    assert "is verified" in CliRunner().invoke(cli, ["verify", str(record)]).output

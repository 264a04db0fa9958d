import subprocess
import sys

import pytest
from click.testing import CliRunner

from pbem.cli import cli
from pbem.play.saves import read_save
from tests.club import SCENARIO


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "copse.yaml").write_text(SCENARIO)
    return lambda *args, typed="": CliRunner().invoke(cli, ["play", *args], typed)


def turns(tmp_path):
    return len(read_save(tmp_path / "copse.save").chapters)


def test_it_asks_for_a_side_saves_resumes_and_starts_again(play, tmp_path):
    assert "Saved in copse.save" in play("copse.yaml", typed="German\n\ndone\n").output
    assert turns(tmp_path) == 2
    assert "German · turn 2 of 4" in play("copse.yaml").output
    assert "Russian · turn 1" in play("copse.yaml", "--new", "--side", "russian", typed="\n").output
    assert turns(tmp_path) == 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["copse.yaml", "--side", "both"], "you play german"),
        (["copse.yaml", "--seed", "x"], "another seed"),
        (["tutorial", "--save", "copse.save"], "a game of 'The copse'"),
        (["copse.yaml", "--new", "--side", "french"], "no side french"),
        (["copse.yaml", "--new", "--save", "copse.yaml"], "not a saved game"),
    ],
)
def test_nothing_is_overwritten_by_mistake(play, tmp_path, args, cause):
    play("copse.yaml", "--side", "german", typed="\ndone\n")
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert cause in str(play(*args).exception)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("scenario", ["tutorial", "frontier"])
def test_a_whole_game_against_the_computer(tmp_path, scenario):
    command = [sys.executable, "-m", "pbem", "play", scenario, "--side", "german"]
    done = subprocess.run(
        command, input="done\n" * 150, cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "FINAL SCORE" in done.stdout
    assert done.stdout.splitlines()[-1].count("The game is over. Winner:") == 1

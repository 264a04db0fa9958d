"""`pbem resolve` and `pbem check`."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbem.cli import cli
from pbem.model.faults import RefusedError
from tests.files.samples import SCENARIO

FILES = {
    "some-file.yaml": SCENARIO.replace("turns: 8", "turns: 3"),
    "g1.yaml": "side: german\nturn: 1\npz1: move A2\n",
    "g1-more.yaml": "side: german\nturn: 1\npz1: bombard C2\n",
    "g1-truck.yaml": "side: german\nturn: 1\ntruck1: move B2\npz1: fire hold\n",
    "g2.yaml": "game: Kursk\nside: german\nturn: 2\npz1: move A3\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def pbem(*arguments):
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def resolve(*arguments, out="out"):
    return pbem("resolve", "some-file.yaml", *arguments, "--out", out)


def refusal(command, *arguments):
    with pytest.raises(RefusedError) as refused:
        command(*arguments)
    return str(refused.value)


def report(path):
    return json.loads(Path("out", path, "report.json").read_text())


def tree(root):
    return {p.relative_to(root): p.read_bytes() for p in Path(root).rglob("*") if p.is_file()}


def test_turns_are_played_up_to_the_last_that_a_file_names():
    resolve("g2.yaml", "g1.yaml", "--seed", "s")
    assert sorted(path.name for path in Path("out").iterdir()) == ["turn-01", "turn-02"]
    for seat in ("german", "russian", "referee"):
        names = {path.name for path in Path("out/turn-02", seat).iterdir()}
        assert {"report.txt", "report.html", "report.json", "map.png"} <= names
        assert ("orders.yaml" in names) == (seat != "referee")
    first, second = report("turn-01/german"), report("turn-02/german")
    assert (first["game"], first["units"][0]["hex"], second["units"][0]["hex"]) == (
        "kursk",
        "A2",
        "A3",
    )


def test_with_no_turn_the_opening_reports_are_written():
    resolve()
    assert [path.name for path in Path("out").iterdir()] == ["start"]
    assert report("start/german")["game"] == "the-ford"


def test_turns_says_where_to_stop():
    resolve("g1.yaml", "g2.yaml", "--turns", "1")
    assert [path.name for path in Path("out").iterdir()] == ["turn-01"]
    assert "The game is over" in resolve("--turns", "9")
    assert max(path.name for path in Path("out").iterdir()) == "turn-03"


def test_the_printed_seed_gives_the_same_bytes_in_any_folder_and_listing_order():
    seed = re.search("Seed: ([0-9a-f]+)", resolve("g1-more.yaml", "g1-truck.yaml"))[1]
    resolve("g1-truck.yaml", "g1-more.yaml", "--seed", seed, out="else/where")
    assert tree("out") == tree("else/where")
    assert {e["kind"] for e in report("turn-01/referee")["events"]} >= {"attack", "move"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("side: german\nturn: 2\npz1: mvoe A2", "x.yaml: line 3: 'mvoe'"),
        ("side: german\nturn: 2\n\ngun1: stop", "x.yaml: line 4: You have no unit"),
        ("side: german\nturn: 1\ntruck1: move Z9", "x.yaml: line 3: Z9 is not on the map"),
        ("side: german\nturn: 1\npz1: move A3", "x.yaml: line 3: g1.yaml gives other orders"),
        ("side: germn\nturn: 1", "x.yaml: line 1: 'germn' is not a side"),
        ("side: german\nturn: 4", "x.yaml: line 2: This scenario has no turn 4"),
        ("side: german\nturn: 0", "x.yaml: line 2: This scenario has no turn 0"),
        ("turn: 1", "x.yaml: This does not say which side"),
        ("side: russian", "x.yaml: This does not say which turn"),
        ("game: other\nside: russian\nturn: 1", "x.yaml: line 1: This is for the game 'other'"),
    ],
)
def test_faulty_orders_are_refused_and_nothing_is_written(text, said):
    Path("x.yaml").write_text(text)
    others = ["g2.yaml"] if "game" in text else []
    assert refusal(resolve, "x.yaml", "g1.yaml", *others).startswith(said)
    assert not Path("out").exists()


def test_a_template_that_was_filled_in_where_it_lay_is_kept():
    resolve()
    orders = Path("out/start/german/orders.yaml")
    filled = orders.read_text().replace("  pz1:", "  pz1: move A2")
    orders.write_text(filled)
    assert "Kept" in resolve()
    assert orders.read_text() == filled


def test_check_says_how_the_orders_were_read():
    Path("x.yaml").write_text("Pz1: {move: [a2]}")
    assert "pz1: move A2" in pbem("check", "x.yaml")


def test_check_against_a_report():
    resolve()
    saved = "out/start/german/report.json"
    assert "no faults" in pbem("check", "g1.yaml", saved)
    assert "line 3: These orders are for turn 2" in refusal(pbem, "check", "g2.yaml", saved)
    Path("x.yaml").write_text("turn: 1\npz1: dig in")
    assert "x.yaml: line 2: pz1 (Panther) cannot dig in" in refusal(
        pbem, "check", "x.yaml", "--report", saved
    )
    for wrong in ("out/start/referee/report.json", "out/start/german/map.png"):
        assert "not a report" in refusal(pbem, "check", "g1.yaml", wrong)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "absent.yaml"], "absent.yaml: No such file"),
        (["check", "some-file.yaml"], "some-file.yaml: line 1:"),
        (["resolve", "absent", "--out", "out"], "'absent' is not a file"),
    ],
)
def test_a_refusal_is_plain_lines_and_status_1(arguments, said):
    done = subprocess.run(
        [sys.executable, "-m", "pbem", *arguments], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith(said)

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from pbem.cli import cli
from pbem.files.scenario import shipped_scenarios
from pbem.model.faults import RefusedError
from pbem.workshop.simulation import wilson

SMALL = """\
name: Small
turns: 1
map:
  terrain: |
    ........p.
    ........p.
sides:
  german:
    briefing: Go east.
    units: {pz: panther at A1}
    victory: {hold: {name: the far bank, hexes: J1, points: 1}}
  russian:
    units: {gun: at-76 at F2}
    mines: F2
"""


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_list_starts_each_line_with_a_name_and_shows_the_rule_set():
    rules = dict(line.split()[:2] for line in run("scenario", "list").splitlines())
    assert list(rules) == shipped_scenarios()
    assert rules["tutorial"] == "panzerblitz"
    assert list(rules.values()).count("kampfpanzer") >= 2


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_has_no_fault_or_warning(name):
    assert run("scenario", "check", name).startswith(f"{name}: no faults.")


def test_check_gives_the_line_of_a_mistake():
    Path("s.yaml").write_text(SMALL.replace("panther", "panter"))
    with pytest.raises(RefusedError, match=r"s\.yaml: line 10: .*panther"):
        run("scenario", "check", "s.yaml")


def test_check_warns_of_what_is_legal_but_odd():
    Path("s.yaml").write_text(SMALL)
    assert run("scenario", "check", "s.yaml").splitlines()[:-1] == [
        "s.yaml: warning: german has no unit that can reach the far bank by turn 1.",
        "s.yaml: warning: russian has no briefing.",
        "s.yaml: warning: russian unit gun starts in the minefield at F2.",
    ]


def test_new_writes_a_scenario_that_passes_and_never_overwrites_one():
    run("scenario", "new", "mine.yaml", "--seed", "7", "--size", "20x12")
    written = Path("mine.yaml").read_text()
    assert written == run("scenario", "new", "--seed", "7", "--size", "20x12")
    assert "no faults" in run("scenario", "check", "mine.yaml")
    with pytest.raises(RefusedError, match="already exists"):
        run("scenario", "new", "mine.yaml")
    assert Path("mine.yaml").read_text() == written


def test_the_commented_lines_of_a_new_scenario_can_be_used():
    text = run("scenario", "new", "--seed", "7")
    for key in ("mines:", "panic:", "exit:", "bonus:"):
        assert f"# {key}" in text
        text = text.replace(f"# {key}", key)
    Path("mine.yaml").write_text(text)
    assert "no faults" in run("scenario", "check", "mine.yaml")


def test_show_keeps_the_enemy_off_a_sides_map():
    def picture(text, side):
        Path("s.yaml").write_text(text.replace("........p.", "..ww....p."))
        run("scenario", "show", "s.yaml", "--side", side)
        return Path(f"s-{side}.png").read_bytes()

    moved = SMALL.replace("F2", "G1")
    assert picture(SMALL, "german") == picture(moved, "german")
    assert picture(SMALL, "referee") != picture(moved, "referee")


def test_show_draws_what_a_hex_can_see():
    assert "Seen from F2" in run("scenario", "show", "tutorial", "--from", "f2", "--out", "v.png")
    assert Image.open("v.png").format == "PNG"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("scenario show tutorial --side french", "Choose from german, russian, referee"),
        ("scenario show tutorial --from Z99", "Z99 is not on the map"),
        ("scenario show tutorial --from hill", "is not a hex"),
        ("scenario show tutorial --out mine.yaml", "End its name in .png"),
        ("scenario new --size large", "is not a size"),
        ("scenario new --size 500x500", "from 8 to 100"),
        ("scenario new --rules kampfpanser", "Did you mean"),
        ("simulate meting", "Did you mean"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(words, cause):
    with pytest.raises(RefusedError, match=cause):
        run(*words.split())
    assert not list(Path().iterdir())


def test_the_commands_in_the_designers_guide_run():
    page = (Path(__file__).parents[2] / "docs" / "designer.md").read_text(encoding="utf-8")
    lines = [line for line in page.splitlines() if line.startswith("pbem ")]
    assert len(lines) == 5
    for line in lines:
        assert run(*line.replace("--games 100", "--games 1").split()[1:])


def test_schema_prints_each_schema():
    assert json.loads(run("scenario", "schema"))["title"] == "pbem scenario"
    assert json.loads(run("scenario", "schema", "orders"))["title"] == "pbem orders"


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_simulate_adds_up_and_is_the_same_on_any_number_of_cores():
    words = ("simulate", "tutorial", "--games", "6", "--json", "--jobs")
    found = json.loads(run(*words, "1"))
    assert found == json.loads(run(*words, "2"))
    assert sum(found["wins"].values()) + found["draws"] == found["games"] == 6
    lost = sum(side["mean_losses"] for side in found["sides"].values())
    assert sum(found["deaths"].values()) == round(lost * 6) > 0
    assert not list(Path().iterdir())


def test_simulate_draws_a_heat_map():
    assert "95% interval" in run("simulate", "tutorial", "--games", "2", "--jobs", "1")
    assert Image.open("tutorial-losses.png").format == "PNG"


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("line", ["simulate tutorial --games 0", "scenario new --units 0"])
def test_a_bad_option_is_named_plainly(line):
    words = line.split()
    assert f"for '{words[-2]}': 0 is not" in CliRunner().invoke(cli, words).stderr

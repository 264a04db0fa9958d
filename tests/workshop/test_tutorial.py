"""The walk-through, played by mail as it is written."""

import re
import shlex
from pathlib import Path

from pbem.files.scenario import shipped_scenario
from tests.club import ANN, subjects, words

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")


def test_its_orders_give_its_reports_and_win(empty_club):
    club = empty_club
    command = shlex.split(re.search(r"^pbem new .*", PAGE, re.MULTILINE)[0])
    seed = command[command.index("--seed") + 1]
    players = {"german": ANN, "russian": "bot"}
    club.desk.new_game("first", shipped_scenario(command[2]), players, seed=seed)
    report = club.run()[ANN][-1]
    for unit, factors in re.findall(r"^\| `(\w+)` \|.*\| (\S+) \|$", PAGE, re.MULTILINE):
        assert re.search(rf"\[{unit}\] \w+ {factors}", words(report))

    blocks = re.findall(r"```text (orders|report)\n(.*?)```", PAGE, re.DOTALL)
    assert len(blocks) == 9
    for kind, text in blocks:
        if kind == "orders":
            turn = club.game("first").turn
            report = club.write(ANN, text)[ANN][-1]
            assert club.game("first").turn == turn + 1, subjects([report])
        else:
            for line in text.splitlines():
                assert line in words(report).replace(" │", "")

    assert "Not accepted" not in subjects(club.write(ANN, "panther: ambush N4")[ANN])
    if not club.match("first").state.result:
        club.write(ANN, "ready")
    assert club.match("first").state.result.winner == "german"

"""Kampfpanzer through the same doors as any game."""

import json
import re
from pathlib import Path

from click.testing import CliRunner

from pbem.cli import cli
from pbem.files.scenario import load_scenario, read_scenario
from pbem.report.document import Cover
from pbem.report.receipt import render_receipt
from pbem.report.words.account import account
from pbem.report.words.plans import warnings
from pbem.rules.kampfpanzer.tables import HITS, Table, tables_of
from pbem.view import forecast, view_of
from tests.club import ANN, BORIS, Club, files_of, words
from tests.kampfpanzer.skirmish import Skirmish, orders_of, scenario_text

ROOT = Path(__file__).parents[2]
RULEBOOK = (ROOT / "docs/kampfpanzer.md").read_text("utf-8")
DUEL = scenario_text({"pz1": "pzkw-3 at A4"}, {"gun7": "at-37 at J4"}, turns=2)


def story(game, side):
    view = view_of("g", side, game.state, game.before, game.events)
    return [line.text for passage in account(view) for line in passage.lines]


def test_a_failed_assault_is_told_as_such():
    game = Skirmish({"i1": "rifle at C3"}, {"p1": "7tp at D3"}).play(
        "i1: assault D3", "all: fire hold"
    )
    assert story(game, "german")[:3] == [
        "A roll of 1 gave you the first go.",
        "i1 at C3 close assaulted contact-1 (7TP) at D3: no effect.",
        "i1 was thrown back with D1.",
    ]
    assert story(game, "polish")[0] == "A roll of 1 gave the enemy the first go."


def test_moves_and_opportunity_fire_are_told_in_their_order():
    game = Skirmish({"g1": "pzkw-3 at A1", "g2": "pzkw-3 at A4"}, {"gun": "at-37 at J4"})
    lines = story(
        game.play("all: fire hold, on contact continue; g1: move A2; g2: move H4"), "german"
    )
    told = [re.search("g1 reached|opportunity|g2 reached", line) for line in lines]
    assert [found[0] for found in told if found] == ["g1 reached", "opportunity", "g2 reached"]


def test_a_receipt_gives_the_order_in_which_units_act():
    game = Skirmish({"g1": "pzkw-3 at A1", "g2": "pzkw-3 at A4"}, {"gun": "at-37 at N8"})
    view, orders = view_of("g", "german", game.state), orders_of("g2: move B4; g1: move B1")
    receipt = render_receipt(view, orders, forecast(view.position, orders), Cover())
    assert "First to act: g2, g1." in receipt.text


def test_resolve_writes_every_seats_report(tmp_path):
    (tmp_path / "duel.yaml").write_text(DUEL)
    (tmp_path / "orders.yaml").write_text("side: german\nturn: 1\npz1: move H4")
    files = [str(tmp_path / name) for name in ("duel.yaml", "orders.yaml")]
    done = CliRunner().invoke(cli, ["resolve", *files, "--seed", "a", "--out", str(tmp_path)])
    assert done.exit_code == 0
    folder = tmp_path / "turn-01/german"
    text = (folder / "report.txt").read_text("utf-8")
    assert "took opportunity fire at pz1" in " ".join(text.split())
    assert "gun7" not in text
    assert "increment" not in text.lower()
    assert len(list(folder.glob("increment-*.png"))) == 2
    assert json.loads((folder / "report.json").read_bytes())["contacts"][0]["hex"] == "J4"


def test_a_game_by_mail(tmp_path):
    club = Club(tmp_path)
    club.desk.new_game("duel", read_scenario(DUEL, "duel"), {"german": ANN, "polish": BORIS})
    club.run()
    assert "not an order in Kampfpanzer" in words(club.ask(ANN, "pz1: bombard J4"))
    assert "in the movement phase" in words(club.ask(ANN, "pz1: move H4"))
    report = club.write(BORIS, "gun7: opportunity yes")[BORIS][-1]
    assert "gun7 at J4 took opportunity fire at contact-1" in words(report)
    assert "pz1" not in words(report)
    assert {"planner.html", "orders.yaml"} <= files_of(report).keys()
    club.desk.close()


def test_an_owner_can_replace_counters_and_cells(tmp_path):
    data = (ROOT / "games/rules/kampfpanzer.yaml").read_text("utf-8")
    data = data.replace("[PzKw III, tank, 8,", "[PzKw III, tank, 30,").replace("D3", "X")
    (tmp_path / "mine.yaml").write_text(data.replace("cells:", "# cells:"))
    (tmp_path / "duel.yaml").write_text(json.dumps(json.loads(DUEL) | {"data": "mine.yaml"}))
    scenario = load_scenario(tmp_path / "duel.yaml")
    assert scenario.forces["german"].units["pz1"].counter.attack == 30
    assert tables_of(scenario.setting).results[Table.FIRE][1]["6-1"] == "X"


def test_no_table_rewards_worse_odds_or_a_worse_roll():
    for rows in tables_of(read_scenario(DUEL, "duel").setting).results.values():
        hits = [[HITS[result] for result in row.values()] for row in rows.values()]
        assert all(row == sorted(row) for row in hits)
        assert all(
            list(column) == sorted(column, reverse=True) for column in zip(*hits, strict=True)
        )


def test_the_rulebook_prints_the_tables_that_are_played():
    tables = tables_of(read_scenario(DUEL, "duel").setting).results
    for table, printed in zip(Table, RULEBOOK.split("\n### ")[1:], strict=True):
        for roll in range(1, 7 if table is Table.ASSAULT else 8):
            assert f"| {roll} | {' | '.join(tables[table][roll].values())} |" in printed


def test_the_rulebooks_orders_do_what_it_says():
    german = {f"pz{n}": f"pzkw-3 at E{n}" for n in (1, 2, 3, 4)}
    german |= {"at1": "at-37 at E7", "inf1": "rifle at G1", "inf2": "rifle at D3"}
    game = Skirmish(german, {"p1": "7tp at H1", "p2": "7tp at I3", "p3": "7tp at J7"})
    game.play(RULEBOOK.split("```")[1], "all: fire hold; p3: move H7")
    assert game.attacks == ["pz1+pz2+pz3>p2", "inf1>p1", "at1>p3"]
    assert (game.at("pz4"), game.at("inf2")) == ("H6", "D4")
    assert game.play()["inf2"].dug_in


def test_a_receipt_warns_of_a_route_through_the_enemy():
    game = Skirmish({"g1": "pzkw-3 at A4"}, {"p1": "7tp at A2"})
    view, orders = view_of("g", "german", game.state), orders_of("g1: move A1")
    [warning] = warnings(view, forecast(view.position, orders))
    assert warning.text == "The way for g1 leads into A2, which is held by contact-1 (7TP)."

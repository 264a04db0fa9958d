"""The end of a game: the disclosure, the archive, and a record that players can check."""

import hashlib
import json
import re

import pytest

from pbem.game import record
from pbem.game.archive import write_site
from pbem.game.verify import verify
from pbem.model.faults import RefusedError
from tests.club import (
    ANN,
    BORIS,
    OPEN_GROUND,
    REF,
    SCENARIO,
    Club,
    files_of,
    key_of,
    subjects,
    words,
)
from tests.rig.letters import text_of


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("finished"))
    club.start(scenario=OPEN_GROUND, seed="a seed")
    club.write(ANN, "pz1: move B1")
    club.play(german="pz1: move A2")
    club.write(ANN, "pz2: move B3")
    club.write(REF, "rollback 1 reroll\nhits pz2 1")
    club.play()
    club.confirmed(REF, "end draw")
    yield club
    club.desk.close()


def last_word(club, address=ANN):
    return next(mail for mail in club.mails[address] if subjects([mail]) == ["Game over"])


@pytest.fixture
def data(finished):
    return json.loads(files_of(last_word(finished))["ford-record.json"])


def site(club, out, seat=None):
    write_site(club.desk.press, club.now, ["ford"], seat, out)
    return b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())


def test_everyone_is_told_everything(finished):
    for address in (ANN, BORIS, REF):
        mail = last_word(finished, address)
        for part in ("it is a draw", "Find the gun.", "Lie low until dusk.", "a seed"):
            assert part in words(mail)
        assert list(files_of(mail)) == [
            "true-map-start.png",
            "true-map-turn-01.png",
            "ford-record.json",
        ]


def test_the_seeds_hash_goes_out_first_and_the_seed_only_last(finished):
    opening = words(finished.mails[ANN][0])
    assert hashlib.sha256(b"a seed").hexdigest() in opening and "host chose" in opening
    assert [mail for mail in finished.mails[ANN] if "a seed" in words(mail)] == [
        last_word(finished)
    ]


def test_verify_accepts_the_record_and_lists_the_overrides(finished, data):
    (hash,) = re.findall("[0-9a-f]{64}", words(finished.mails[ANN][0]))
    reports = [files_of(mail).get("report.json") for mail in finished.mails[ANN]]
    own = {str(number): report for number, report in enumerate(reports) if report}
    found = verify(json.dumps(data).encode(), hash, own)
    assert found[-3:] == [
        "  Turn 2: rollback 1 reroll",
        "  Turn 1, revision 2: hits pz2 1",
        "  Turn 2, revision 2: end draw",
    ]
    assert "Reports of yours that agree with it: 5." in found


def change_die(data):
    lines = data["steps"][1]["outcome"]
    lines[0] = re.sub(r"die (\d)", lambda die: f"die {int(die[1]) % 6 + 1}", lines[0])


def change_seed_and_hash(data):
    data.update(seed="other", seed_sha256=hashlib.sha256(b"other").hexdigest())


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda data: data.update(seed="other"), "SHA-256"),
        (change_seed_and_hash, "Turn 1 differs"),
        (change_die, "Turn 1 differs. The record says 'increment"),
        (
            lambda data: data["steps"][1]["entry"]["orders"]["german"].update(units={}),
            "Turn 1 differs",
        ),
        (lambda data: data["steps"].pop(3), "Turn 1, revision 2 differs"),
        (lambda data: data["steps"].pop(2), "Turn 1, revision 2"),
        (lambda data: data["steps"].pop(), "changed"),
        (lambda data: data["steps"].clear(), "does not begin"),
        (
            lambda data: data["scenario"]["forces"]["german"]["side"].update(briefing="x"),
            "scenario",
        ),
        (lambda data: data["scenario"]["setting"].update(rules="chess"), "cannot be replayed"),
        (lambda data: data.pop("scenario"), "not a game record"),
        (lambda data: data.update(format=2), "Upgrade"),
    ],
)
def test_verify_names_the_first_difference(data, tamper, named):
    tamper(data)
    with pytest.raises(RefusedError, match=re.escape(named)):
        verify(json.dumps(data).encode(), None, {})


def test_a_record_forged_whole_is_caught_by_what_the_player_kept(finished, data):
    with pytest.raises(RefusedError, match="you were sent"):
        verify(json.dumps(data).encode(), "0" * 64, {})
    data["scenario"]["forces"]["german"]["side"]["briefing"] = "Something else."
    data["seals"] = record.seals(data)
    report = files_of(finished.mails[ANN][0])["report.json"]
    with pytest.raises(RefusedError, match="never had"):
        verify(json.dumps(data).encode(), None, {"report.json": report})


def test_the_archive_of_a_finished_game_holds_everything_but_the_keys(finished, tmp_path):
    pages = site(finished, tmp_path)
    for part in (
        "move B1",
        "move A2",
        "move B3",
        "rollback 1 reroll",
        "hits pz2 1",
        "tank7",
        "a seed",
    ):
        assert part.encode() in pages
    for address in (ANN, BORIS, REF):
        assert key_of(finished.mails[address][0]).encode() not in pages
        assert address.encode() not in pages


def test_the_archive_of_a_running_game_holds_one_seat(club, tmp_path):
    club.play(german="pz1: move B1", russian="tank7: move E3")
    with pytest.raises(RefusedError, match="--seat"):
        site(club, tmp_path / "site")
    pages = site(club, tmp_path / "site", "german")
    assert b"pz1" in pages and b"tank7" not in pages and b"Lie low" not in pages


def test_the_planner_leaves_with_the_key(club):
    report = club.mails[ANN][0]
    assert key_of(report).encode() in files_of(report)["planner.html"]


def test_a_game_with_no_referee_ends_at_its_last_turn(empty_club):
    empty_club.start(scenario=SCENARIO.replace("turns: 4", "turns: 1"), referee="")
    assert "no referee" in words(empty_club.ask(ANN, "ask Anyone there?"))
    new = empty_club.play()
    assert subjects(new[ANN]) == ["Turn 1 report", "Game over"]
    assert "is over" in words(empty_club.ask(ANN, "pz1: move B1"))
    assert subjects(empty_club.write(ANN, "resend")[ANN])[-1] == "Game over (sent again)"


def test_a_draw_takes_both_players_within_one_turn(club):
    assert subjects(club.write(ANN, "draw")[BORIS]) == ["A draw is offered"]
    club.play()
    club.write(BORIS, "draw")
    assert club.match().state.result is None
    assert "Game over" in subjects(club.write(ANN, "draw")[BORIS])
    assert club.match().state.result.winner is None


def test_a_long_games_maps_come_in_several_mails(club, monkeypatch):
    monkeypatch.setattr("pbem.game.ending._MAPS_A_MAIL", 1)
    club.play()
    first, second = club.confirmed(ANN, "resign")[BORIS]
    assert "the Russian side wins" in words(first) and "The German briefing" in words(first)
    assert "ford-record.json" in files_of(first)
    assert list(files_of(second)) == ["true-map-turn-01.png"]


def test_a_swapped_scenario_breaks_the_seal_of_the_opening_report(finished, data):
    (seal,) = re.findall(r"\b[0-9a-f]{48}\b", words(finished.mails[ANN][0]))
    assert "It matches" in verify(json.dumps(data).encode(), None, {}, seal)[4]
    data["scenario"]["forces"]["russian"]["side"]["briefing"] = "Something else."
    data["seals"] = record.seals(data)
    with pytest.raises(RefusedError, match="seal"):
        verify(json.dumps(data).encode(), None, {}, seal)


def test_the_seal_cannot_be_matched_against_a_guess(empty_club):
    first, second = (words(empty_club.start(name)[ANN][0]) for name in ("one", "two"))
    assert re.findall(r"\b[0-9a-f]{48}\b", first)[0] not in second


def test_the_archive_of_a_running_game_holds_its_open_orders(club, tmp_path):
    club.write(ANN, "pz1: move B1 B2 A2")
    club.write(BORIS, "tank7: move E3 E2\nready: false")
    pages = site(club, tmp_path / "site", "german")
    assert b"pz1: move B1 B2 A2" in pages and b"E3 E2" not in pages


def test_a_briefings_list_keeps_its_lines_at_the_end(empty_club):
    briefing = "|\n      Your tasks:\n      1. Find the gun.\n      2. Come home."
    empty_club.start(scenario=SCENARIO.replace("Find the gun.", briefing))
    (mail,) = empty_club.confirmed(ANN, "resign")[BORIS]
    assert "| Your tasks:\n| 1. Find the gun.\n| 2. Come home.\n" in text_of(mail)

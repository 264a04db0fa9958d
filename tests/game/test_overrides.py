"""The referee's hand in a game."""

import pytest

from pbem.board.hexes import label, parse_hex
from pbem.board.terrain import Terrain
from pbem.model.faults import RefusedError
from pbem.model.units import Status
from pbem.store import Phase
from tests.club import ANN, BORIS, OPEN_GROUND, REF, files_of, report_of, subjects, words


def dice_of(mail):
    events = report_of(mail)["events"]
    return [roll["die"] for event in events for roll in event.get("rolls", ())]


def test_process_runs_the_open_turn_only(club):
    club.write(ANN, "ready: false\npz1: move B1")
    new = club.write(REF, "process 1")
    assert "before you were ready" in words(new[BORIS][0])
    assert label(club.unit("pz1").hex) == "B1"
    assert list(club.write(REF, "process 1")) == [REF] and club.game().turn == 2


def test_a_preview_is_the_turn_to_come_and_only_the_referee_sees_it(empty_club):
    club = empty_club
    club.start(scenario=OPEN_GROUND)
    new = club.write(REF, "preview 1")
    assert list(new) == [REF] and club.game().turn == 1
    assert report_of(club.play()[REF][0])["events"] == report_of(new[REF][0])["events"] != []


def test_rollback_opens_a_new_revision_with_drafts(club):
    club.play(german="pz1: move B1")
    club.play(german="pz2: move B3")
    new = club.write(REF, "rollback 1")
    assert subjects(new[ANN]) == subjects(new[BORIS]) == ["Turn 1 rolled back"]
    assert b"revision: 2" in files_of(new[ANN][0])["orders.yaml"]
    assert (club.game().turn, label(club.unit("pz1").hex)) == (1, "A1")
    assert club.on_file() == {"pz1": "move B1"}
    assert "revision 2" in words(club.ask(ANN, "turn: 1\nrevision: 1\npz1: move A2"))
    assert subjects(club.play()[ANN]) == ["Turn 1 report, revision 2"]
    assert (club.game().revision, club.on_file()) == (2, {})
    assert "Turn 2 report (since rolled back)" in words(club.ask(ANN, "history"))


def test_dice_stay_the_same_without_reroll(empty_club):
    club = empty_club
    club.start(scenario=OPEN_GROUND)
    rolls = [dice_of(club.play()[REF][0])]
    for line in ("rollback 1", "rollback 1 reroll", "rollback 1"):
        club.write(REF, line)
        rolls.append(dice_of(club.play()[REF][0]))
    assert rolls[0] == rolls[1] != rolls[2] == rolls[3]


def test_a_report_rolled_back_before_it_left_stays_a_secret(club):
    club.desk.command("ford", "process 1")
    club.desk.command("ford", "rollback 1")
    assert subjects(club.run()[ANN]) == ["Turn 1 rolled back"]
    assert "Turn 1 report" not in words(club.ask(ANN, "history"))
    assert "no report" in words(club.ask(ANN, "resend 1"))


def test_a_finished_game_can_be_rolled_back(club):
    club.play()
    club.confirmed(ANN, "resign")
    assert "had ended" in words(club.write(REF, "rollback 2")[BORIS][0])
    club.play()
    assert (club.game().phase, club.game().turn) == (Phase.RUNNING, 3)


def test_edits_apply_together_and_only_a_changed_picture_is_told(club):
    edits = "move pz1 A3\nmove pz2 A1\nhits pz1 1.5\nadd german pz9 panther B2\nmine B1 german"
    new = club.write(REF, edits)
    assert set(new) == {ANN, REF} and len(new[ANN]) == 1
    units = {unit["id"]: (unit["hex"], unit["hits"]) for unit in report_of(new[ANN][0])["units"]}
    assert units == {"pz1": ("A3", 1.5), "pz2": ("A1", 0), "pz9": ("B2", 0)}
    assert list(club.write(REF, "mine E2")) == [REF]
    assert set(club.write(REF, "terrain A2 hilltop woods\nspotting 9-6-3")) == {ANN, BORIS, REF}
    setting = club.match().state.setting
    assert setting.spotting == (9, 6, 3)
    assert setting.board.terrain[parse_hex("A2")] is Terrain.HILLTOP_WOODS


def test_spotting_is_run_again_after_an_edit(club):
    (mail,) = club.write(REF, "move tank7 B2")[ANN]
    assert [contact["hex"] for contact in report_of(mail)["contacts"]] == ["B2"]
    assert b"tank7" not in b"".join(files_of(mail).values())


def test_reveal_gives_the_enemy_a_contact(club):
    (mail,) = club.confirmed(REF, "reveal gun1")[ANN]
    assert [contact["type"] for contact in report_of(mail)["contacts"]] == ["at-76"]


def test_orders_that_an_edit_makes_impossible_come_off_the_file(club):
    club.write(ANN, "pz1: move B1\npz2: move B3")
    assert "no longer be carried out" in words(club.write(REF, "remove pz2")[ANN][0])
    club.write(BORIS, "ready")
    assert club.unit("pz2").status is Status.REMOVED
    assert club.on_file() == {"pz1": "move B1"} and club.game().turn == 1


def test_other_orders_stand_through_an_edit(club):
    club.write(ANN, "pz1: move B1")
    assert "still ready" in words(club.write(REF, "hits pz2 1")[ANN][0])
    club.write(BORIS, "ready")
    assert label(club.unit("pz1").hex) == "B1"


def test_the_referee_gives_orders_for_a_side(club):
    new = club.write(REF, "orders german\npz1: move B1")
    assert "referee has given orders" in words(new[ANN][0]) and BORIS not in new
    assert "pz1: move B1" in words(club.ask(REF, "orders german"))
    assert "referee gave orders for german" in words(club.ask(REF, "history"))


def test_a_pause_takes_orders_and_runs_nothing(club):
    assert subjects(club.write(REF, "pause")[ANN]) == ["Paused"]
    assert "paused" in words(club.play()[BORIS][0]) and club.game().turn == 1
    club.write(REF, "resume")
    assert club.game().turn == 2


def test_the_computer_takes_over_a_seat(club):
    club.write(ANN, "ready")
    assert "Turn 1 report" in subjects(club.confirmed(REF, "replace russian bot")[ANN])
    assert "plays on" in words(club.ask(ANN, "draw"))


def test_a_referee_who_plays_is_announced_and_sees_no_truth(empty_club):
    club = empty_club
    new = club.start(referee=ANN)
    assert "also plays in it, as german" in words(new[BORIS][0])
    assert subjects(new[ANN]) == ["Opening report", "The game has begun"]
    club.write(BORIS, "tank7: move E3")
    for line in ("preview 1", "resend", "orders russian", "reveal gun1", "move gun1 A2"):
        assert "referee who also plays" in words(club.ask(ANN, line, to=1))
    for line in ("status", "history"):
        assert "russian" not in words(club.ask(ANN, line, to=1))
    assert [mail["Subject"][:14] for mail in club.write(ANN, "ready", to=0)[ANN]] == [
        "[ford german] "
    ] * 2
    assert "tank7" in club.desk.command("ford", "preview 2")


@pytest.mark.parametrize("text", ["", "frobnicate", "proces 1", "resign", "process 1\nwhatever"])
def test_the_shell_refuses_what_is_no_command(club, text):
    before = club.fingerprint()
    with pytest.raises(RefusedError):
        club.desk.command("ford", text)
    assert club.fingerprint() == before

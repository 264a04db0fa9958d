"""Commands as lines of a mail."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.board.hexes import label
from pbem.inbox.acting import MAILINGS_A_DAY
from pbem.inbox.commands import commands_of
from pbem.inbox.parsing import read_script
from pbem.inbox.registry import Role
from pbem.mail.quoting import mark_lines
from tests.club import ANN, BORIS, EVE, REF, SCENARIO, files_of, key_of, subjects, words
from tests.rig.letters import text_of

LONG = "I have looked at the map for a good long while, and I do not intend to"


def script(text, role=Role.PLAYER):
    return read_script(mark_lines(text.split("\n")), role)


def calls(text, role=Role.PLAYER):
    return [(call.command.name, *call.arguments) for call in script(text, role).calls]


@pytest.mark.parametrize("role", [Role.PLAYER, Role.REFEREE])
def test_every_example_is_its_command(role):
    for name, command in commands_of(role).items():
        assert [call[0] for call in calls(command.example.upper(), role)] == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Ready when you are",
        "I will never resign",
        "Help is on the way.",
        "Draw your own conclusions",
        "Move the tanks faster next time, I say.",
        "End of message.",
        "New orders will follow when I have had a think.",
        "ready: false",
        "> resign",
        "Thanks\n-- \nresign",
        f"{LONG}\nresign",
    ],
)
@pytest.mark.parametrize("role", [Role.PLAYER, Role.REFEREE])
def test_prose_is_no_command_and_no_fault(text, role):
    found = script(text, role)
    assert not found.calls and not found.faults


def test_wrapped_commands_are_put_back_together():
    assert calls(f"say {LONG}\nresign\n\nready") == [("say", f"{LONG} resign"), ("ready", None)]
    assert calls(f"say {LONG}\npz1: move B1") == [("say", LONG)]
    assert calls("new ford german=a@x\nrussian = b@x", Role.REFEREE) == [
        ("new", "ford", None, " german=a@x russian = b@x")
    ]


WORDS = [
    *commands_of(Role.PLAYER),
    *commands_of(Role.REFEREE),
    "german",
    "pz1",
    "B2",
    "1",
    "3 days",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, " ", " ", "\n", ":", "=", ">"]) | st.text(max_size=3)))
def test_any_text_can_be_read_and_keeps_its_line_numbers(pieces):
    text = "".join(pieces)
    for role in (Role.PLAYER, Role.REFEREE):
        assert len(script(text, role).prose) == text.count("\n") + 1


def test_a_misspelt_command_gets_a_suggestion(club):
    assert "did you mean 'status'?" in words(club.ask(ANN, "statsu"))
    assert "Did you mean 'rollback'?" in words(club.ask(REF, "rolback 1"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mvoe pz2 B3", "Did you mean 'move'?"),
        ("move pz2", "move UNIT HEX"),
        ("move pz3 B3", "pz3"),
        ("move pz2 Z99", "Z99"),
        ("hits pz2 many", "hits UNIT N"),
        ("hits pz2 9", "hits"),
        ("add german pz9 pantehr B2", "Did you mean 'panther'?"),
        ("add french pz9 panther B2", "german and russian"),
        ("add german gun1 panther B2", "gun1"),
        ("terrain B2 wods", "Did you mean 'woods'?"),
        ("spotting 1-5-9", "range"),
        ("rollback 3", "has not been played"),
        ("preview 2", "turn 1 is"),
        ("deadline 3/4", "only one way"),
        ("deadline zone Europe/Berln", "Europe/Berlin"),
        ("deadline 0 days", "out of range"),
        ("replace german nobody", "not a mail address"),
        (f"replace german {BORIS}", "plays the other side"),
        ("resume", "not paused"),
        ("say frenchman hello", "no side called"),
    ],
)
def test_a_referees_mail_with_a_fault_changes_nothing_and_says_why(club, line, cause):
    before = club.fingerprint()
    new = club.write(REF, f"move pz1 B1\n{line}\nprocess 1")
    assert list(new) == [REF] and subjects(new[REF]) == ["Not accepted"]
    assert cause in words(new[REF][0]) and "line 2" in words(new[REF][0])
    assert club.fingerprint() == before


def test_help_lists_just_the_commands_of_the_seat(club):
    player, referee = words(club.ask(ANN, "help")), words(club.ask(REF, "help"))
    assert "away until DATE" in player and "rollback" not in player
    assert "rollback TURN [reroll]" in referee and "away until" not in referee


def test_say_passes_on_text_and_nothing_else(club):
    key, token = key_of(club.mails[ANN][0]), club.mails[ANN][0]["Message-ID"]
    text = f"Private thought\nsay <b>Hi</b> {key} {key[5:].upper()} {token}\npz1: move B1"
    (mail,) = club.write(ANN, text, {"notes.txt": "My plan"})[BORIS]
    html = mail.get_body(("html",)).get_content()
    assert "<b>Hi</b>" in words(mail) and "&lt;b&gt;Hi" in html and not files_of(mail)
    for secret in (key[5:], token[6:22], "Private", "pz1", "Find the gun"):
        assert secret.lower() not in (text_of(mail) + html + str(mail.items())).lower()


def test_ask_and_the_referees_say(club):
    assert "Is B2 clear?" in words(club.write(ANN, "ask Is B2 clear?")[REF][0])
    assert set(club.write(REF, "say German: Yes.")) == {ANN, REF}
    assert set(club.write(REF, "say all Play on.")) == {ANN, BORIS, REF}


def test_messages_are_capped(club):
    new = club.write(ANN, "say Hello\n" * (MAILINGS_A_DAY + 3))
    assert len(new[BORIS]) == MAILINGS_A_DAY and "tomorrow" in words(new[ANN][0])


def test_resend_gives_the_report_as_it_was_sent(club):
    report = club.play()[ANN][-1]
    club.play()
    again = club.ask(ANN, "resend 1")
    assert text_of(again) == text_of(report) and files_of(again) == files_of(report)
    assert subjects([club.ask(ANN, "resend")]) == ["Turn 2 report (sent again)"]
    assert subjects([club.ask(ANN, "resend 0")]) == ["Opening report (sent again)"]
    assert "no report of turn 3" in words(club.ask(ANN, "resend 3"))


@pytest.mark.parametrize("reply", ["confirm", "Yes!", "", "resign"])
def test_resigning_takes_an_answer_to_the_confirmation(club, reply):
    before = club.fingerprint()
    assert list(club.write(ANN, "resign")) == [ANN] and club.fingerprint() == before
    club.write(ANN, reply)
    assert club.match().state.result.winner == "russian"


def test_a_confirmation_cannot_be_had_any_other_way(club):
    club.write(ANN, "resign")
    assert "Nothing is waiting" in words(club.ask(ANN, "confirm", to=0))
    assert "has not been confirmed" in words(club.ask(ANN, "pz1: move B1", to=1))
    forged = club.answer(ANN, "confirm", to=1)
    forged.replace_header("From", BORIS)
    club.post(forged)
    club.now = club.now.replace(day=club.now.day + 4)
    assert "expired" in words(club.ask(ANN, "confirm", to=1))
    assert club.match().state.result is None


def test_a_confirmation_can_be_declined(club):
    club.write(ANN, "resign")
    assert "dropped" in words(club.ask(ANN, "No, sorry"))
    club.write(ANN, "confirm", to=1)
    assert club.match().state.result is None


@pytest.mark.parametrize("line", ["end", f"replace german {EVE}", "reveal gun1"])
def test_the_referees_grave_commands_wait_with_the_rest_of_their_mail(club, line):
    before = club.fingerprint()
    assert list(club.write(REF, f"hits pz1 1\n{line}")) == [REF]
    assert club.fingerprint() == before
    club.write(REF, "confirm")
    assert club.unit("pz1").hits == 1


def test_edits_confirmed_after_the_turn_has_run_are_refused(club):
    club.write(REF, "reveal gun1")
    club.play()
    assert "moved on" in words(club.ask(REF, "confirm", to=1))


NEW = f"new Ford german={ANN}<mailto:{ANN}> russian={BORIS}"


def test_a_referee_starts_a_game_by_mail(empty_club):
    club = empty_club
    assert list(club.fresh(REF, f"{NEW}\ndeadline 3 days", {"copse.yaml": SCENARIO})) == [REF]
    assert club.game() is None
    new = club.write(REF, "confirm")
    assert subjects(new[ANN]) == ["Invitation"] and "Find the gun" not in words(new[ANN][0])
    assert "write 'accept'" in words(club.ask(ANN, "pz1: move B1"))
    club.write(ANN, "I accept.")
    assert "has declined" in subjects(club.write(BORIS, "decline")[REF])[0]
    club.confirmed(REF, f"replace russian {EVE}")
    club.wait(days=1)
    new = club.write(EVE, "accept")
    assert all("Opening report" in subjects(new[address]) for address in (ANN, EVE, REF))
    assert "Friday 6 June 2025, 12:00 UTC" in words(new[ANN][0])
    assert "drawn at random" in words(new[ANN][0]) and len(club.game().seed) == 64


def test_a_game_called_off_reveals_nothing(empty_club):
    empty_club.fresh(REF, f"new ford meeting german={ANN} russian=bot")
    empty_club.write(REF, "confirm")
    empty_club.write(REF, "end")
    assert list(empty_club.write(REF, "confirm")) == [REF]
    assert "never began" in empty_club.desk.command("ford", "status")


def test_a_game_started_from_anothers_thread_has_a_thread_of_its_own(club):
    club.confirmed(REF, "new second meeting german=bot russian=eve@example.org")
    mail = club.answer(REF, "status")
    mail.replace_header("References", f"{club.mails[REF][-1]['References']} {mail['References']}")
    assert "second begins when" in words(club.post(mail)[REF][0])


def test_new_never_reads_the_hosts_files(empty_club, tmp_path):
    (tmp_path / "secret.yaml").write_text(SCENARIO)
    line = f"new ford {tmp_path}/secret.yaml german={ANN} russian=bot"
    assert "not a scenario that ships" in words(empty_club.fresh(REF, line)[REF][0])


def test_only_a_listed_referee_starts_games(empty_club):
    assert not empty_club.fresh(EVE, NEW, {"copse.yaml": SCENARIO})
    empty_club.start(referee=EVE)
    assert "not among those" in words(empty_club.ask(EVE, "new two meeting german=bot russian=bot"))


def test_a_faulty_scenario_is_refused_with_its_line(empty_club):
    faulty = SCENARIO.replace("at-76", "at-77")
    assert "copse.yaml: line 18" in words(
        empty_club.fresh(REF, NEW, {"copse.yaml": faulty})[REF][0]
    )


@pytest.mark.parametrize("text", ["Yes, go ahead.", "Confirm resign", "confirm, thanks"])
def test_a_confirmation_may_be_polite(club, text):
    club.ask(ANN, "resign")
    assert subjects([club.ask(ANN, "Yes but not yet")]) == ["Not confirmed"]
    assert "Game over" in subjects(club.write(ANN, text, to=-2)[ANN])


def test_the_referee_gives_orders_for_both_sides_in_one_mail(club):
    club.write(REF, "orders german\npz1: move B1\norders russian\ntank7: move E3")
    assert [label(club.unit(id).hex) for id in ("pz1", "tank7")] == ["B1", "E3"]


def test_no_turn_is_forced_past_orders_that_name_no_side(club):
    assert "'orders SIDE'" in words(club.ask(REF, "pz1: move B1\nprocess 1"))
    assert club.game().turn == 1


def test_an_edit_below_a_long_message_is_neither_passed_on_nor_skipped(club):
    text = "say all The game will go on as soon as I have put one small thing right\nhits gun1 2"
    new = club.write(REF, text)
    assert list(new) == [REF] and "Leave a blank line" in words(new[REF][0])


def test_rollback_may_be_two_words(club):
    club.play()
    club.write(REF, "Roll back 1, please")
    assert (club.game().turn, club.game().revision) == (1, 2)


def test_a_referee_who_takes_a_seat_is_known_to_have_seen_all(club):
    assert "he could see all" in words(club.confirmed(REF, f"replace german {REF}")[BORIS][0])

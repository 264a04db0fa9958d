"""Who may act for a seat, and who hears of it."""

import pytest

from pbem.inbox.answering import ANSWERS_A_DAY, IDLE_ANSWERS_A_DAY
from pbem.inbox.sorting import UNPROVEN_A_DAY
from tests.club import ANN, BORIS, EVE, JUDGE, REF, files_of, key_of, subjects, words
from tests.rig.letters import letter, text_of

ORDER = "pz1: move B1"
SECRETS = ("pz1", "pz2", "gun1", "tank7", "Find the gun", "Lie low")


def sent_by(mail, address):
    mail.replace_header("From", address)
    return mail


def learns_nothing(mails):
    return not any(secret in text_of(mail) for mail in mails for secret in SECRETS)


@pytest.mark.parametrize("carrier", ["subject", "in-reply-to", "references", "quote", "typed"])
def test_each_part_of_a_reply_carries_the_key_by_itself(club, carrier):
    report = club.mails[ANN][0]
    body = {
        "quote": club.answer(ANN, ORDER).get_content(),
        "typed": f"Key: {key_of(report).upper()}\n{ORDER}",
    }.get(carrier, ORDER)
    mail = letter(ANN, JUDGE, f"Re: {report['Subject']}" if carrier == "subject" else "x", body)
    if carrier in ("in-reply-to", "references"):
        mail[carrier] = report["Message-ID"]
    assert subjects(club.post(mail)[ANN]) == ["Turn 1 orders received"]
    assert club.on_file() == {"pz1": "move B1"}


def test_a_reply_to_a_refusal_or_a_message_carries_the_key_too(club):
    club.write(BORIS, "say Hello")
    assert subjects([club.ask(ANN, "pz1: fly")]) == ["Not accepted"]
    assert subjects([club.ask(ANN, ORDER)]) == ["Turn 1 orders received"]


def test_the_right_address_with_no_key_is_told_only_that(club):
    before = club.fingerprint()
    new = club.fresh(ANN, f"status\n{ORDER}", subject="[ford german] orders")
    assert list(new) == [ANN] and "no valid key" in words(new[ANN][0])
    assert learns_nothing(new[ANN]) and "pbem-" not in new[ANN][0].as_string()
    assert club.fingerprint() == before


def test_a_stranger_with_a_forwarded_key_gets_nothing_and_the_seat_is_warned_once(club):
    before = club.fingerprint()
    new = club.post(sent_by(club.answer(ANN, f"resend\n{ORDER}"), EVE))
    assert list(new) == [ANN] and "rekey" in words(new[ANN][0])
    assert not club.post(sent_by(club.answer(ANN, "status"), EVE))
    assert club.fingerprint() == before


def test_one_seats_key_from_the_others_address_does_nothing(club):
    before = club.fingerprint()
    new = club.post(sent_by(club.answer(ANN, f"resend\nhistory\n{ORDER}"), BORIS))
    assert learns_nothing(new[BORIS]) and key_of(club.mails[ANN][0]) not in str(new[BORIS][0])
    assert club.fingerprint() == before


@pytest.mark.parametrize(
    "line", ["process 1", "preview 1", "move tank7 A2", "reveal gun1", "end", "orders russian"]
)
def test_a_player_cannot_give_a_referees_command(club, line):
    before = club.fingerprint()
    new = club.write(ANN, line)
    assert list(new) == [ANN] and "only the referee" in words(new[ANN][0])
    assert club.fingerprint() == before


def test_a_mail_delivered_twice_acts_once(club):
    first = club.answer(ANN, ORDER)
    club.post(first)
    club.write(ANN, "pz1: move A2")
    assert not club.post(first)
    assert club.on_file() == {"pz1": "move A2"}


@pytest.mark.parametrize("text", [f"turn: 1\n{ORDER}", ORDER, "ready 1"])
def test_an_old_mail_replayed_under_a_new_id_changes_nothing(club, text):
    old = club.answer(ANN, text)
    club.post(old)
    club.write(BORIS, "ready")
    club.write(ANN, "pz2: move B3")
    before = club.fingerprint()
    old.replace_header("Message-ID", "<again@example.org>")
    assert "turn 2 is open" in words(club.post(old)[ANN][0])
    assert club.fingerprint() == before


def test_a_ready_that_crosses_the_report_does_not_release_the_next_turn(club):
    club.write(ANN, "ready")
    club.take(club.answer(BORIS, "ready"))
    club.desk.resolve_next()
    assert "moved on" in words(club.write(ANN, "ready")[ANN][-1])
    assert len(club.match().awaited) == 2


def test_a_replaced_player_is_a_stranger(club):
    club.write(ANN, ORDER)
    new = club.confirmed(REF, f"replace german {EVE}")
    assert learns_nothing(new[ANN]) and subjects(new[BORIS]) == ["A new opponent"]
    assert subjects(new[EVE]) == ["History", "You take over at turn 1"]
    assert "pz1: move B1" in text_of(new[EVE][0])
    assert b"Find the gun" in files_of(new[EVE][0])["reports.txt"]
    before = club.fingerprint()
    assert not club.write(ANN, "resend\npz1: move A2", to=0)
    assert club.fingerprint() == before
    assert subjects([club.ask(EVE, "ready")]) == ["Turn 1 orders received"]


def test_rekey_revokes_every_earlier_mail(club):
    new = club.ask(ANN, "rekey")
    assert key_of(new) != key_of(club.mails[ANN][0])
    fresh = club.answer(ANN, ORDER)
    fresh.replace_header("References", f"{club.mails[ANN][0]['Message-ID']} {new['Message-ID']}")
    assert "no valid key" in words(club.ask(ANN, ORDER, to=0))
    assert subjects(club.post(fresh)[ANN]) == ["Turn 1 orders received"]


def test_answers_go_to_the_registered_address_alone(club):
    mail = club.answer(ANN, "resend")
    mail["Reply-To"], mail["Cc"] = EVE, BORIS
    new = club.post(mail)
    assert list(new) == [ANN] and new[ANN][0]["Cc"] is None


def test_one_address_sits_in_many_games_and_a_mail_may_point_at_only_one(club):
    club.start("second", german=BORIS, russian=ANN)
    club.write(ANN, ORDER, to=0)
    assert club.on_file() == {"pz1": "move B1"} and len(club.match("second").awaited) == 2
    before = club.fingerprint()
    for subject in (club.mails[ANN][1]["Subject"], "Re: [second russian] Opening report"):
        mail = club.answer(ANN, "clear", to=0)
        mail.replace_header("Subject", subject)
        assert "two seats" in words(club.post(mail)[ANN][0])
    assert club.fingerprint() == before


def test_mail_that_fails_dmarc_is_refused_and_the_seat_told(club):
    before, mail = club.fingerprint(), club.answer(ANN, ORDER)
    mail["Authentication-Results"] = "mx.example.org; dmarc=fail header.from=example.org"
    assert "DMARC" in words(club.post(mail)[ANN][0])
    assert club.fingerprint() == before


@pytest.mark.parametrize(
    "header", [("Auto-Submitted", "auto-replied"), ("List-Id", "<x.y>"), ("Precedence", "bulk")]
)
def test_automatic_mail_is_neither_answered_nor_obeyed(club, header):
    mail = club.answer(ANN, ORDER)
    mail[header[0]] = header[1]
    assert not club.post(mail) and not club.on_file()


def test_our_own_mail_coming_back_does_nothing(club):
    assert not club.post(club.mails[ANN][0])


def test_strangers_get_no_answer(club):
    assert not club.fresh(EVE, "help")


def test_an_unmarked_robot_runs_out_of_answers_and_orders_still_get_theirs(club):
    for _ in range(IDLE_ANSWERS_A_DAY + 5):
        club.write(ANN, "I am out of the office.")
    assert len(club.mails[ANN]) == 1 + IDLE_ANSWERS_A_DAY
    assert "held back" in words(club.mails[ANN][-1])
    assert subjects([club.ask(ANN, ORDER)]) == ["Turn 1 orders received"]


def test_past_the_cap_orders_are_taken_in_silence_until_the_next_day(club):
    for _ in range(ANSWERS_A_DAY + 1):
        club.take(club.answer(ANN, "status"))
    assert len(club.desk.due(1000)) == ANSWERS_A_DAY
    club.take(club.answer(ANN, ORDER))
    assert len(club.desk.due(1000)) == ANSWERS_A_DAY and club.on_file() == {"pz1": "move B1"}
    club.now = club.now.replace(day=club.now.day + 1)
    club.take(club.answer(ANN, "status"))
    assert len(club.desk.due(1000)) == ANSWERS_A_DAY + 1


def test_forged_mail_cannot_use_up_a_seats_cap(club):
    for _ in range(ANSWERS_A_DAY + 1):
        club.take(letter(ANN, JUDGE, "x", "status"))
        club.take(sent_by(letter(ANN, JUDGE, club.mails[ANN][0]["Subject"], "status"), EVE))
    assert len(club.run()[ANN]) == UNPROVEN_A_DAY + 1
    assert subjects([club.ask(ANN, ORDER, to=0)]) == ["Turn 1 orders received"]

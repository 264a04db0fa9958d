"""What the daemon relies on: faults stay where they arise, and work does not grow."""

import logging
import sqlite3
from datetime import timedelta

import pytest

from pbem.board.hexes import label
from pbem.store import Phase, Priority
from tests.club import ANN, BORIS, JUDGE, REF, Club, key_of, subjects, words
from tests.rig.letters import letter


def broken(*args, **_):
    raise ValueError(f"a secret: {args}")


def bounce(mail, status="5.1.1"):
    action = "failed" if status[0] == "5" else "delayed"
    text = f"Action: {action}\nStatus: {status}\n\n{mail.as_string()[:3000]}\npz1: move B1"
    return letter("MAILER-DAEMON@example.org", JUDGE, "Undelivered Mail", text)


def test_a_mail_that_raises_is_parked_and_can_be_tried_again(club, monkeypatch, caplog):
    club.write(ANN, "ready")
    with monkeypatch.context() as patch:
        patch.setattr("pbem.game.filing.check_orders", broken)
        mail = club.answer(ANN, "say Hello\npz1: move B1")
        new = club.post(mail)
        assert list(new) == [ANN] and "set aside" in words(new[ANN][0])
        assert not club.post(mail)
        (parked,) = club.store.parked.all()
        assert not club.desk.retry_parked(parked)
    club.write(BORIS, "ready")
    assert club.game().turn == 1
    assert "ValueError" in caplog.text and "secret" not in caplog.text + parked.error
    assert club.desk.retry_parked(parked)
    club.run()
    assert club.game().turn == 2


def test_a_full_store_raises_and_keeps_nothing_of_the_mail(club):
    mail, before = (
        club.answer(ANN, "pz1: move B1\n" + f"say {'long ' * 700}\n" * 30),
        club.fingerprint(),
    )
    database = club.store._db
    database.run("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        club.take(mail)
    assert club.fingerprint() == before
    database.run("PRAGMA max_page_count = 1000000")
    assert subjects(club.post(mail)[ANN]) == ["Turn 1 orders received"]


def test_a_fault_in_the_engine_pauses_one_game_and_loses_no_orders(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pbem.game.journal.resolve", broken)
        new = club.play(german="pz1: move B1")
    assert club.game().phase is Phase.PAUSED and "ValueError" in words(new[REF][0])
    assert "ValueError" not in words(new[ANN][0])
    club.start("other", german="bot", russian="bot", referee="")
    assert club.game("other").phase is Phase.OVER
    assert "Turn 1 report" in subjects(club.write(REF, "resume")[ANN])
    assert label(club.unit("pz1").hex) == "B1"


def test_a_report_that_cannot_be_drawn_goes_once_it_can(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pbem.game.drawing.render_report", broken)
        assert subjects(club.play()[ANN]) == ["A mail is delayed"]
        assert not club.wait(minutes=1)
    assert subjects(club.wait(minutes=1)[ANN]) == ["Turn 1 report"]


def test_reports_leave_first_and_a_retry_is_the_same_mail(club):
    club.take(club.answer(ANN, "help"))
    club.take(club.answer(REF, "process 1"))
    club.desk.resolve_next()
    first, *_, last = club.desk.due()
    assert (first.priority, last.priority) == (Priority.REPORT, Priority.ANSWER)
    mail = club.desk.render(first.id)
    club.desk.retry(first.id, "451 Try later")
    assert first.id not in [letter.id for letter in club.desk.due()]
    club.now += timedelta(minutes=1)
    assert club.desk.due()[0].id == first.id and club.desk.render(first.id) == mail
    assert club.desk.sends_today() == 3


def test_no_report_is_drawn_that_nobody_gets(empty_club):
    empty_club.start(russian="bot", referee="")
    assert list(empty_club.write(ANN, "ready")) == [ANN]
    reports = empty_club.store.letters.all(kind="report")
    assert [bool(empty_club.store.documents.get(one.id)) for one in reports] == [
        True,
        False,
        False,
    ] * 2


def test_a_bounce_tells_the_referee_once_and_extends_the_deadline(club):
    club.write(REF, "deadline 2 days")
    due = club.game().due
    assert not club.post(bounce(club.mails[ANN][0], "4.4.1"))
    new = club.post(bounce(club.mails[ANN][0]))
    assert "Mail to german bounced" in subjects(new[REF]) and not club.on_file()
    assert not club.post(bounce(club.mails[ANN][-1]))
    assert club.game().due == due + timedelta(days=2)
    assert "his mail bounces" in words(club.ask(REF, "status"))
    club.write(ANN, "status")
    assert "his mail bounces" not in words(club.ask(REF, "status"))


def test_a_made_up_bounce_does_nothing(club):
    assert not club.post(bounce(letter(JUDGE, ANN, "[ford german] Opening report", "")))


def test_a_refusal_by_the_server_tells_the_referee_without_the_key(club):
    club.take(club.answer(ANN, "status"))
    (entry,) = club.desk.due()
    club.desk.failed(entry.id, f"550 No such user: {club.desk.render(entry.id).subject}")
    said = words(club.run()[REF][0])
    assert "550 No such user" in said and key_of(club.mails[ANN][0]) not in said


def test_logs_hold_no_keys_or_orders(club, caplog, monkeypatch):
    with caplog.at_level(logging.DEBUG, "pbem"):
        club.play(german="pz1: move B1")
        club.post(bounce(club.mails[ANN][0]))
        monkeypatch.setattr("pbem.game.journal.resolve", broken)
        club.play(german="pz1: move A1")
    assert "cannot be delivered" in caplog.text and "is paused" in caplog.text
    assert "pbem-" not in caplog.text and "pz1" not in caplog.text


def steps_for_a_turn(club):
    """SQLite's own count of its work, which no other load on the machine disturbs."""
    steps = []
    club.store._db.connection.set_progress_handler(lambda: steps.append(1), 10)
    club.play(german="pz1: move B1")
    club.store._db.connection.set_progress_handler(None, 0)
    return len(steps)


def test_a_turn_costs_the_store_no_more_among_many_games(club, tmp_path):
    crowded = Club(tmp_path / "crowded")
    crowded.start()
    with crowded.store.transaction():
        for number in range(100):
            crowded.seat(f"game{number}")
        for entry in crowded.desk.due(1000):
            crowded.desk.sent(entry.id)
    assert steps_for_a_turn(crowded) <= 1.1 * steps_for_a_turn(club)
    crowded.desk.close()

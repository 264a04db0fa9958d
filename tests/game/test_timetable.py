"""Deadlines, on a clock that the tests move."""

from datetime import UTC, datetime, timedelta

import pytest

from pbem.game.times import read_time, write_time
from pbem.game.timetable import Timing
from pbem.inbox.commands.timing import read_timing
from pbem.model.faults import RefusedError
from tests.club import ANN, BORIS, REF, subjects, words

NOW = datetime(2025, 6, 2, 12, tzinfo=UTC)
REMINDER = "Reminder: turn 1 orders are due"
PASSED = "Turn 1: the deadline has passed"


@pytest.fixture
def timed(club):
    """Due on Friday at noon, and only Ann is ready."""
    club.write(REF, "deadline 4 days")
    club.write(ANN, "pz1: move B1")
    return club


def test_there_are_no_deadlines_unless_set(club):
    club.now += timedelta(days=300)
    assert not club.wait(days=2)


def test_a_reminder_comes_first_then_the_referee_is_told_and_the_game_waits(timed):
    assert not timed.wait(days=2, hours=23)
    new = timed.wait(hours=24)
    assert list(new) == [BORIS] and subjects(new[BORIS]) == [REMINDER]
    assert "Friday 6 June 2025, 12:00 UTC" in words(new[BORIS][0])
    new = timed.wait(days=5)
    assert subjects(new[REF]) == subjects(new[BORIS]) == [PASSED] and ANN not in new
    assert "Not ready: russian" in words(new[REF][0])
    assert "LATE" in timed.desk.command("ford", "status") and timed.game().turn == 1
    timed.write(BORIS, "ready")
    assert timed.game().due == timed.now + timedelta(days=4)


def test_proceed_goes_on_with_standing_orders(timed):
    timed.write(REF, "deadline proceed")
    assert subjects(timed.wait(days=4)[BORIS]) == [REMINDER, "Turn 1 report"]


def test_a_deadline_passes_only_once_the_mailbox_has_been_read_past_it(timed):
    timed.write(REF, "deadline proceed")
    timed.wait(days=3, hours=23, minutes=59)
    began = timed.now
    timed.now += timedelta(minutes=20)
    timed.desk.caught_up(began)
    assert not timed.desk.resolve_next()
    new = timed.write(BORIS, "tank7: move E3")
    assert "before you were ready" not in words(new[BORIS][-1]) and timed.game().turn == 2


@pytest.mark.parametrize("up", [1, 3.5])
def test_downtime_is_given_back(timed, up):
    timed.write(REF, "deadline proceed")
    timed.wait(days=up)
    timed.now += timedelta(days=5)
    new = timed.run()
    assert all(subjects(new[address]) == ["Deadline extended"] for address in (ANN, BORIS, REF))
    assert abs(timed.game().due - NOW - timedelta(days=9)) < timedelta(minutes=6)
    assert timed.game().turn == 1


def test_a_daily_cron_is_not_downtime(timed):
    timed.write(REF, "deadline proceed")
    for _ in range(6):
        timed.now += timedelta(days=1)
        timed.run()
    assert timed.game().turn == 2 and REMINDER in subjects(timed.mails[BORIS])


def test_no_deadline_passes_while_the_report_cannot_leave(timed):
    timed.write(REF, "deadline proceed")
    timed.desk.command("ford", "process 1")
    for _ in range(10 * 48):
        timed.now += timedelta(minutes=30)
        timed.desk.caught_up(timed.now)
        assert not timed.desk.resolve_next()
    assert subjects(timed.run()[BORIS]).count("Deadline extended") == 1
    assert timed.game().due == timed.now + timedelta(days=4)


def test_an_absence_holds_off_deadlines_in_later_turns_too(timed):
    assert "away until Friday 20 June" in words(timed.write(ANN, "away until 20 June")[BORIS][0])
    assert timed.game().due == NOW + timedelta(days=4)
    timed.write(BORIS, "ready")
    assert timed.game().due == datetime(2025, 6, 21, 23, 59, tzinfo=UTC)
    timed.write(BORIS, "away until 2025-06-30")
    assert timed.game().due == datetime(2025, 7, 1, 23, 59, tzinfo=UTC)
    assert "up to 60 days" in words(timed.ask(BORIS, "away until 1 December"))


def test_a_pause_stops_the_clock(timed):
    timed.write(REF, "pause")
    assert not timed.wait(days=10)
    timed.write(REF, "resume")
    assert timed.game().due == timed.now + timedelta(days=4)


def test_grace_leaves_time_for_second_thoughts(timed):
    timed.write(REF, "deadline off, grace 1 hour")
    assert "1 hour after both" in words(timed.ask(BORIS, "ready"))
    timed.wait(minutes=59)
    timed.write(ANN, "pz1: move A2")
    assert timed.game().turn == 1
    assert subjects(timed.wait(minutes=1)[ANN]) == ["Turn 1 report"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2025-06-14", "Saturday 14 June 2025, 23:59 CEST"),
        ("Sat, 14th June at 8:30", "Saturday 14 June 2025, 08:30 CEST"),
        ("january 5, 2026 20:00", "Monday 5 January 2026, 20:00 CET"),
        ("SAT 14TH JUNE AT 8:30", "Saturday 14 June 2025, 08:30 CEST"),
        ("2025-06-14t20:00", "Saturday 14 June 2025, 20:00 CEST"),
        ("1 Feb", "Sunday 1 February 2026, 23:59 CET"),
    ],
)
def test_dates_are_read_and_written_in_the_games_zone(text, expected):
    assert write_time(read_time(text, "Europe/Berlin", NOW), "Europe/Berlin") == expected


def test_a_deadline_may_be_an_iso_time(club):
    club.write(REF, "deadline 2025-06-14T20:00")
    assert club.match().due == "Saturday 14 June 2025, 20:00 UTC"


@pytest.mark.parametrize(
    "text", ["3/4", "Friday", "2025-06-01", "31 June", "2030-01-01", "9999-12-31"]
)
def test_doubtful_dates_are_refused(text):
    with pytest.raises(RefusedError):
        read_time(text, "America/Chicago", NOW)


def test_settings_combine():
    text = "every 36h, 14 June 20:00, proceed, grace off, zone asia/tokyo"
    due = datetime(2025, 6, 14, 11, tzinfo=UTC)
    expected = Timing(timedelta(hours=36), due, timedelta(), True, "Asia/Tokyo")
    assert read_timing(text, "UTC", NOW) == expected


def test_a_short_outage_matters_only_just_before_a_deadline(timed):
    def read_often(minutes):
        for _ in range(minutes // 5):
            timed.now += timedelta(minutes=5)
            timed.run()

    timed.write(REF, "deadline 3 hours, proceed")
    read_often(30)
    timed.now += timedelta(minutes=40)
    assert not timed.run()
    read_often(90)
    timed.now += timedelta(minutes=40)
    new = timed.write(BORIS, "tank7: mvoe E3")
    assert subjects(new[BORIS]) == ["Not accepted", "Deadline extended"]
    assert timed.game().turn == 1 and timed.game().due == timed.now + timedelta(hours=1)


def test_a_second_outage_is_no_habit(timed):
    for _ in range(2):
        timed.now += timedelta(days=5)
        assert subjects(timed.run()[ANN]) == ["Deadline extended"]


def test_with_no_referee_the_punctual_player_hears_why_the_game_waits(empty_club):
    club = empty_club
    club.start(referee="", timing=Timing(period=timedelta(hours=8)))
    club.write(ANN, "ready")
    (mail,) = club.wait(hours=10)[ANN]
    assert "waits for your opponent" in words(mail) and "host" in words(mail)
    to_boris = club.store.letters.last(seat=club.match().seats["russian"].id)
    club.desk.failed(to_boris.id, "550 no such user")
    assert "Mail to russian bounced" in subjects(club.run()[ANN])


def test_an_absence_holds_even_if_it_was_announced_while_ready(timed):
    timed.write(REF, "deadline proceed")
    timed.write(ANN, "away until 10 June")
    timed.write(ANN, "clear")
    timed.wait(days=5)
    assert timed.game().turn == 1

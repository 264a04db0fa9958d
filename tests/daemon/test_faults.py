import asyncio
import resource
import signal
import sqlite3
import subprocess
import sys

import pytest

from pbem.config import load_config
from pbem.daemon.postman import Postman
from pbem.inbox import Desk, Policy
from pbem.mail.maildir import MaildirSender
from pbem.model.faults import RefusedError
from tests.daemon.club import ROOT, UNITS, Daemon, orders
from tests.rig import GERMAN, JUDGE, REFEREE, RUSSIAN, STRANGER, letter, text_of
from tests.rig.smtp import DROP

# The daemon dies as each of these returns, and each time starts again from what is stored.
BOUNDARIES = [
    "pbem.mail.imap.Arrival",  # fetched
    "pbem.store.store.Store.record_mail",  # within the mail's transaction
    "pbem.inbox.Desk.take",  # committed, with the cursor not yet moved
    "pbem.inbox.Desk.caught_up",
    "pbem.game.turns.send_report",  # within the turn's transaction
    "pbem.inbox.Desk.resolve_next",
    "pbem.game.drawing.render_report",  # drawn, but not kept
    "pbem.inbox.Desk.render",
    "pbem.daemon.postman.log.info",  # sent, but not yet marked so
    "pbem.inbox.Desk.sent",
]


def test_a_kill_at_every_boundary(club):
    club.send_orders()
    command = [sys.executable, "-m", "tests.daemon.dying", club.config, *BOUNDARIES]
    deaths = subprocess.check_output(command, cwd=ROOT, text=True, timeout=120).splitlines()
    assert deaths == [f"{boundary} {-signal.SIGKILL}" for boundary in BOUNDARIES]
    club.serve_once()
    club.assert_turn_ran_once(copies=3)  # a kill just as a mail leaves repeats it


def finish(club):
    for player in UNITS:
        club.wait_for(player, "Turn 1 report")
        club.wait_for(player, "orders received")


def test_the_imap_server_falls_silent_then_restarts_with_new_uids(club):
    club.config.write_text(
        club.config.read_text().replace("imap:\n", "poll_seconds: 0.5\nimap:\n  timeout: 1\n")
    )
    with Daemon(club.config) as daemon:
        club.rig.signal_imap(signal.SIGSTOP)
        daemon.wait_for("did not answer")
        club.rig.signal_imap(signal.SIGCONT)
        club.send_orders(GERMAN)
        daemon.wait_for("Sent letter")
        club.rig.renumber()
        club.send_orders(RUSSIAN)
        finish(club)
    club.assert_turn_ran_once()


def test_a_mail_that_the_server_withholds_costs_only_its_own_delay(club):
    club.send_orders()
    path = club.rig.lock_away(f"From: {GERMAN}")
    with pytest.raises(RefusedError, match="will not hand over"):
        club.serve_once()
    assert club.mails(RUSSIAN, "orders received")
    path.chmod(0o600)
    club.serve_once()
    club.assert_turn_ran_once()


def test_a_mail_delivered_twice_and_a_person_in_the_mailbox(club):
    twice = orders(club.wait_for(GERMAN, "Opening"), 1)
    club.rig.post(twice)
    club.serve_once()
    with club.rig.person() as imap:
        imap.store("1:*", "+FLAGS", r"(\Deleted)")
        imap.expunge()
        club.rig.post(twice)
        club.send_orders(RUSSIAN)
        imap.noop()
        imap.store("1:*", "+FLAGS", r"(\Seen)")
    club.serve_once()
    club.assert_turn_ran_once()


@pytest.mark.parametrize(("fault", "copies"), [("451 4.3.0 Later", 1), (DROP, 2)])
def test_a_report_that_smtp_puts_off_or_drops_goes_out_later(club, fault, copies):
    club.send_orders()
    club.rig.smtp.faults.extend([fault] * 5)  # the whole turn's mail
    club.serve_once()
    assert not club.rig.smtp.faults
    club.serve_once()
    club.assert_turn_ran_once(copies)
    assert len(club.mails(GERMAN, "Turn 1 report")) == copies


def test_a_permanent_refusal_tells_the_referee_but_not_the_key(club, caplog):
    key = club.wait_for(GERMAN, "Opening")["Subject"].split()[-1]
    club.send_orders()
    club.rig.smtp.faults.append(f"554 5.6.0 Subject {key.strip('()')} is unwelcome")
    club.serve_once()
    notice = text_of(club.wait_for(REFEREE, "bounced"))
    assert "unwelcome" in notice and "unwelcome" in caplog.text
    assert key.strip("()") not in notice + caplog.text
    assert club.mails(RUSSIAN, "Turn 1 report")


def test_a_bounce_tells_the_referee_and_no_robot_or_stranger_is_answered(club):
    opening = club.wait_for(GERMAN, "Opening")
    away = orders(opening, 1)
    away["Auto-Submitted"] = "auto-replied"
    club.rig.post(away)
    club.rig.post(letter(STRANGER, JUDGE, "Hello", "help"))
    bounce = b"From: MAILER-DAEMON@rig.test\r\n\r\n550 5.1.1 No such user\r\n\r\n"
    club.rig.deliver(JUDGE, bounce + club.rig.delivered[GERMAN][0])
    club.serve_once()
    assert len(club.mails(REFEREE, "bounced")) == 1
    assert (len(club.rig.mails(GERMAN)), club.rig.mails(STRANGER)) == (1, [])


def test_once_reports_a_server_that_is_down_and_the_next_run_catches_up(club):
    club.send_orders()
    club.rig.stop_imap()
    with pytest.raises(RefusedError, match="refused the connection"):
        club.serve_once()
    club.rig.start_imap()
    club.serve_once()
    club.assert_turn_ran_once()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_loses_nothing(club):
    with Daemon(club.config) as daemon:
        # No file may grow, so that every write of SQLite's fails.
        before = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        club.send_orders()
        daemon.wait_for("Is the disk full?")
        assert not club.mails(GERMAN, "orders received")
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, before)
        finish(club)
    club.assert_turn_ran_once()


def test_a_letter_that_cannot_be_marked_as_sent_is_not_sent_again_and_again(club):
    class FullDesk(Desk):
        def sent(self, letter):
            raise sqlite3.OperationalError("database or disk is full")

    async def try_thrice(postman):
        for _ in range(3):
            with pytest.raises(sqlite3.OperationalError):
                await postman.send_next()

    club.start_game("second")
    config, folders = load_config(club.config), club.config.parent / "mail"
    with FullDesk.open(config.data_dir, Policy(JUDGE)) as desk:
        asyncio.run(try_thrice(Postman(config, desk, MaildirSender(folders))))
    assert len(list(folders.glob("*/new/*"))) == 1

import asyncio
import logging
import re
import signal
import time
from contextlib import aclosing
from datetime import UTC, datetime, timedelta

import pytest

from pbem.mail import MAX_MAIL_BYTES, read_mail
from pbem.mail.imap import ImapReceiver
from pbem.mail.server import Server
from pbem.mail.transport import MailError
from tests.rig import GERMAN, JUDGE, PASSWORD, letter
from tests.rig.system import free_port


def note(subject, text="Hello"):
    return letter(GERMAN, JUDGE, subject, text)


async def subjects(receiver):
    return [read_mail(mail.raw, mail.arrived).subject async for mail in receiver.fetch()]


def run(server, story, cursors=None):
    async def main():
        receiver = ImapReceiver(server, {} if cursors is None else cursors)
        try:
            return await asyncio.wait_for(story(receiver), 20)
        finally:
            await receiver.close()

    return asyncio.run(main())


def test_each_mail_is_given_once_and_again_only_if_it_was_not_handled(rig, caplog):
    caplog.set_level(logging.DEBUG)
    server, cursors = rig.server("imap"), {}

    async def crash(receiver):
        async with aclosing(receiver.fetch()) as mails:
            return await anext(mails)

    rig.post(note("one", "secret order"))
    rig.post(note("two"))
    first = run(server, crash, cursors)
    assert abs(first.arrived - datetime.now(UTC)) < timedelta(minutes=1)
    assert run(server, subjects, cursors) == ["one", "two"]
    assert run(server, subjects, cursors) == []
    rig.post(note("three"))
    assert run(server, subjects, cursors) == ["three"]
    assert "sesame" not in caplog.text and "secret order" not in caplog.text


def test_idle_wakes_for_new_mail_and_for_mail_that_came_meanwhile(rig):
    async def story(receiver):
        assert await subjects(receiver) == []
        await receiver.wait(0.05)
        waiting = asyncio.create_task(receiver.wait(600))
        await asyncio.sleep(0.2)
        assert not waiting.done()
        await asyncio.to_thread(rig.post, note("pushed"))
        await waiting
        async for _ in receiver.fetch():
            rig.post(note("meanwhile"))
        await receiver.wait(600)
        assert await subjects(receiver) == ["meanwhile"]

    run(rig.server("imap"), story)


def test_a_person_may_read_and_delete_mail_in_the_box(dovecot):
    async def story(receiver):
        await subjects(receiver)
        for subject in ("deleted", "read", "unread"):
            dovecot.post(note(subject))
        with dovecot.person() as imap:
            imap.store("1:2", "+FLAGS", r"(\Seen)")
            imap.store("1", "+FLAGS", r"(\Deleted)")
            imap.expunge()
        assert await subjects(receiver) == ["read", "unread"]

    run(dovecot.server("imap", "tls"), story)
    with dovecot.person() as imap:
        assert imap.search(None, "UNSEEN")[1] == [b"2"]


def test_junk_is_read_too_in_order_of_arrival(dovecot):
    async def story(receiver):
        await subjects(receiver)
        with dovecot.person() as imap:
            for age, folder in ((30, "INBOX"), (20, dovecot.junk), (10, "INBOX")):
                imap.append(folder, None, time.time() - age, note(str(age)).as_bytes())
        assert await subjects(receiver) == ["30", "20", "10"]
        assert await subjects(receiver) == []
        assert "Unwanted Mail" in await receiver.check()

    run(dovecot.server("imap"), story)


def test_old_mail_is_not_read_and_its_mass_deletion_does_no_harm(dovecot):
    dovecot.add_old_mail(3000)

    async def story(receiver):
        assert await subjects(receiver) == []
        with dovecot.person() as imap:
            imap.store("1:*", "+FLAGS.SILENT", r"(\Deleted)")
            imap.close()
        dovecot.post(note("new"))
        assert await subjects(receiver) == ["new"]

    run(dovecot.server("imap"), story)


def test_a_backlog_is_read_whole(dovecot):
    dovecot.add_old_mail(1600, arrived=int(time.time()) - 3600)
    assert len(run(dovecot.server("imap"), subjects)) == 1600


def test_a_new_uidvalidity_loses_nothing(dovecot):
    server, cursors = dovecot.server("imap"), {}
    for subject in ("a", "b", "c"):
        dovecot.post(note(subject))
    run(server, subjects, cursors)
    with dovecot.person() as imap:
        imap.store("1:2", "+FLAGS", r"(\Deleted)")
        imap.expunge()
    dovecot.post(note("d"))
    dovecot.renumber()
    assert sorted(run(server, subjects, cursors)) == ["c", "d"]


def test_a_long_outage_that_ends_on_another_server_loses_nothing(dovecot, monkeypatch):
    class LongAgo(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) - timedelta(days=60)

    cursors = {}
    with monkeypatch.context() as patch, pytest.raises(MailError):
        patch.setattr("pbem.mail.imap_cursor.datetime", LongAgo)
        run(dovecot.server("imap", user="old", port=free_port()), subjects, cursors)
    with dovecot.person() as imap:
        for days in (90, 50):
            imap.append("INBOX", None, time.time() - days * 86400, note(str(days)).as_bytes())
    assert run(dovecot.server("imap"), subjects, cursors) == ["50"]


@pytest.mark.parametrize("failure", ["disconnect-immediately", "no-after"])
def test_a_mail_that_the_server_withholds_stops_no_other(dovecot, failure, monkeypatch, caplog):
    (dovecot.home / "more.conf").write_text(f"imap_fetch_failure = {failure}\n")
    dovecot.stop_imap()
    dovecot.start_imap()
    server, cursors, read = dovecot.server("imap"), {}, []

    async def until_the_error(receiver):
        async for mail in receiver.fetch():
            read.append(read_mail(mail.raw, mail.arrived).subject)

    for subject in ("before", "damaged", "after"):
        dovecot.post(note(subject))
    path = dovecot.lock_away("Subject: damaged")
    for _ in range(2):  # the error holds back deadlines
        with pytest.raises(MailError, match="will not hand over mail 2 of INBOX"):
            run(server, until_the_error, cursors)
        assert read == ["before", "after"]
    monkeypatch.setattr("pbem.mail.imap.PATIENCE_SECONDS", 0)
    dovecot.post(note("later"))
    assert run(server, subjects, cursors) == ["later"]
    assert "mail 2 of INBOX" in caplog.text
    path.chmod(0o600)
    assert run(server, subjects, cursors) == ["damaged"]
    assert run(server, subjects, cursors) == []


def test_a_junk_folder_that_cannot_be_opened_does_not_stop_the_inbox(dovecot, caplog):
    server, cursors = dovecot.server("imap"), {}
    dovecot.post(note("new"))
    with dovecot.person() as imap:
        imap.append(dovecot.junk, None, None, note("junked").as_bytes())
    folder = dovecot.maildir() / ".Unwanted Mail"
    folder.chmod(0)
    assert run(server, subjects, cursors) == ["new"]
    assert "Unwanted Mail is left unread" in caplog.text
    folder.chmod(0o700)
    assert run(server, subjects, cursors) == ["junked"]


def test_a_restart_is_noticed_at_once_and_survived(dovecot):
    async def story(receiver):
        await subjects(receiver)
        waiting = asyncio.create_task(receiver.wait(600))
        await asyncio.sleep(0.1)
        dovecot.stop_imap()
        with pytest.raises(MailError):
            await waiting
        dovecot.start_imap()
        dovecot.post(note("after"))
        assert await subjects(receiver) == ["after"]

    run(dovecot.server("imap", "tls"), story)


def test_a_silent_server_times_out(dovecot):
    async def story(receiver):
        await subjects(receiver)
        dovecot.signal_imap(signal.SIGSTOP)
        vars(server)["timeout"] = 0.2  # only now, or a busy machine would seem silent too
        for call in (receiver.wait(0.1), subjects(receiver)):
            with pytest.raises(MailError, match="did not answer"):
                await call
        vars(server)["timeout"] = 30
        dovecot.signal_imap(signal.SIGCONT)
        dovecot.post(note("after"))
        assert await subjects(receiver) == ["after"]

    server = dovecot.server("imap", "tls")
    run(server, story)


def test_only_the_headers_of_an_oversized_mail_are_fetched(dovecot):
    dovecot.post(note("small"))
    dovecot.deliver(
        JUDGE, b"From: a@rig.test\r\n\r\n" + (b"x" * 98 + b"\r\n") * (MAX_MAIL_BYTES // 100)
    )
    dovecot.deliver(JUDGE, b"From: a@rig.test\r\n\r\n" + (b"(" * 98 + b"\r\n") * 20_000)

    async def story(receiver):
        return [mail async for mail in receiver.fetch()]

    _, huge, large = run(dovecot.server("imap", "tls"), story)
    assert len(huge.raw) < 1000
    assert "10 MB" in read_mail(huge.raw, huge.arrived, huge.size).problem
    assert large.raw.count(b"(" * 98) == 20_000


def test_each_fault_in_the_settings_is_named(dovecot):
    faults = [
        (dovecot.server("imap", "tls", ca_file=None), "certificate that cannot be trusted"),
        (dovecot.server("imap", "starttls", ca_file=None), "certificate that cannot be trusted"),
        (dovecot.server("imap", "tls", host="localhost"), "certificate that cannot be trusted"),
        (dovecot.server("imap", "tls", port=dovecot.imap_ports["starttls"]), "does not speak TLS"),
        (dovecot.server("imap", port=free_port()), "refused the connection"),
        (dovecot.server("imap", port=dovecot.smtp_ports["none"]), "greeting is not IMAP"),
        (dovecot.server("imap", password="wrong"), "refused to sign in"),
    ]
    for server, words in faults:
        with pytest.raises(MailError, match=re.escape(words)) as caught:
            run(server, ImapReceiver.check)
        assert PASSWORD not in str(caught.value) + repr(server)


def test_only_loopback_may_go_without_tls():
    with pytest.raises(ValueError, match="loopback"):
        Server("mail.example.org", 143, "none", JUDGE)

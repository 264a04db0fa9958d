import pytest

from pbem.mail import Bounce, Kind
from tests.mail.test_reading import read

OURS = "To: anna@example.org\nMessage-ID: <report-1@example.org>\nSubject: ford\n\npz1: move D4\n"


def report(action, status):
    return (
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n'
        "From: Mail System <mail@example.net>\nMessage-ID: <bounce@example.net>\n\n--b\n\nSorry.\n"
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.net\n\n"
        f"Final-Recipient: rfc822; Anna@example.org\nAction: {action}\nStatus: {status}\n\n"
        f"--b\nContent-Type: message/rfc822\n\n{OURS}--b--\n"
    )


def prose(words):
    return f"From: MAILER-DAEMON@example.net\n\n{words}\n\n--- Below is a copy.\n\n{OURS}"


@pytest.mark.parametrize(
    ("raw", "permanent", "status"),
    [
        (report("failed", "5.1.1"), True, "5.1.1"),
        (report("failed", "4.4.7"), True, "4.4.7"),
        (report("delayed", "4.4.1"), False, "4.4.1"),
        (report("delivered", "2.0.0"), False, "2.0.0"),
        (prose("<anna@example.org>:\nNo mailbox here by that name. (#5.1.1)"), True, "5.1.1"),
        (prose("Your message has not yet been delivered."), False, None),
    ],
)
def test_a_bounce_names_the_mail_that_failed_and_gives_no_text(raw, permanent, status):
    incoming = read(raw.encode())
    assert incoming.bounce == Bounce(permanent, "<report-1@example.org>", status)
    assert (incoming.kind, incoming.lines, incoming.attachments) == (Kind.BOUNCE, (), ())


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Auto-Submitted: auto-replied; owner=anna", Kind.AWAY),
        ("X-Autoreply: yes", Kind.AWAY),
        ("Subject: Automatic reply: ford", Kind.AWAY),
        ("Subject: =?utf-8?q?R=C3=A9ponse_automatique?= : ford", Kind.AWAY),
        ("Subject: AUTO: Anna is out of the office", Kind.AWAY),
        ("List-Id: <club.example.org>", Kind.LIST),
        ("Auto-Submitted: auto-generated", Kind.AUTOMATIC),
        ("Precedence: bulk", Kind.AUTOMATIC),
        ("Return-Path: <>", Kind.AUTOMATIC),
        ("Content-Type: multipart/report; report-type=disposition-notification", Kind.AUTOMATIC),
        ("Subject: Undeliverable: ford", Kind.BOUNCE),
        ("Auto-Submitted: no", Kind.PERSONAL),
        ("Subject: Re: Automatic reply: ford", Kind.PERSONAL),
        ("X-Auto-Response-Suppress: All", Kind.PERSONAL),
    ],
)
def test_kinds(header, kind):
    assert read(f"From: anna@example.org\n{header}\n\nready".encode()).kind is kind


@pytest.mark.parametrize(
    ("results", "failed"),
    [
        ([], False),
        (["mx.example.org; spf=fail; dmarc=pass"], False),
        (["mx.example.org;\n spf=pass;\n DMARC=fail (p=REJECT) header.from=example.org"], True),
        (["spf=fail (sender IP is 192.0.2.1); dmarc=fail action=none"], True),
        (["mx.microsoft.com 1; dkim=none header.d=none;dmarc=fail action=oreject"], True),
        (["dkim=none (not signed) header.d=none;dmarc=bestguesspass action=none;"], False),
        (["mx.example.org; x-csa=none", "mx.example.org; dkim=none; dmarc=fail (p=none)"], True),
        (["mx.example.org; dmarc=fail", "mx.example.org; dmarc=pass"], True),
        (["mx.example.org; spf=pass", "mx.example.org; dmarc=fail"], True),
        (["mx.example.org; dmarc=pass", "forwarder.example.net; dmarc=fail"], False),
        (["mx.example.org; arc=pass (i=1; dmarc=fail); dmarc=pass"], False),
    ],
)
def test_only_the_receiving_server_is_believed_on_dmarc(results, failed):
    head = "".join(f"Authentication-Results: {result}\n" for result in results)
    assert read(f"{head}From: anna@example.org\n\nready".encode()).dmarc_failed is failed

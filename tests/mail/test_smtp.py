import asyncio

import pytest

from pbem.mail.smtp import SmtpSender
from pbem.mail.transport import MailError, Refused
from tests.rig import GERMAN, JUDGE, Pymap
from tests.rig.smtp import DROP

MAIL = b"Subject: hello\r\n\r\n.a line that starts with a dot\r\n"


@pytest.fixture(scope="module")
def servers():
    with Pymap() as system:
        yield system


@pytest.fixture
def system(servers):
    servers.delivered.clear()
    servers.smtp.logins = 0
    return servers


def send(server, *recipients):
    """For each recipient, None or the error."""

    async def main():
        sender, results = SmtpSender(server, JUDGE), []
        for recipient in recipients:
            results += await asyncio.gather(sender.send(recipient, MAIL), return_exceptions=True)
        await sender.close()
        return results

    return asyncio.run(main())


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_one_connection_carries_many_mails(system, security):
    assert send(system.server("smtp", security), GERMAN, GERMAN) == [None, None]
    assert system.delivered[GERMAN] == [MAIL, MAIL]
    assert system.smtp.logins == 1


@pytest.mark.parametrize(
    ("fault", "permanent"),
    [
        ("451 4.3.0 Try later", False),
        ("554 5.6.0 Never", True),
        ("550 5.4.5 Daily user sending limit exceeded", False),
        ("554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", False),
        ("554 5.2.252 SendAsDenied; not allowed to send as another", False),
        ("454 4.7.1 Relay access denied", False),
        ("421 4.7.0 Closing", False),
        (DROP, False),
    ],
)
def test_a_refusal_says_whether_to_try_again_and_spoils_no_other_mail(system, fault, permanent):
    system.smtp.faults.append(fault)
    error, after = send(system.server("smtp"), GERMAN, GERMAN)
    assert isinstance(error, Refused) and error.permanent is permanent
    assert after is None


def test_an_unknown_recipient_is_refused_for_good(system):
    [error] = send(system.server("smtp"), "nobody@rig.test")
    assert error.permanent and "No such user" in str(error)


def test_a_wrong_password_is_no_fault_of_the_mail(system):
    [error] = send(system.server("smtp", password="wrong"), GERMAN)
    assert type(error) is MailError and "refused to sign in" in str(error)


def test_a_check_finds_a_server_that_wants_a_password_only_once_it_has_a_recipient(system):
    with pytest.raises(MailError, match=r"wants a sign-in.*password_env"):
        asyncio.run(SmtpSender(system.server("smtp", password=None), JUDGE).check())


def test_no_password_travels_without_verified_tls(system):
    faults = [
        (system.server("smtp", "starttls", port=system.smtp_ports["none"]), "STARTTLS"),
        (system.server("smtp", "starttls", ca_file=None), "certificate"),
        (system.server("smtp", "tls", ca_file=None), "certificate"),
        (system.server("smtp", "tls", port=system.smtp_ports["none"]), "does not speak TLS"),
        (system.server("smtp", port=system.imap_ports["starttls"]), "does not speak SMTP"),
    ]
    for server, words in faults:
        [error] = send(server, GERMAN)
        assert type(error) is MailError and words in str(error)
    assert system.smtp.logins == 0

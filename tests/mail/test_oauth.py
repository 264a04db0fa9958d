import asyncio
import stat
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests

from pbem.mail.imap import ImapReceiver
from pbem.mail.oauth import Account, Provider
from pbem.mail.smtp import SmtpSender
from pbem.mail.transport import MailError
from tests.rig import JUDGE


@pytest.fixture
def account(dovecot, tmp_path):
    url = dovecot.oauth.url
    provider = Provider(f"{url}/authorize", f"{url}/token", "mail")
    return Account(provider, "client", None, tmp_path / "oauth.json")


def sign_in(account, **changes):
    request = account.begin(JUDGE, 1)
    back = requests.get(request.url, allow_redirects=False, timeout=10).headers["Location"]
    account.finish(request, dict(parse_qsl(urlsplit(back).query)) | changes)


def both_ends(dovecot, account):
    imap, smtp = (dovecot.server(name, password=None, tokens=account) for name in ("imap", "smtp"))
    return ImapReceiver(imap, {}), SmtpSender(smtp, JUDGE)


def test_an_expiring_token_is_refreshed_once_for_both_servers(dovecot, account):
    async def story():
        ends = both_ends(dovecot, account)
        await asyncio.gather(*(end.check() for end in ends))
        await ends[0].close()

    dovecot.oauth.lifetime = 1
    sign_in(account)
    dovecot.oauth.live_tokens.clear()
    dovecot.oauth.lifetime = 3600
    asyncio.run(story())
    assert dovecot.oauth.refreshes == 1
    assert stat.S_IMODE(account.token_file.stat().st_mode) == 0o600
    assert dovecot.oauth.refresh_token in account.token_file.read_text()


def test_a_token_that_the_servers_reject_is_replaced(dovecot, account):
    async def story():
        for end in both_ends(dovecot, account):
            dovecot.oauth.live_tokens.clear()
            with pytest.raises(MailError, match="refused to sign in"):
                await end.check()
            assert "127.0.0.1" in await end.check()
            await end.close()
        assert dovecot.oauth.refreshes == 2

    sign_in(account)
    asyncio.run(story())


def test_a_refresh_token_that_is_not_sent_again_is_kept(dovecot, account):
    dovecot.oauth.lifetime, dovecot.oauth.rotates = 1, False
    sign_in(account)
    assert len({asyncio.run(account.access_token()) for _ in range(2)}) == 2


def test_a_missing_forged_or_revoked_sign_in_says_what_to_do(dovecot, account):
    with pytest.raises(MailError, match="pbem login"):
        asyncio.run(account.access_token())
    with pytest.raises(MailError, match="not from this sign-in"):
        sign_in(account, state="another")
    sign_in(account)
    dovecot.oauth.refresh_token = None
    account.rejected()
    with pytest.raises(MailError, match=r"invalid_grant.*revoked.*pbem login"):
        asyncio.run(account.access_token())

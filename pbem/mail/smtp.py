"""Sending over one SMTP connection, kept open between mails."""

import contextlib
import re

import aiosmtplib
from aiosmtplib import SMTPException, SMTPResponseException, SMTPStatus

from pbem.mail.server import Server
from pbem.mail.transport import MailError, Refused

_UPLOAD_BYTES_PER_SECOND = 20_000
# Called permanent, but about our account, which time or the host mends: every mail would be lost.
_PASSING = re.compile(
    r"^53[045]|\b5\.(4\.5|1\.8)\b|QuotaExceeded|OutboundSpam|SendAsDenied|sending (limit|quota)"
    r"|\brelay|sender address|not authori[sz]ed to send from",
    re.I,
)


class SmtpSender:
    def __init__(self, server: Server, address: str) -> None:
        self._server, self._address = server, address
        self._client: aiosmtplib.SMTP | None = None

    async def send(self, recipient: str, data: bytes) -> None:
        client = await self._begin()
        try:
            await client.rcpt(recipient)
            await self._hand_over(client, data)
        except SMTPResponseException as error:
            self._drop()
            # Never a mere MailError, which would keep this mail at the head of the queue.
            permanent = error.code >= 500 and not _PASSING.search(f"{error.code} {error.message}")
            raise Refused(self._said(error), permanent) from error
        except (SMTPException, OSError) as error:
            # It may have gone. A repeat has the same Message-ID, and is better than a loss.
            self._drop()
            raise Refused(str(self._server.unreachable(error)), permanent=False) from error

    async def _hand_over(self, client: aiosmtplib.SMTP, data: bytes) -> None:
        """Lines end in CRLF already. `client.data` would spend 20 ms of a report making sure."""
        stuffed = data.removesuffix(b"\r\n").replace(b"\n.", b"\n..") + b"\r\n."
        timeout = self._server.timeout + len(data) / _UPLOAD_BYTES_PER_SECOND
        for words, wanted in ((b"DATA", SMTPStatus.start_input), (stuffed, SMTPStatus.completed)):
            reply = await client.execute_command(words, timeout=timeout)
            if reply.code != wanted:
                raise SMTPResponseException(reply.code, reply.message)

    async def _begin(self) -> aiosmtplib.SMTP:
        """Start a mail. The server may have closed the old connection since the last one."""
        if self._client:
            with contextlib.suppress(SMTPException, OSError):
                await self._client.mail(self._address)
                return self._client
            self._drop()
        try:
            client = await self._connect()
            await client.mail(self._address)
        except (SMTPException, OSError) as error:
            self._drop()
            if isinstance(error, SMTPResponseException):
                raise MailError(self._said(error)) from error
            raise self._server.unreachable(error) from error
        return client

    async def _connect(self) -> aiosmtplib.SMTP:
        server = self._server
        token = await server.tokens.access_token() if server.tokens else None
        self._client = client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",  # never None, which would go on in clear
            tls_context=None if server.security == "none" else server.tls,
            local_hostname=self._address.partition("@")[2],
            timeout=server.timeout,
        )
        await client.connect()
        if token:
            await self._xoauth2(client, token)
        elif server.password is not None:
            try:
                await client.login(server.user, server.password)
            except aiosmtplib.SMTPAuthenticationError as error:
                self._drop()
                raise server.login_refused(error.message) from error
        return client

    async def _xoauth2(self, client: aiosmtplib.SMTP, token: str) -> None:
        await client.ehlo()
        reply = await client.execute_command(
            b"AUTH", b"XOAUTH2", self._server.xoauth2(token).encode()
        )
        if reply.code == SMTPStatus.auth_continue:
            reply = await client.execute_command(b"")
        if reply.code != SMTPStatus.auth_successful:
            self._drop()
            raise self._server.login_refused(reply.message)

    def _said(self, error: SMTPResponseException) -> str:
        server, words = self._server, self._server.quote(error.message)
        if error.code == SMTPStatus.invalid_response:
            return f"{server} does not speak SMTP. Check host and port."
        if error.code == SMTPStatus.access_denied and not server.signs_in:
            return f"{server} wants a sign-in ({words}). Give it password_env or password_file."
        return f"{server} said: {error.code} {words}"

    def _drop(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    async def check(self) -> str:
        client = await self._begin()
        try:
            await client.rcpt(self._address)  # many servers ask for a sign-in only now
        except SMTPResponseException as error:
            raise MailError(self._said(error)) from error
        except (SMTPException, OSError) as error:
            raise self._server.unreachable(error) from error
        finally:
            await self.close()
        return f"{self._server} takes mail from {self._address}"

    async def close(self) -> None:
        if self._client:
            with contextlib.suppress(SMTPException, OSError):
                await self._client.quit(timeout=1)
        self._drop()

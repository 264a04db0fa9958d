"""Where a mail server is, how to trust it, and how to sign in."""

import base64
import ipaddress
import socket
import ssl
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol

from pbem.mail.headers import one_line
from pbem.mail.transport import MailError

Security = Literal["tls", "starttls", "none"]


class Tokens(Protocol):
    async def access_token(self) -> str: ...

    def rejected(self) -> None:
        """A server refused the last token, so get another even if it has not expired."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Security
    user: str
    password: str | None = field(default=None, repr=False)
    tokens: Tokens | None = None
    ca_file: Path | None = None
    timeout: float = 30

    def __post_init__(self) -> None:
        if self.security == "none" and not is_loopback(self.host):
            raise ValueError("only a loopback host may go without TLS")

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def signs_in(self) -> bool:
        return self.password is not None or self.tokens is not None

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.ca_file)

    def xoauth2(self, token: str) -> str:
        return base64.b64encode(f"user={self.user}\1auth=Bearer {token}\1\1".encode()).decode()

    def quote(self, words: str) -> str:
        """A server's words, fit for a log even if they echo the password."""
        return one_line(words.replace(self.password, "***") if self.password else words)[:300]

    def login_refused(self, words: str) -> MailError:
        if self.tokens:
            self.tokens.rejected()
        advice = (
            "If this lasts, run `pbem login` again."
            if self.tokens
            else "Check user and password. Many providers want an app password."
        )
        return MailError(f"{self} refused to sign in {self.user} ({self.quote(words)}). {advice}")

    def unreachable(self, error: BaseException) -> MailError:
        """Name the first cause of a failed connection, and what to mend."""
        while not isinstance(error, TimeoutError) and error.__cause__:
            error = error.__cause__
        match error:
            case ssl.SSLCertVerificationError():
                why = (
                    f"has a certificate that cannot be trusted ({error.verify_message}). "
                    "Check host, or name a private authority with ca_file."
                )
            case ssl.SSLError():
                why = "does not speak TLS on this port. Check port, or try security: starttls."
            case socket.gaierror():
                why = "has a host name that cannot be found. Check its spelling, and the network."
            case ConnectionRefusedError():
                why = "refused the connection. Check host and port."
            case TimeoutError():
                why = f"did not answer in {self.timeout:g} s. Check host, port and security."
            case _:
                why = f"failed: {self.quote(str(error)) or type(error).__name__}"
        return MailError(f"{self} {why}")

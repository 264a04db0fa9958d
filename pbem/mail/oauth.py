"""OAuth 2: signing in once through a browser, and fresh access tokens ever after."""

import asyncio
import contextlib
import json
import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pbem.mail.headers import one_line
from pbem.mail.transport import MailError

_EARLY_SECONDS = 120
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Provider:
    authorize_url: str
    token_url: str
    scope: str
    redirect_host: str = "127.0.0.1"
    extra: tuple[tuple[str, str], ...] = ()


_MICROSOFT = "https://login.microsoftonline.com/common/oauth2/v2.0"
PROVIDERS = {
    "gmail": Provider(
        "https://accounts.google.com/o/oauth2/v2/auth",
        "https://oauth2.googleapis.com/token",
        "https://mail.google.com/",
        extra=(("access_type", "offline"), ("prompt", "consent")),  # or no refresh token comes
    ),
    "microsoft": Provider(
        f"{_MICROSOFT}/authorize",
        f"{_MICROSOFT}/token",
        "https://outlook.office.com/IMAP.AccessAsUser.All "
        "https://outlook.office.com/SMTP.Send offline_access",
        redirect_host="localhost",
    ),
}


@dataclass(frozen=True, slots=True)
class Request:
    """A sign-in that has begun: the host opens `url`, and is sent on to `redirect_uri`."""

    url: str
    redirect_uri: str
    state: str
    verifier: str = field(repr=False)


@dataclass
class Account:
    """The tokens of one mailbox. The file is read on each use, so a new sign-in counts at once."""

    provider: Provider
    client_id: str
    client_secret: str | None = field(repr=False)
    token_file: Path
    _stale: bool = False
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def begin(self, user: str, port: int) -> Request:
        """Start the authorization code flow, with PKCE."""
        redirect_uri = f"http://{self.provider.redirect_host}:{port}"
        verifier = secrets.token_urlsafe(48)
        with self._client(redirect_uri) as client:
            url, state = client.create_authorization_url(
                self.provider.authorize_url,
                code_verifier=verifier,
                scope=self.provider.scope,
                login_hint=user,
                **dict(self.provider.extra),
            )
        return Request(url, redirect_uri, state, verifier)

    def finish(self, request: Request, answer: dict[str, str]) -> None:
        """Trade the query that the browser came back with for tokens."""
        if answer.get("state") != request.state:
            raise MailError("That address is not from this sign-in. Run `pbem login` again.")
        if "code" not in answer:
            raise MailError(
                f"The provider refused the sign-in: {one_line(answer.get('error', ''))}."
            )
        with self._client(request.redirect_uri) as client:
            token = client.fetch_token(
                self.provider.token_url,
                grant_type="authorization_code",
                code=answer["code"],
                code_verifier=request.verifier,
                scope=self.provider.scope,
            )
        if not token.get("refresh_token"):
            raise MailError("The provider gave no refresh token. Allow offline access.")
        self._save(token)

    async def access_token(self) -> str:
        async with self._lock:  # IMAP and SMTP must not both spend one refresh token
            token = self._load()
            if self._stale or token.get("expires_at", 0) < time.time() + _EARLY_SECONDS:
                token = await asyncio.to_thread(self._refresh, token["refresh_token"])
                self._stale = False
            return str(token["access_token"])

    def rejected(self) -> None:
        self._stale = True

    def _refresh(self, refresh_token: str) -> dict[str, Any]:
        with self._client() as client:
            # Without the scope, Microsoft may refuse, or give a token for another service.
            token = dict(
                client.refresh_token(
                    self.provider.token_url, refresh_token=refresh_token, scope=self.provider.scope
                )
            )
        self._save(token)
        return token

    @contextlib.contextmanager
    def _client(self, redirect_uri: str | None = None) -> Iterator[Any]:
        # Imported here, since a host with an app password never needs these 20 MB.
        from authlib.common.errors import AuthlibBaseError
        from authlib.integrations.requests_client import OAuth2Session

        try:
            with OAuth2Session(
                self.client_id,
                self.client_secret,
                token_endpoint_auth_method="client_secret_post" if self.client_secret else "none",
                redirect_uri=redirect_uri,
                code_challenge_method="S256",
                default_timeout=_TIMEOUT_SECONDS,
            ) as client:
                yield client
        except AuthlibBaseError as error:
            # Microsoft ends its words with a trace that differs each time.
            cause = one_line(f"{error.error}: {error.description}".partition("Trace ID")[0])[:300]
            raise MailError(
                f"The provider refused the sign-in ({cause}). "
                "Check the oauth settings, and run `pbem login`."
            ) from error
        except (OSError, ValueError) as error:
            cause = type(error).__name__
            raise MailError(f"{self.provider.token_url} gave no token ({cause}).") from error

    def _load(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.token_file.read_bytes()))
        except (OSError, ValueError) as error:
            raise MailError(
                f"No sign-in can be read from {self.token_file}. Run `pbem login`."
            ) from error

    def _save(self, token: dict[str, Any]) -> None:
        """Whole or not at all, and for this user's eyes only."""
        try:
            with tempfile.NamedTemporaryFile(
                "w", dir=self.token_file.parent, delete_on_close=False
            ) as file:
                json.dump(token, file)
                file.flush()
                os.fsync(file.fileno())
                Path(file.name).replace(self.token_file)
        except OSError as error:
            raise MailError(f"{self.token_file} cannot be written: {error.strerror}.") from error

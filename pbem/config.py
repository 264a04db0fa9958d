"""The host's configuration file. Secrets are only named here, and read when they are needed."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from pbem.files.forms import ANY_CASE, DIGITS, Form, read_form
from pbem.files.mistakes import MistakeError
from pbem.files.text import CURLY_QUOTES, plain, read_file
from pbem.mail.headers import is_address
from pbem.mail.server import Security, is_loopback
from pbem.model.wording import shown, suggestion

# Free Gmail stops an account at about 500 mails a day.
PROVIDER_DAILY_LIMIT = 450


def _address(text: str) -> str:
    address = plain(text).strip().lower()
    if not is_address(address):
        raise MistakeError(f"{shown(text)} is not a mail address.", "Write it as name@example.org.")
    return address


def _addresses(value: Any) -> Any:
    return re.split(r"[,;\s]+", value.strip(",; ")) if isinstance(value, str) else value


def _host(text: str) -> str:
    if not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[\da-f]*:[\da-f]*:[\da-f:.]*", text):
        fix = "Write it as imap.example.org, and give the port apart."
        raise MistakeError(f"{shown(text)} is not a host name.", fix)
    return text


def _variable(text: str) -> str:
    # Not quoted back, since it may be the password itself.
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", text) and text not in os.environ:
        fix = "Write a name in capitals, such as PBEM_PASSWORD, and put the secret in that."
        raise MistakeError("This must name an environment variable.", fix)
    return text


def _zone(text: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if text.lower() not in zones:
        fix = suggestion(text, sorted(zones.values()), "Write it as Europe/Berlin.")
        raise MistakeError(f"{shown(text)} is not a time zone.", fix)
    return zones[text.lower()]


def _url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.hostname or "")):
        raise MistakeError(f"{shown(text)} is not an https:// address.")
    return text


def _path(path: Path) -> Path:
    if str(path)[0] in CURLY_QUOTES:
        raise MistakeError(f"{shown(path)} is in curly quotes.", "Use straight ones.")
    # Not Path.expanduser, which raises for an unknown user.
    return Path(os.path.expanduser(path))  # noqa: PTH111


Address = Annotated[str, AfterValidator(_address)]
Variable = Annotated[str, AfterValidator(_variable)]
Url = Annotated[str, AfterValidator(_url)]
Location = Annotated[Path, AfterValidator(_path)]


class ServerForm(Form):
    host: Annotated[str, ANY_CASE, AfterValidator(_host)]
    port: Annotated[int, DIGITS, Field(ge=1, le=65535)] | None = None
    security: Annotated[Security, ANY_CASE] | None = None
    user: Annotated[str, Field(pattern=r"^[^\x00-\x1f]+$")] | None = None
    password_env: Variable | None = None
    password_file: Location | None = None
    ca_file: Location | None = None
    timeout: Annotated[float, DIGITS, Field(gt=0, le=3600)] = 30

    @model_validator(mode="before")
    @classmethod
    def _no_password(cls, data: Any) -> Any:
        if isinstance(data, dict) and "password" in data:
            fix = "Name an environment variable with password_env, or a file with password_file."
            raise MistakeError("A password does not belong in this file.", fix)
        return data

    @model_validator(mode="after")
    def _is_safe(self) -> Self:
        if self.security == "none" and not is_loopback(self.host):
            cause = f"'security: none' would send the password to {self.host} in the clear."
            raise MistakeError(cause, "Use tls or starttls.")
        if self.password_env and self.password_file:
            raise MistakeError("There is both a password_env and a password_file.", "Keep one.")
        return self

    @property
    def has_password(self) -> bool:
        return bool(self.password_env or self.password_file)


class OAuthForm(Form):
    provider: Annotated[Literal["gmail", "microsoft"], ANY_CASE]
    client_id: str
    client_secret_env: Variable | None = None
    authorize_url: Url | None = None
    token_url: Url | None = None


class Config(Form):
    address: Address
    name: str = "PBEM referee"
    data_dir: Location = Path("data")
    referees: Annotated[frozenset[Address], BeforeValidator(_addresses)] = frozenset()
    timezone: Annotated[str, AfterValidator(_zone)] = "UTC"
    maildir: Location | None = None
    imap: ServerForm | None = None
    smtp: ServerForm | None = None
    oauth: OAuthForm | None = None
    daily_limit: Annotated[int, DIGITS, Field(ge=1)] | None = None
    poll_seconds: Annotated[float, DIGITS, Field(ge=0.25, le=1500)] = 60

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if self.maildir and (self.imap or self.smtp):
            cause = "'maildir' replaces the servers, so no real mail would move."
            raise MistakeError(cause, "Delete either it, or 'imap' and 'smtp'.")
        if not (self.maildir or (self.imap and self.smtp)):
            missing = "'smtp'" if self.imap else "'imap'"
            raise MistakeError(f"{missing} is missing.", "Give 'imap' and 'smtp', or 'maildir'.")
        if self.imap and not (self.imap.has_password or self.oauth):
            fix = "Give it password_env or password_file, or add 'oauth'."
            raise MistakeError("'imap' has no way to sign in.", fix)
        return self

    @property
    def sending_limit(self) -> int | None:
        """Mails in 24 hours. Folders and a server on this machine have no provider to upset."""
        remote = self.smtp and not is_loopback(self.smtp.host)
        return self.daily_limit or (PROVIDER_DAILY_LIMIT if remote else None)


def load_config(path: Path) -> Config:
    return _rooted(read_form(Config, read_file(path), str(path)), path.parent.absolute())


def _rooted[F: Form](form: F, folder: Path) -> F:
    """Paths are relative to the file, wherever the command was started."""
    paths = {name: folder / value for name, value in form if isinstance(value, Path)}
    forms = {name: _rooted(value, folder) for name, value in form if isinstance(value, Form)}
    return form.model_copy(update=paths | forms)

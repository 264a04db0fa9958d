"""From the configuration and the secrets that it names, to a mail transport."""

import os
import ssl
from dataclasses import replace
from pathlib import Path

from pbem.config import Config, ServerForm
from pbem.mail.maildir import MaildirReceiver, MaildirSender
from pbem.mail.oauth import PROVIDERS, Account
from pbem.mail.server import Security, Server
from pbem.mail.transport import Cursors, Transport
from pbem.model.faults import refusal

# The first of each is the default.
IMAP_PORTS: dict[Security, int] = {"tls": 993, "starttls": 143, "none": 143}
SMTP_PORTS: dict[Security, int] = {"starttls": 587, "tls": 465, "none": 25}


def open_transport(config: Config, cursors: Cursors) -> Transport:
    """Nothing connects until it is used."""
    if config.maildir:
        return Transport(
            MaildirReceiver(config.maildir, config.address), MaildirSender(config.maildir)
        )
    from pbem.mail.imap import ImapReceiver
    from pbem.mail.smtp import SmtpSender

    assert config.imap and config.smtp
    account = oauth_account(config) if config.oauth else None
    return Transport(
        ImapReceiver(server(config.imap, IMAP_PORTS, config.address, account), cursors),
        SmtpSender(server(config.smtp, SMTP_PORTS, config.address, account), config.address),
    )


def server(
    form: ServerForm, ports: dict[Security, int], address: str, account: Account | None
) -> Server:
    default = next(iter(ports))
    by_port: dict[int | None, Security] = {ports["tls"]: "tls", ports["starttls"]: "starttls"}
    security = form.security or by_port.get(form.port, default)
    if form.ca_file:
        _check_authority(form.ca_file)
    return Server(
        host=form.host,
        port=form.port or ports[security],
        security=security,
        user=form.user or address,
        password=_password(form),
        tokens=None if form.has_password else account,
        ca_file=form.ca_file,
        timeout=form.timeout,
    )


def oauth_account(config: Config) -> Account:
    form = config.oauth
    if form is None:
        fix = "Add it as config.example.yaml shows. An app password needs no sign-in."
        raise refusal("The configuration has no 'oauth'.", fix)
    known = PROVIDERS[form.provider]
    provider = replace(
        known,
        authorize_url=form.authorize_url or known.authorize_url,
        token_url=form.token_url or known.token_url,
    )
    secret = _from_environment(form.client_secret_env) if form.client_secret_env else None
    return Account(provider, form.client_id, secret, config.data_dir / "oauth.json")


def _password(form: ServerForm) -> str | None:
    if form.password_file:
        text = form.password_file.read_text("utf-8-sig", "replace")
        return _secret(text, str(form.password_file), "Put the password in it, alone.")
    return _from_environment(form.password_env) if form.password_env else None


def _from_environment(name: str) -> str:
    fix = f"Set it, as in: export {name}='...'"
    return _secret(os.environ.get(name, ""), f"The environment variable {name}", fix)


def _secret(text: str, place: str, fix: str) -> str:
    secret = text.strip("\r\n")
    if not secret:
        raise refusal(f"{place} is empty or not set.", fix)
    if not secret.isprintable():
        raise refusal(f"{place} holds a line break or a hidden character.", fix)
    return secret


def _check_authority(path: Path) -> None:
    try:
        ssl.create_default_context(cafile=path)
    except OSError as error:
        cause = "This ca_file is missing, or holds no certificate in PEM form."
        raise refusal(cause, source=str(path)) from error

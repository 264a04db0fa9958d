import re
from pathlib import Path

import pytest

from pbem.config import load_config
from pbem.daemon.transports import IMAP_PORTS, SMTP_PORTS, open_transport, server
from pbem.model.faults import RefusedError

EXAMPLE = Path(__file__).parents[2] / "config.example.yaml"
GOOD = """\
address: judge@example.org
data_dir: data
referees: [ref@example.org]
imap: {host: imap.example.org, port: 993, security: tls, password_env: PBEM_PASSWORD}
smtp: {host: smtp.example.org, port: 587, security: starttls, password_env: PBEM_PASSWORD}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("PBEM_PASSWORD", "secret")

    def load(text, encoding="utf-8"):
        (tmp_path / "config.yaml").write_text(text, encoding)
        return load_config(tmp_path / "config.yaml")

    return load


def test_the_example_works_as_it_is_and_with_each_provider_in_its_comments(load, tmp_path):
    head, *providers = EXAMPLE.read_text().split("\n\n# ---")
    config = load(head)
    assert (config.maildir, config.data_dir) == (tmp_path / "mail", tmp_path / "data")
    assert config.sending_limit is None
    assert len(providers) == 3
    for provider in providers:
        lines = re.findall(r"^# (\w+: .*)", provider, re.M)
        assert load("\n".join([head.replace("\nmaildir", "\n#"), *lines])).sending_limit == 450


def test_a_file_saved_on_windows_and_typed_loosely(load):
    loose = GOOD.replace("[ref@example.org]", "Ref@Example.org").replace("data_dir", "Data Dir")
    assert load(loose.replace("tls", "TLS").replace("\n", "\r\n"), "utf-16") == load(GOOD)
    assert load(GOOD + "timezone: europe/berlin").timezone == "Europe/Berlin"


@pytest.mark.parametrize(
    ("given", "ports", "meant"),
    [
        ("", IMAP_PORTS, (993, "tls")),
        ("port: 143,", IMAP_PORTS, (143, "starttls")),
        ("", SMTP_PORTS, (587, "starttls")),
        ("port: 465,", SMTP_PORTS, (465, "tls")),
        ("port: 25,", SMTP_PORTS, (25, "starttls")),
        ("security: tls,", SMTP_PORTS, (465, "tls")),
    ],
)
def test_port_and_security_imply_each_other_but_never_no_tls(load, given, ports, meant):
    form = load(GOOD.replace("port: 993, security: tls,", given)).imap
    found = server(form, ports, "judge@example.org", None)
    assert (found.port, found.security) == meant


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("address:", "adress:", "line 1.*Did you mean 'address'"),
        ("judge@example.org", "judge", "line 1.*not a mail address"),
        ("ref@example.org", "ref", "line 3.*not a mail address"),
        ("993", "imaps", "line 4.*whole number"),
        ("993", "99999", "line 4.*limit"),
        ("imap.example.org", "imap.example.org:993", "line 4.*not a host name"),
        ("security: tls", "security: none", "line 4.*in the clear"),
        ("security: tls", "security: ssl", "line 4.*tls"),
        ("tls, password_env: PBEM_PASSWORD}\nsmtp", "tls}\nsmtp", "no way to sign in"),
        (
            "tls, password_env: PBEM_PASSWORD}\nsmtp",
            "tls, password: hunter2}\nsmtp",
            "password_env",
        ),
        ("PBEM_PASSWORD}\nsmtp", "hunter2}\nsmtp", "line 4.*environment variable"),
        ("data_dir: data", "maildir: mail", "no real mail"),
        ("data_dir: data", "timezone: Europe/Berln", "line 2.*Europe/Berlin"),
        (
            "data_dir: data",
            "oauth: {provider: gmail, client_id: x, token_url: http://example.org}",
            "https",
        ),
        ("smtp: ", "#", "'smtp' is missing"),
        (GOOD, "", "empty"),
    ],
)
def test_a_bad_configuration_gets_one_clear_line(load, old, new, words):
    with pytest.raises(RefusedError, match=words) as caught:
        load(GOOD.replace(old, new))
    assert "\n" not in str(caught.value) and "hunter2" not in str(caught.value)


def test_a_secret_is_wanted_only_by_those_who_use_it(load, monkeypatch):
    monkeypatch.delenv("PBEM_PASSWORD")
    config = load(GOOD)
    with pytest.raises(RefusedError, match="PBEM_PASSWORD is empty or not set"):
        open_transport(config, {})

"""What both IMAP servers share: certificates, SMTP, OAuth, and a record of every delivery."""

import imaplib
import os
import signal
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from email import policy
from functools import lru_cache
from pathlib import Path

import trustme
import yaml
from aiosmtpd.controller import Controller

from pbem.mail.server import Server
from tests.rig.letters import parse
from tests.rig.oauth import Provider
from tests.rig.smtp import Submission

HOST = "127.0.0.1"
USERS = JUDGE, REFEREE, GERMAN, RUSSIAN, STRANGER = tuple(
    f"{name}@rig.test" for name in ("judge", "referee", "german", "russian", "stranger")
)
PASSWORD = 'open "sesame" 42'


def until(condition, seconds=30, pause=0.01):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(pause)
    return value


def free_port():
    """A closed connection lingers on it, so that no test running beside ours is given it too."""
    with socket.create_server((HOST, 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


_parsed = lru_cache(maxsize=32)(parse)  # a test that waits looks at the same mails many times


class MailSystem:
    """A subclass gives `imap_ports` by kind of security, `prepare`, `launch` and `store`."""

    password = PASSWORD

    def __init__(self, users=USERS):
        self.users = set(users)
        self.delivered = defaultdict(list)  # raw mails, by address
        self.smtp = Submission(self)
        self.smtp_ports = {}
        self.process = None

    def __enter__(self):
        with ExitStack() as stack:
            # Short, since Dovecot's sockets live here and a socket's path is limited.
            self.home = Path(
                stack.enter_context(
                    tempfile.TemporaryDirectory(
                        prefix="rig", dir="/tmp", ignore_cleanup_errors=True
                    )
                )
            )
            self.ca_file, self.certificate = self.home / "ca.pem", self.home / "server.pem"
            authority = trustme.CA()
            authority.cert_pem.write_to_path(self.ca_file)
            authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(
                self.certificate
            )
            self.oauth = stack.enter_context(Provider(JUDGE))
            threading.Thread(target=self.oauth.serve_forever, args=[0.05]).start()
            stack.callback(self.oauth.shutdown)
            self._start_smtp(stack)
            self.prepare()
            stack.callback(self.stop_imap)
            self.start_imap()
            self._running = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def _start_smtp(self, stack):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self.certificate)
        kinds = {
            "starttls": {"tls_context": tls, "require_starttls": True},
            "tls": {"ssl_context": tls},
            "none": {},
        }
        for security, options in kinds.items():
            self.smtp_ports[security] = free_port()
            controller = Controller(
                self.smtp,
                hostname=HOST,
                port=self.smtp_ports[security],
                server_hostname="rig.test",
                authenticator=self.smtp.authenticate,
                auth_require_tls=False,
                **options,
            )
            controller.start()
            stack.callback(controller.stop)

    def start_imap(self):
        command, options = self.launch()
        log = self.home / "imap.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, start_new_session=True, **options
            )

        def greets():
            assert self.process.poll() is None, log.read_text()
            with (
                suppress(OSError),
                socket.create_connection((HOST, self.imap_ports["starttls"]), 5) as connection,
            ):
                return connection.recv(4) == b"* OK"

        until(greets)

    def signal_imap(self, number):
        """SIGSTOP makes the server and all its sessions fall silent, and SIGCONT revives them."""
        os.killpg(self.process.pid, number)

    def stop_imap(self):
        if self.process:
            with suppress(ProcessLookupError):
                self.signal_imap(signal.SIGKILL)
            self.process.wait()
            self.process = None

    @contextmanager
    def person(self, address=JUDGE):
        """Someone who opens a mailbox with an ordinary mail program."""
        with imaplib.IMAP4(HOST, self.imap_ports["starttls"], timeout=30) as imap:
            imap.starttls(ssl.create_default_context(cafile=self.ca_file))
            imap.login(address, PASSWORD)
            imap.select()
            yield imap

    def deliver(self, address, raw):
        self.store(address, raw)
        self.delivered[address].append(raw)

    def post(self, mail):
        """Deliver a player's mail, as his own provider would."""
        self.deliver(mail["To"], mail.as_bytes(policy=policy.SMTP))

    def mails(self, address):
        return [_parsed(raw) for raw in self.delivered[address]]

    def wait_for(self, address, count=1, seconds=30):
        """All mail to this address, once there is at least this much."""
        until(lambda: len(self.delivered[address]) >= count, seconds)
        return self.mails(address)

    def server(self, protocol, security="starttls", **changes):
        """Settings of "imap" or "smtp", for `pbem.mail`."""
        port = (self.imap_ports if protocol == "imap" else self.smtp_ports)[security]
        settings = {
            "host": HOST,
            "port": port,
            "user": JUDGE,
            "password": PASSWORD,
            "ca_file": self.ca_file,
        }
        return Server(security=security, **settings | changes)

    def write_config(self, folder, **changes):
        """Write a configuration for these servers, and return its path."""
        (folder / "password").write_text(PASSWORD)
        common = {
            "host": HOST,
            "user": JUDGE,
            "password_file": "password",
            "ca_file": str(self.ca_file),
        }
        security, port = next(iter(self.imap_ports.items()))
        settings = {
            "address": JUDGE,
            "data_dir": "data",
            "referees": [REFEREE],
            "imap": common | {"port": port, "security": security},
            "smtp": common | {"port": self.smtp_ports["starttls"], "security": "starttls"},
        }
        path = folder / "config.yaml"
        path.write_text(yaml.safe_dump(settings | changes, sort_keys=False))
        return path

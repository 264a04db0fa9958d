"""pymap, an IMAP server in Python that runs wherever the tests do. Only the judge has a mailbox."""

import sys
from pathlib import Path

from tests.rig.system import HOST, JUDGE, PASSWORD, MailSystem, free_port


class Pymap(MailSystem):
    def prepare(self):
        self.imap_ports = {"starttls": free_port()}

    def launch(self):
        program = Path(sys.executable).with_name("pymap")
        listen = ["--host", HOST, "--port", str(self.imap_ports["starttls"])]
        tls = ["--cert", self.certificate, "--key", self.certificate]
        return [
            program,
            *listen,
            *tls,
            "dict",
            "--demo-user",
            JUDGE,
            "--demo-password",
            PASSWORD,
        ], {}

    def store(self, address, raw):
        if address == JUDGE:
            with self.person() as imap:
                imap.append("INBOX", None, None, raw)

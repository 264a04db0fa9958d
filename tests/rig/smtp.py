"""A submission server that never relays, and fails when told to."""

import asyncio
import base64
import logging
from collections import deque

from aiosmtpd.smtp import AuthResult

# It warns of every sign-in, and prints a traceback for every client that hangs up.
logging.getLogger("mail.log").setLevel(logging.CRITICAL)

DROP = "drop the connection after taking the mail"


class Submission:
    """The aiosmtpd handler. Each entry of `faults` spoils one mail: a reply to DATA, or DROP."""

    def __init__(self, rig):
        self.rig = rig
        self.faults = deque()
        self.logins = 0

    def authenticate(self, server, session, envelope, mechanism, proof):
        self.logins += 1
        known = proof.login.decode() in self.rig.users
        return AuthResult(
            success=known and proof.password.decode() == self.rig.password, handled=False
        )

    async def auth_XOAUTH2(self, server, arguments):
        token = base64.b64decode(arguments[1]).decode().partition("Bearer ")[2].rstrip("\1")
        good = token in self.rig.oauth.live_tokens
        if not good:
            await server.challenge_auth('{"status": "401"}')
        return AuthResult(success=good, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Sign in first"
        if address not in self.rig.users:
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        fault = self.faults.popleft() if self.faults else None
        if fault not in (None, DROP):
            return fault
        try:
            for address in envelope.rcpt_tos:
                await asyncio.to_thread(self.rig.deliver, address, envelope.original_content)
        except OSError:
            return "451 4.3.0 The mail store is down"
        if fault == DROP:
            server.transport.abort()
        return "250 OK"

"""The secrets that mail carries, and the subject line that holds one."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
_LENGTH = 16  # 80 bits, and every guess costs a mail


@dataclass(frozen=True, slots=True)
class Secret:
    prefix: str

    def new(self) -> str:
        return self.prefix + "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))

    @property
    def pattern(self) -> str:
        return f"{self.prefix}[{_LETTERS}]{{{_LENGTH}}}"

    def find(self, text: str) -> list[str]:
        """Each once, in order."""
        return list(dict.fromkeys(re.findall(self.pattern, text.lower())))


KEY = Secret("pbem-")
TOKEN = Secret("mail-")
"""In a Message-ID. It stands for the key that the mail left with."""
CODE = Secret("code-")
"""Of a confirmation."""

KEY_LINE = re.compile(rf"^[ \t#]*(?:(?:my )?key(?: is)?:? *)?{KEY.pattern}\.? *$", re.I | re.M)
"""As a fresh mail gives it."""

BLANK_KEY = KEY.prefix + "0" * _LENGTH
"""What a document holds where the key will be stamped as it leaves."""


def without_secrets(text: str, keys: Iterable[str] = ()) -> str:
    """`keys` are found even without their prefix."""
    bare = [key.removeprefix(KEY.prefix) for key in keys]
    patterns = [KEY.pattern, TOKEN.pattern, CODE.pattern, *bare]
    return re.sub("|".join(patterns), "[key removed]", text, flags=re.IGNORECASE)


def subject(game: str, seat: str, headline: str, key: str) -> str:
    return f"[{game} {seat}] {headline} ({key})"

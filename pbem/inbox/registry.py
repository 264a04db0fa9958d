"""What a command is."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto


class Role(Flag):
    PLAYER = auto()
    REFEREE = auto()
    EITHER = PLAYER | REFEREE


class Trait(Flag):
    NONE = 0
    CONFIRMED = auto()
    """It acts only once a confirmation is answered, since a forwarded report holds the key."""
    TRUE_VIEW = auto()
    """It shows or probes the truth, so a referee who also plays may not use it."""
    EDIT = auto()
    """It applies together with the mail's other edits."""
    WITH_ORDERS = auto()
    """It stands or falls with the mail's orders."""
    RELAYS = auto()
    """It ends in free text."""
    MAILS = auto()
    """It causes mail beyond its answer, so it has a daily cap."""


type Action = Callable[..., None]
"""Takes a `Session`, then each group of the command's pattern."""

TURN = r"(?:turn )?(\d{1,4})"
WORD = r"(\S+)"


@dataclass(frozen=True, slots=True)
class Command:
    usage: str
    role: Role
    pattern: re.Pattern[str]
    """Of what follows its name, from the space on."""
    example: str
    job: str
    traits: Trait
    run: Action

    @property
    def name(self) -> str:
        return self.usage.split()[0]


_COMMANDS: list[Command] = []


def command(
    usage: str, role: Role, pattern: str = "", example: str = "", traits: Trait = Trait.NONE
) -> Callable[[Action], Action]:
    """Register a function as a command. Its docstring is what `help` says of it."""

    def register(run: Action) -> Action:
        job = " ".join((run.__doc__ or "").split())
        compiled = re.compile(pattern, re.IGNORECASE)
        _COMMANDS.append(Command(usage, role, compiled, example or usage, job, traits, run))
        return run

    return register


def commands_of(role: Role) -> dict[str, Command]:
    """By name, in alphabetical order."""
    mine = {command.name: command for command in _COMMANDS if role in command.role}
    return dict(sorted(mine.items()))

"""Every command. Each is one entry of the registry, which gives the parser and the help."""

from pbem.inbox.commands import edits, everyone, player, referee, timing  # noqa: F401
from pbem.inbox.commands.registry import Command, Role, commands_of

__all__ = ["Command", "Role", "commands_of"]

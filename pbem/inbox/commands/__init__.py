"""Every command. Each is one entry of the registry, which gives the parser and the help."""

from pbem.inbox.commands import edits, everyone, player, referee, timing
from pbem.inbox.registry import commands_of

__all__ = ["commands_of", "edits", "everyone", "player", "referee", "timing"]

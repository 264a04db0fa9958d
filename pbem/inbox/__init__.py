"""What a mail means: who sent it, what he typed, and which commands that makes."""

from pbem.inbox.desk import Desk
from pbem.inbox.session import Policy

__all__ = ["Desk", "Policy"]

from tests.club import club, empty_club  # noqa: F401
from tests.rig.fixtures import dovecot, pymap, rig  # noqa: F401

from tests.rig.fixtures import dovecot, pymap, rig  # noqa: F401

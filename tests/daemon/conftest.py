import pytest

from tests.daemon.club import Club
from tests.rig.fixtures import dovecot, pymap, rig  # noqa: F401


@pytest.fixture
def club(dovecot, tmp_path):  # noqa: F811
    """A game over Dovecot whose opening reports have gone out."""
    club = Club(dovecot, tmp_path)
    club.start_game()
    club.serve_once()
    return club

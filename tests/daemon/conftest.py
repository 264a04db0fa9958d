import shutil

import pytest

from tests.daemon.club import Club


@pytest.fixture(scope="session")
def opening():
    """Where the first test to need it leaves the store and the mail, for the others to copy."""
    return {}


@pytest.fixture
def club(dovecot, tmp_path, tmp_path_factory, opening):
    """A game over Dovecot whose opening reports have gone out."""
    club = Club(dovecot, tmp_path)
    if opening:
        shutil.copytree(opening["store"], tmp_path / "data")
        dovecot.delivered.update({to: list(raws) for to, raws in opening["mail"].items()})
    else:
        club.start_game()
        club.serve_once()
        opening["store"] = shutil.copytree(tmp_path / "data", tmp_path_factory.mktemp("open") / "d")
        opening["mail"] = {to: list(raws) for to, raws in dovecot.delivered.items()}
    return club

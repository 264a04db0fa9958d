"""The rig as pytest fixtures."""

import os

import pytest

from tests.rig import Dovecot, Pymap
from tests.rig.dovecot import PROGRAM


@pytest.fixture
def dovecot():
    if PROGRAM is None:
        stop = pytest.fail if os.environ.get("PBEM_REQUIRE_TOOLS") == "1" else pytest.skip
        stop("Dovecot is not installed: apt-get install dovecot-imapd dovecot-lmtpd")
    with Dovecot() as system:
        yield system


@pytest.fixture
def pymap():
    with Pymap() as system:
        yield system


@pytest.fixture(params=["pymap", "dovecot"])
def rig(request):
    return request.getfixturevalue(request.param)

import sys

import pytest

from pbem.board.lines import traces
from pbem.daemon.memory import Ceiling


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_caches_are_emptied_past_the_ceiling_but_not_over_and_over():
    def kept_under(ceiling):
        traces(1)
        ceiling.make_room()
        return traces.cache_info().currsize > 0

    low = Ceiling(1)
    assert [kept_under(ceiling) for ceiling in (Ceiling(10**12), low, low)] == [True, False, True]

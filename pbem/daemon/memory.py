"""Keeping a process that runs for months small.

Each cache is bounded, but with many maps in play they all fill, and their sum is too much.
"""

import ctypes
import gc
import mmap
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CEILING_BYTES = 127_000_000
"""Between two drawings. One drawing takes up to 20 MB more."""
_HEADROOM_BYTES = 12_000_000
_PAGES = Path("/proc/self/statm")
_M_ARENA_MAX = -8
_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")


def be_frugal() -> None:
    """For the whole process, before it starts any thread."""
    # Other commands put off collecting garbage, which this one cannot afford.
    gc.freeze()
    gc.set_threshold(2000)
    if _IS_GLIBC:  # or each thread keeps a heap of its own, with the holes that pictures leave
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def tidy() -> None:
    gc.collect()  # drawing leaves cycles of a few large objects, which counts do not notice
    if _IS_GLIBC:
        _LIBC.malloc_trim(0)


class Ceiling:
    def __init__(self, most: int = CEILING_BYTES) -> None:
        self._most = self._allowed = most

    def make_room(self) -> None:
        """Past the ceiling, empty the caches. The games in play then fill them again."""
        if _resident() > self._allowed:
            tidy()
        if _resident() <= self._allowed:
            return
        for cache in _caches():
            cache.cache_clear()
        tidy()
        # If that was not enough, doing it before each drawing would only make them all slow.
        self._allowed = max(self._most, _resident() + _HEADROOM_BYTES)


def _resident() -> int:
    """0 where the system does not tell."""
    return int(_PAGES.read_text().split()[1]) * mmap.PAGESIZE if _PAGES.exists() else 0


def _caches() -> Iterator[Any]:
    """Those with a bound. The others hold fonts, tiles and tables, which every game needs."""
    for name, module in list(sys.modules.items()):
        if name.startswith("pbem."):
            for thing in list(vars(module).values()):
                if hasattr(thing, "cache_info") and thing.cache_info().maxsize:
                    yield thing

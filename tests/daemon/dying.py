"""`python -m tests.daemon.dying CONFIG DOTTED.NAME`: serve, and be killed as that call returns."""

import os
import signal
import sys
from pathlib import Path
from pkgutil import resolve_name

from pbem.config import load_config
from pbem.daemon import serve

config, target = sys.argv[1:]
holder, _, name = target.rpartition(".")
function = getattr(resolve_name(holder), name)


def fatal(*arguments, **options):
    function(*arguments, **options)
    os.kill(os.getpid(), signal.SIGKILL)


setattr(resolve_name(holder), name, fatal)
serve(load_config(Path(config)), once=True)

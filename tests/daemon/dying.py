"""`python -m tests.daemon.dying CONFIG NAME...`: serve once for each dotted name, and be killed as
that call returns. It prints each one's exit status. Forking saves starting Python each time.
"""

import os
import signal
import sys
from pathlib import Path
from pkgutil import resolve_name

from pbem.config import load_config
from pbem.daemon import serve


def serve_until(config, holder, name):
    function = getattr(holder, name)

    def fatal(*arguments, **options):
        function(*arguments, **options)
        os.kill(os.getpid(), signal.SIGKILL)

    setattr(holder, name, fatal)
    serve(config, once=True)


config = load_config(Path(sys.argv[1]))
for target in sys.argv[2:]:
    path, _, name = target.rpartition(".")
    holder = resolve_name(path)
    if not (child := os.fork()):
        serve_until(config, holder, name)
        sys.exit()
    print(target, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)

"""Real mail servers on loopback, for tests and benchmarks.

with Dovecot() as rig:  # or Pymap()
    config = rig.write_config(folder)  # for `pbem serve --config`
    rig.post(reply(rig.wait_for(GERMAN)[0], "pz1: move D4"))
"""

from tests.rig.dovecot import Dovecot
from tests.rig.letters import letter, reply, text_of
from tests.rig.pymap import Pymap
from tests.rig.system import GERMAN, JUDGE, PASSWORD, REFEREE, RUSSIAN, STRANGER, until

__all__ = [
    "GERMAN",
    "JUDGE",
    "PASSWORD",
    "REFEREE",
    "RUSSIAN",
    "STRANGER",
    "Dovecot",
    "Pymap",
    "letter",
    "reply",
    "text_of",
    "until",
]

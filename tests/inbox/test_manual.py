"""The pages on commands say what the registry does. `PBEM_WRITE_DOCS=1` rewrites the reference."""

import os
import re
from pathlib import Path

from pbem.inbox.commands.manual import reference_page
from pbem.inbox.parsing import read_script
from pbem.inbox.registry import Role
from pbem.mail.quoting import mark_lines

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_is_current():
    if os.environ.get("PBEM_WRITE_DOCS"):
        (DOCS / "commands.md").write_text(reference_page())
    assert (DOCS / "commands.md").read_text() == reference_page()


def test_every_mail_in_the_referees_guide_is_all_commands():
    mails = re.findall(r"```mail\n(.*?)\n```", (DOCS / "referee.md").read_text(), re.DOTALL)
    assert mails
    for mail in mails:
        script = read_script(mark_lines(mail.splitlines()), Role.REFEREE)
        assert script.calls and not script.faults and not script.hints
        assert mail.startswith("orders") or not any(script.prose)

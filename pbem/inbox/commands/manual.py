"""The registry as `help`, and as docs/commands.md."""

import textwrap

from pbem.inbox.registry import Command, Role, Trait, commands_of

_HOW = (
    "Write each command on a line of its own, above any quoted text, in a reply to any mail of "
    "the game. Letter case does not matter."
)
_ORDERS = (
    "Orders go in the same mail, typed or attached, as in the template at the foot of your "
    "report. A later mail amends just the units that it names. Your orders, 'clear' and 'ready' "
    "stand or fall together; each other command stands alone."
)
_TOGETHER = (
    "A referee's mail is carried out whole or not at all. Its edits apply together, at the start "
    "of the open turn, and a player whose picture changes is told."
)
_INTRODUCTIONS = {Role.PLAYER: _ORDERS, Role.REFEREE: _TOGETHER}


def _job(command: Command) -> str:
    confirmed = " You will be asked to confirm it." if Trait.CONFIRMED in command.traits else ""
    return command.job + confirmed


def help_text(role: Role) -> list[str]:
    entries = []
    for command in commands_of(role).values():
        example = f" Example: {command.example}" if command.example != command.usage else ""
        job = textwrap.wrap(_job(command) + example, 64, break_on_hyphens=False)
        entries += [f"  {command.usage}", *(f"      {line}" for line in job)]
    return [_HOW, _INTRODUCTIONS[role], "\n".join(entries)]


def reference_page() -> str:
    parts = [
        "# Mail commands",
        "<!-- Made from pbem/inbox/commands/ by tests/inbox/test_manual.py. -->",
        _HOW,
        "`pbem command` gives the referee's commands from the shell: see "
        "[the referee's guide](referee.md).",
    ]
    for title, role in (("Players", Role.PLAYER), ("The referee", Role.REFEREE)):
        rows = [
            f"`{command.usage}`\t{_job(command)}\t`{command.example}`".replace("|", r"\|")
            for command in commands_of(role).values()
        ]
        table = ["Command\tWhat it does\tExample", "---\t---\t---", *rows]
        lines = "\n".join(f"| {row.replace('\t', ' | ')} |" for row in table)
        parts += [f"## {title}", _INTRODUCTIONS[role], lines]
    return "\n\n".join(parts) + "\n"

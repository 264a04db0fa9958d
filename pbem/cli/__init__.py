"""The `pbem` command."""

import atexit
import gc
import sys
from importlib import import_module

import click

from pbem.model.faults import RefusedError

# Each module has a Typer `app` with these commands, and is loaded only when one is wanted.
COMMANDS = {
    "demo": ("demo", "Play a whole game between two computer players, by local mail."),
    "play": ("play", "Play solitaire at the terminal."),
    "check": ("resolve", "Check an order file."),
    "resolve": ("resolve", "Play turns from order files, without mail."),
    "verify": ("records", "Replay a finished game against its seed."),
    "scenario": ("scenario", "List, check, draw or start a scenario."),
    "simulate": ("simulate", "Play many computer games of a scenario."),
    "serve": ("daemon", "Run the referee."),
    "doctor": ("daemon", "Try the mail servers, and say what to mend."),
    "login": ("daemon", "Sign in to a mail provider with OAuth."),
    "new": ("desk", "Start a game."),
    "status": ("desk", "Show every game, who is late, and the outbox."),
    "command": ("desk", "Give a referee's command from the shell."),
    "parked": ("desk", "List or retry mails that could not be handled."),
    "archive": ("records", "Write a game's reports as a static site."),
    "backup": ("records", "Copy the store safely, even while the referee runs."),
    "restore": ("records", "Put a backup in place, with its games paused."),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        import typer

        app = import_module(f"{__name__}.{COMMANDS[cmd_name][0]}").app
        command = typer.main.get_group(app).commands[cmd_name]
        _hide_envvars(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, job) for name, (_, job) in COMMANDS.items()])


def _hide_envvars(command: click.Command) -> None:
    """With Typer's default, Click 8.2 puts "(env var: 'None')" into each option's errors."""
    for option in command.params:
        if isinstance(option, click.Option) and not option.envvar:
            option.show_envvar = False
    if isinstance(command, click.Group):
        for each in command.commands.values():
            _hide_envvars(each)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pbem")
def cli() -> None:
    """A play-by-email referee for hidden-movement tank battles."""


def _load_plain_typer() -> None:
    """Finding Rich, Typer loads a Markdown parser and a highlighter, and escapes our plain help."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        import_module("typer")
        del sys.modules["rich"]


def main() -> None:
    # We make few cycles, and hunting for them, above all at exit, is a sixth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    _load_plain_typer()
    try:
        cli(prog_name="pbem")
    except RefusedError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))

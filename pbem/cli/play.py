"""`pbem play`: solitaire at the terminal."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import click
import typer

from pbem.cli.common import ScenarioName, load, new_app
from pbem.model.faults import refusal

if TYPE_CHECKING:
    from pbem.model.state import Scenario
    from pbem.play.saves import Save

app = new_app()

BOTH = "both"


@app.command()
def play(
    scenario: ScenarioName,
    side: Annotated[
        str | None, typer.Option(help="Yours, or 'both'. The computer takes the other.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: SCENARIO.save, in this folder.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start again, over a saved game.")] = False,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same dice.")] = None,
) -> None:
    """Play solitaire, against the computer or on both sides. Run it again to resume."""
    import secrets

    from rich.console import Console

    from pbem.play.saves import read_save
    from pbem.play.session import Session, new_save
    from pbem.play.table import Table

    with suppress(ImportError):
        import_module("readline")  # gives `input` line editing and history

    loaded = load(scenario)
    path = save or Path(f"{Path(scenario).stem}.save")
    saved = read_save(path) if path.exists() else None  # so that --new replaces no other file
    if saved and not new:
        _check_resumes(saved, loaded, side, seed, path)
    else:
        saved = new_save(loaded, _sides(loaded, side), seed or secrets.token_hex(16))
    session, console = Session(saved), Console(highlight=False)
    with console.screen(hide_cursor=False):
        Table(session, path, console).run()
    if result := session.save.chapters[-1].state.result:
        print(f"The game is over. Winner: {result.winner or 'neither side'}. --new starts another.")
    else:
        print(f"Saved in {path}. Run the same command, without --new, to go on.")


def _sides(scenario: "Scenario", side: str | None) -> tuple[str, ...]:
    options = click.Choice([*scenario.forces, BOTH], case_sensitive=False)
    side = side.lower() if side else click.prompt("Which side will you play?", type=options)
    if side not in options.choices:
        raise refusal(f"There is no side {side}.", f"Use {', '.join(options.choices)}.")
    return (side,) if side in scenario.forces else tuple(scenario.forces)


def _check_resumes(
    saved: "Save", scenario: "Scenario", side: str | None, seed: str | None, path: Path
) -> None:
    setting = saved.chapters[0].state.setting
    if setting.name != scenario.setting.name:
        cause = f"This is a game of '{setting.name}'."
    elif side and _sides(scenario, side) != saved.sides:
        cause = f"In this game you play {' and '.join(saved.sides)}."
    elif seed and seed != saved.seed:
        cause = "This game has another seed."
    else:
        return
    fix = "Add --new to replace it, or --save FILE to keep both."
    raise refusal(cause, fix, source=str(path))

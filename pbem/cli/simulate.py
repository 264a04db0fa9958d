"""`pbem simulate`: is a scenario fair?"""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import ScenarioName, load, new_app, picture_file

app = new_app()


@app.command()
def simulate(
    scenario: ScenarioName,
    games: Annotated[int, typer.Option(min=1, max=100_000, metavar="N")] = 100,
    seed: Annotated[str, typer.Option(help="Another seed gives other games.")] = "1",
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: one for each core.")
    ] = None,
    heat: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", help="The heat map. Default: SCENARIO-losses.png."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, and draw a heat map only with --heat.")
    ] = False,
) -> None:
    """Play many games between two computer players, and report the wins and losses."""
    from rich.console import Console
    from rich.progress import track

    from pbem.model.scenario import REFEREE
    from pbem.rules.turn import start
    from pbem.view import view_of
    from pbem.workshop.simulation import Summary, playing

    loaded, console = load(scenario), Console(stderr=True)
    path = picture_file(heat, scenario, "losses") if heat or not as_json else None
    with playing(loaded, games, seed, jobs or os.process_cpu_count() or 1) as records:
        quiet = not console.is_terminal
        bar = track(records, "Playing", games, console=console, transient=True, disable=quiet)
        summary = Summary(loaded, list(bar))
    print(json.dumps(summary.data(), indent=1) if as_json else "\n".join(summary.lines()))
    if path:
        from pbem.report import maps

        path.write_bytes(maps.heat(view_of("", REFEREE, start(loaded)), summary.deaths()).data)
        typer.echo(f"Heat map: {path}", err=as_json)

"""`pbem new`, `pbem status`, `pbem command` and `pbem parked`."""

import sys
from typing import Annotated

import typer

from pbem.cli.common import DEFAULT_CONFIG, ConfigFile, ScenarioName, load, new_app, open_desk
from pbem.model.faults import refusal

app = new_app()

GameName = Annotated[str, typer.Option("--game", metavar="NAME", help="The game's name.")]


@app.command()
def new(
    scenario: ScenarioName,
    game: GameName,
    player: Annotated[
        list[str],
        typer.Option(metavar="SIDE=ADDRESS", help="Once for each side. SIDE=bot is the computer."),
    ],
    config: ConfigFile = DEFAULT_CONFIG,
    referee: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Who gets the true picture.", show_default=False)
    ] = "",
    seed: Annotated[
        str | None, typer.Option(help="Fixes the dice. The players are told that you chose it.")
    ] = None,
    deadline: Annotated[
        str | None,
        typer.Option(metavar="SETTINGS", help="As the referee's command: '7 days, proceed'."),
    ] = None,
) -> None:
    """Start a game, whether or not the daemon is running."""
    from pbem.inbox.commands.timing import read_timing
    from pbem.inbox.seating import seating

    loaded = load(scenario)
    with open_desk(config) as desk:
        timing = read_timing(deadline, desk.policy.zone, desk.clock()) if deadline else None
        desk.new_game(game, loaded, seating(player), referee, seed, timing)
    print(f"{game.lower()} has begun. `pbem serve` sends its opening reports.")


@app.command()
def status(config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Show every game, who is late, and the outbox."""
    from pbem.game.overview import overview

    with open_desk(config) as desk:
        print("\n".join(overview(desk.store, desk.clock(), desk.policy.zone)))


@app.command()
def command(
    words: Annotated[
        list[str],
        typer.Argument(
            help="Such as: process 3. A lone - reads several lines from standard input."
        ),
    ],
    game: GameName,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Give a referee's command from the shell. It needs no confirmation. Try: help."""
    text = sys.stdin.read() if words == ["-"] else " ".join(words)
    with open_desk(config) as desk:
        print(desk.command(game, text))


@app.command()
def parked(
    numbers: Annotated[
        list[int] | None, typer.Argument(help="Which mails. All, if none is given.")
    ] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    retry: Annotated[bool, typer.Option("--retry", help="Handle them again.")] = False,
    drop: Annotated[bool, typer.Option("--drop", help="Delete those numbered.")] = False,
) -> None:
    """List or retry mails that could not be handled."""
    from pbem.game.times import write_time

    if drop and (retry or not numbers):
        raise refusal("--drop needs the numbers of the mails, and does not go with --retry.")
    with open_desk(config) as desk:
        mails = [mail for mail in desk.store.parked.all() if not numbers or mail.id in numbers]
        if unknown := set(numbers or ()) - {mail.id for mail in mails}:
            raise refusal(f"There is no parked mail {min(unknown)}.", "`pbem parked` lists them.")
        for mail in mails:
            if drop:
                desk.store.parked.remove(mail)
                fate = "dropped"
            else:
                fate = "handled" if retry and desk.retry_parked(mail) else mail.error
            arrived = write_time(mail.arrived, desk.policy.zone)
            print(f"{mail.id}: {arrived}, {mail.size:,} bytes: {fate}")
    if not mails:
        print("No mail is parked.")
    if retry and any(mail.error for mail in mails):
        raise typer.Exit(1)

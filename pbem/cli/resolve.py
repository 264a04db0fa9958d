"""`pbem resolve` and `pbem check`: orders without mail."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.common import ScenarioName, load, new_app
from pbem.model.faults import Fault, RefusedError

if TYPE_CHECKING:
    from pbem.files.orders.on_disk import OrderFile, OrderFiles
    from pbem.model.events import Played
    from pbem.model.orders import Orders
    from pbem.model.state import State
    from pbem.view import View

app = new_app()


@app.command()
def resolve(
    scenario: ScenarioName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the reports.")],
    orders: Annotated[
        list[Path] | None, typer.Argument(help="Order files, each with its side and turn.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same dice.")] = None,
    turns: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Play up to this turn, not to the files' last."),
    ] = None,
) -> None:
    """Play turns from order files, without mail."""
    import secrets

    from pbem.files.orders.on_disk import OrderFiles
    from pbem.model.scenario import REFEREE
    from pbem.rules.turn import start
    from pbem.view import view_of

    state = start(load(scenario))
    files = OrderFiles(orders or [], state.setting, state.turn)
    if seed is None:
        seed = secrets.token_hex(16)
        print(f"Seed: {seed} (give it as --seed to get the same dice again)")
    last = files.last_turn if turns is None else turns
    # Every turn is played before any is written, so that faulty orders leave nothing behind.
    history = list(_play(state, files, seed, last))
    seats = (*state.forces, REFEREE)
    if not history:
        _write(out / "start", [view_of(files.game, seat, state) for seat in seats])
    for after, events in history:
        views = [view_of(files.game, seat, after, state, events) for seat in seats]
        _write(out / f"turn-{state.turn:02}", views)
        state = after
    if result := state.result:
        print(f"The game is over: {result.reason}. Winner: {result.winner or 'neither side'}.")
        if state.turn <= min(last, files.last_turn):
            print(f"Orders for turn {state.turn} and later were not played.")


@app.command()
def check(
    orders: Annotated[Path, typer.Argument(help="An order file.")],
    report_json: Annotated[
        Path | None,
        typer.Argument(metavar="[REPORT.json]", help="To check against your position too."),
    ] = None,
    report: Annotated[Path | None, typer.Option(help="The same, as an option.")] = None,
) -> None:
    """Check an order file, and with your report.json, check it against your position."""
    from pbem.files.orders.on_disk import OrderFile
    from pbem.files.orders.writing import write_orders

    if report and report_json:
        raise typer.BadParameter("Name one report, with --report or without.")
    file, report = OrderFile.read(orders), report or report_json
    advice = _check_against(file, report) if report else []
    print(write_orders(file.orders))
    for warning in advice:
        print(f"{orders}: warning: {warning}")
    scope = "" if report else " Add your report.json to check them against your position."
    print(f"{orders}: no faults. The orders were read as above.{scope}")


def _check_against(file: "OrderFile", path: Path) -> list[str]:
    """Refuses what is impossible, and returns what is only futile."""
    from pbem.files.saved_report import read_report
    from pbem.rules import rule_set
    from pbem.rules.checks import check_orders

    report = read_report(path)
    position = report.position
    faults = file.mismatches(
        game=report.game.lower(),
        side=position.force.side.name,
        turn=position.turn,
        revision=report.revision,
    )
    if faults := faults or check_orders(position, file.orders):
        raise RefusedError(faults, file.source)
    return [str(fault) for fault in rule_set(position.setting.rules).advise(position, file.orders)]


def _play(state: "State", files: "OrderFiles", seed: str, last: int) -> Iterator["Played"]:
    from pbem.rules import turn
    from pbem.rules.checks import check_orders
    from pbem.rules.dice import Dice

    def faults(side: str, orders: "Orders") -> list[Fault]:
        return check_orders(state.position(side), orders)

    while state.turn <= last and not state.result:
        played = turn.resolve(state, files.orders(state.turn, faults), Dice(seed))
        yield played
        state = played.state


def _write(folder: Path, views: list["View"]) -> None:
    from pbem.report.document import Cover
    from pbem.report.report import render_report

    for view in views:
        (folder / view.seat).mkdir(parents=True, exist_ok=True)
        for name, data in render_report(view, Cover()).files().items():
            path = folder / view.seat / name
            if name == "orders.yaml" and _filled_in(path):
                print(f"Kept {path}, which has been filled in.")
            else:
                path.write_bytes(data)
    print(f"Wrote {folder}: {', '.join(view.seat for view in views)}")


def _filled_in(path: Path) -> bool:
    """A player may well write the next turn's orders in the template, just where it lies."""
    from pbem.files.orders.template import is_unedited
    from pbem.files.text import read_file

    return path.is_file() and not is_unedited(read_file(path))

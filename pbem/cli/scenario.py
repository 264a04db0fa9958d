"""`pbem scenario`: the designer's tools."""

import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.common import ScenarioName, load, new_app, picture_file
from pbem.model.faults import RefusedError, refusal
from pbem.model.wording import counted, shown, suggestion

if TYPE_CHECKING:
    from pbem.board.hexes import Hex
    from pbem.model.scenario import Setting
    from pbem.model.state import Scenario

app = new_app()
tools = new_app()
app.add_typer(
    tools, name="scenario", no_args_is_help=True, help="List, check, draw or start a scenario."
)


class Schema(StrEnum):
    SCENARIO = "scenario"
    MAP = "map"
    ORDERS = "orders"


@tools.command("list")
def list_() -> None:
    """List the scenarios that ship."""
    from pbem.files.scenario import shipped_scenario, shipped_scenarios

    names = shipped_scenarios()
    for name in names:
        scenario = shipped_scenario(name)
        setting = scenario.setting
        print(f"{name:{max(map(len, names))}}  {setting.rules:12}  {_summary(scenario)}")


@tools.command()
def check(scenario: ScenarioName) -> None:
    """Name each mistake in a scenario, with its line."""
    from pbem.workshop.review import doubts

    loaded = load(scenario)
    for doubt in doubts(loaded):
        print(f"{scenario}: warning: {doubt}")
    print(f"{scenario}: no faults. {_summary(loaded)}")


@tools.command()
def show(
    scenario: ScenarioName,
    side: Annotated[str, typer.Option(help="Draw only what this side will be shown.")] = "referee",
    eye: Annotated[
        str | None, typer.Option("--from", metavar="HEX", help="Shade what this hex cannot see.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Default: SCENARIO-SIDE.png.")
    ] = None,
) -> None:
    """Draw the map as the game starts."""
    from pbem.model.scenario import REFEREE
    from pbem.report import maps
    from pbem.rules.turn import start
    from pbem.view import view_of

    state, seat = start(load(scenario)), side.lower()
    if seat not in (seats := [*state.forces, REFEREE]):
        raise refusal(f"There is no side {shown(side)}.", f"Choose from {', '.join(seats)}.")
    view = view_of("", seat, state)
    picture = maps.sight_from(view, _hex(eye, state.setting)) if eye else maps.overview(view)
    path = picture_file(out, scenario, f"{seat}-from-{eye}".lower() if eye else seat)
    path.write_bytes(picture.data)
    print(f"Wrote {path}. {picture.alt}")


@tools.command()
def new(
    file: Annotated[Path | None, typer.Argument(help="Default: print it.")] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same map.")] = None,
    size: Annotated[str, typer.Option(metavar="COLUMNSxROWS", help="Each 8 to 100.")] = "33x24",
    units: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="On each side.")] = 12,
    turns: Annotated[int, typer.Option(min=1, max=999, metavar="N")] = 10,
    rules: Annotated[str, typer.Option(help="panzerblitz or kampfpanzer.")] = "panzerblitz",
) -> None:
    """Write a commented scenario on a new map, ready to play or to edit."""
    import secrets

    from pbem.rules import RULE_SETS
    from pbem.workshop.drafting import draft

    if (rules := rules.lower()) not in RULE_SETS:
        raise refusal(f"{shown(rules)} is not a rule set.", suggestion(rules, RULE_SETS))
    if not (sides := re.fullmatch(r" *([0-9]{1,9}) *[x×,] *([0-9]{1,9}) *", size.lower())):
        raise refusal(f"{shown(size)} is not a size.", "Write columns by rows, as in 33x24.")
    if file and file.exists():
        raise refusal(f"{file} already exists.", "Choose another name, or delete it first.")
    seed = secrets.token_hex(3) if seed is None else seed
    text = draft(seed, units, int(sides[1]), int(sides[2]), rules, turns)
    if not file:
        print(text, end="")
        return
    file.write_text(text, encoding="utf-8")
    print(f"Wrote {file}, from seed {seed}. To see its map: pbem scenario show {file}")


@tools.command()
def schema(of: Annotated[Schema, typer.Argument(case_sensitive=False)] = Schema.SCENARIO) -> None:
    """Print a JSON Schema, with which an editor completes and checks a file."""
    from pbem.files.schemas import schemas

    print(schemas()[of], end="")


def _summary(scenario: "Scenario") -> str:
    setting = scenario.setting
    sides = " v ".join(f"{side} {len(force.units)}" for side, force in scenario.forces.items())
    return f"{setting.name}: {sides}, {counted(setting.turns, 'turn')}"


def _hex(text: str, setting: "Setting") -> "Hex":
    from pbem.board.hexes import parse_hex
    from pbem.rules.checks import off_map

    if not (hex := parse_hex(text)):
        raise refusal(f"{shown(text)} is not a hex.", "Write its column and row, as in D4.")
    if hex not in setting.board:
        raise RefusedError([off_map(setting, hex)])
    return hex

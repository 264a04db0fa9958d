"""What several commands share. Like them, it imports what is heavy only when that is needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.model.faults import refusal

if TYPE_CHECKING:
    from pbem.inbox import Desk
    from pbem.model.state import Scenario


DEFAULT_CONFIG = Path("config.yaml")
ConfigFile = Annotated[Path, typer.Option("--config", metavar="FILE", help="The configuration.")]
ScenarioName = Annotated[str, typer.Argument(help="A file, or the name of one that ships.")]


def new_app() -> typer.Typer:
    return typer.Typer(rich_markup_mode=None, add_completion=False)


def load(scenario: str) -> "Scenario":
    from pbem.files.scenario import load_scenario
    from pbem.rules.checks import check_scenario

    return load_scenario(scenario, check_scenario)


def picture_file(asked: Path | None, scenario: str, subject: str) -> Path:
    """Refuses at once a name that would do harm or fail, such as that of the scenario itself."""
    name = f"{Path(scenario).stem}-{subject}.png"
    path = (asked / name if asked.is_dir() else asked) if asked else Path(name)
    if path.suffix.lower() != ".png":
        raise refusal(f"The picture is a PNG, so it cannot be {path}.", "End its name in .png.")
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@contextmanager
def open_desk(config_file: Path) -> Iterator["Desk"]:
    """It takes no lock, so it works beside the daemon."""
    import sqlite3

    from pbem.config import load_config
    from pbem.inbox import Desk, Policy

    config = load_config(config_file)
    policy = Policy(config.address, config.referees, config.timezone)
    try:
        with Desk.open(config.data_dir, policy) as desk:
            yield desk
    except sqlite3.DatabaseError as error:
        raise refusal(f"The store cannot be used: {error}.", source=str(config.data_dir)) from error

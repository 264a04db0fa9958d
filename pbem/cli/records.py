"""`pbem archive`, `pbem verify`, `pbem backup` and `pbem restore`."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import DEFAULT_CONFIG, ConfigFile, new_app, open_desk

app = new_app()


@app.command()
def archive(
    config: ConfigFile = DEFAULT_CONFIG,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="May be repeated. By default, every finished game."),
    ] = None,
    seat: Annotated[
        str | None, typer.Option(help="Whose view of a running game: a side, or referee.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("archive"),
) -> None:
    """Write games' reports as a static site that opens from disk."""
    from pbem.game.archive import write_site

    with open_desk(config) as desk:
        index = write_site(desk.press, desk.clock(), game or [], seat, out)
    print(f"Open {index}")


@app.command()
def verify(
    record: Annotated[Path, typer.Argument(help="The file attached to the 'Game over' mail.")],
    hash: Annotated[
        str | None,
        typer.Option(metavar="SHA256", help="The seed's hash, from your opening report."),
    ] = None,
    seal: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The scenario's seal, from that report too.")
    ] = None,
    report: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A report.json that you were sent. May be repeated."),
    ] = None,
) -> None:
    """Replay a finished game against its seed, and list the referee's overrides."""
    from pbem.game import verify as verifying

    with record.open("rb") as file:
        data = file.read(verifying.MAX_RECORD_BYTES + 1)
    reports = {str(path): path.read_bytes() for path in report or ()}
    print("\n".join(verifying.verify(data, hash, reports, seal)))


@app.command()
def backup(
    copy: Annotated[Path, typer.Argument(help="The file to write, or a folder for a dated one.")],
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Copy the store safely, even while the referee runs."""
    from datetime import UTC, datetime

    from pbem.config import load_config
    from pbem.store import back_up

    if copy.is_dir():
        copy /= f"pbem-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
    back_up(load_config(config).data_dir, copy)
    print(f"Wrote {copy}. It holds every game's secrets, so keep it private.")


@app.command()
def restore(
    copy: Annotated[Path, typer.Argument(help="A file that `pbem backup` wrote.")],
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Put a backup in place, with its games paused. The store that it replaces is kept."""
    from datetime import UTC, datetime

    from pbem.config import load_config
    from pbem.game.overrides import pause_all
    from pbem.store import put_in_place

    data_dir, now = load_config(config).data_dir, datetime.now(UTC)
    aside = data_dir / f"replaced-{now:%Y%m%d-%H%M%S-%f}"
    with put_in_place(copy, data_dir, aside) as store:
        paused = pause_all(store, now, "The host has restored the game from a backup.")
    print(f"Restored {copy}." + (f" The old store is in {aside}." if aside.exists() else ""))
    if paused:
        print(f"Paused: {', '.join(paused)}. Go on with `pbem command --game NAME resume`.")

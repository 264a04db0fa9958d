"""`pbem demo`: two computer players, who know the game only by the mail that they get."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbem.cli.common import new_app
from pbem.model.faults import refusal

if TYPE_CHECKING:
    from pbem.config import Config

app = new_app()

_GAME = "demo"
_SCENARIO = "meeting"
_JUDGE = "judge@demo.invalid"


@app.command()
def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to leave the pages.")] = Path(
        "pbem-demo"
    ),
    seed: Annotated[
        str | None, typer.Option(help="Fixes the dice, for the same game again.")
    ] = None,
) -> None:
    """Play a whole game between two computer players, through the daemon and local mail folders."""
    from tempfile import TemporaryDirectory

    from rich.progress import Progress

    from pbem.config import Config
    from pbem.daemon import serve
    from pbem.files.scenario import shipped_scenario
    from pbem.game.archive import write_site
    from pbem.game.journal_words import verdict
    from pbem.game.match import Match, game_named
    from pbem.game.status import summary
    from pbem.inbox import Desk, Policy

    out.mkdir(parents=True, exist_ok=True)
    scenario = shipped_scenario(_SCENARIO)
    players = {side: f"{side}@demo.invalid" for side in scenario.setting.nations}
    with TemporaryDirectory() as folder, Progress(transient=True) as progress:
        config = Config(address=_JUDGE, data_dir=Path(folder, "data"), maildir=Path(folder, "mail"))
        bar = progress.add_task("Sending the briefings", total=scenario.setting.turns + 2)
        with Desk.open(config.data_dir, Policy(_JUDGE)) as desk:
            desk.new_game(_GAME, scenario, players, seed=seed)
            serve(config, once=True)
            while turns := [turn for one in players.values() for turn in _play(config, one)]:
                progress.update(bar, completed=turns[0], description=f"Playing turn {turns[0]}")
                serve(config, once=True)
            match = Match(desk.store, game_named(desk.store, _GAME), desk.clock())
            if not match.state.result:
                raise refusal(f"The demo stopped early. {summary(match)} {match.game.trouble}")
            progress.update(bar, advance=1, description="Writing the pages")
            index = write_site(desk.press, desk.clock(), [_GAME], None, out)
            mails = desk.sends_today()
    print(
        f"{scenario.setting.name} is over after {mails} mails, and {verdict(match.state.result)}."
    )
    print(f"Open {index.resolve()}")


def _play(config: "Config", address: str) -> list[int]:
    """Read one player's mail, and answer each report with orders. Returns their turns."""
    from email import message_from_bytes
    from email.message import EmailMessage
    from email.utils import formatdate, make_msgid

    from pbem.bot import give_orders
    from pbem.files.orders.writing import write_orders
    from pbem.files.saved_report import SavedReport
    from pbem.mail import maildir
    from pbem.mail.parts import payload

    assert config.maildir
    turns = []
    for path in maildir.mails(maildir.folder(config.maildir, address)):
        mail = message_from_bytes(path.read_bytes())
        path.unlink()
        files = {part.get_filename(): part for part in mail.walk()}
        if "orders.yaml" not in files:
            continue
        position = SavedReport.parse(payload(files["report.json"])).position
        orders = write_orders(give_orders(position, f"{address}/{position.turn}"))
        reply = EmailMessage()
        reply["From"], reply["To"], reply["Subject"] = address, _JUDGE, f"Re: {mail['Subject']}"
        reply["Date"], reply["Message-ID"] = formatdate(), make_msgid(domain="demo.invalid")
        reply["In-Reply-To"] = mail["Message-ID"]
        reply.set_content("My orders are attached.")
        reply.add_attachment(orders, filename="orders.yaml")
        maildir.deliver(config.maildir, _JUDGE, reply.as_bytes())
        turns.append(position.turn)
    return turns

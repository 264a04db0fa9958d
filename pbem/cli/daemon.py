"""`pbem serve`, `pbem doctor` and `pbem login`."""

import sys
from typing import Annotated

import typer

from pbem.cli.common import DEFAULT_CONFIG, ConfigFile, new_app

app = new_app()


@app.command()
def serve(
    config: ConfigFile = DEFAULT_CONFIG,
    once: Annotated[
        bool, typer.Option("--once", help="Handle what is waiting and exit, for cron.")
    ] = False,
) -> None:
    """Run the referee: read orders, resolve turns and send reports."""
    import logging
    from signal import SIGINT, SIGTERM

    from pbem import daemon
    from pbem.config import load_config
    from pbem.daemon.memory import be_frugal

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    if not once or sys.stderr.isatty():  # cron mails the host whatever is printed
        logging.getLogger("pbem").setLevel(logging.INFO)
    be_frugal()
    daemon.serve(load_config(config), once, stop_on=(SIGTERM, SIGINT))


@app.command()
def doctor(config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Try the store and the mail servers, and say what to mend. No mail is read or sent."""
    import asyncio

    from pbem.config import load_config
    from pbem.daemon.doctor import examine

    findings = asyncio.run(examine(load_config(config)))
    for finding in findings:
        typer.echo(f"{'ok' if finding.healthy else 'MEND':5}{finding.part}: {finding.words}")
    if not all(finding.healthy for finding in findings):
        raise typer.Exit(1)


@app.command()
def login(config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Sign in to Gmail or Microsoft with OAuth. Once is enough: the referee renews it."""
    from pbem.config import load_config
    from pbem.daemon.transports import oauth_account
    from pbem.mail.redirect import Redirect
    from pbem.mail.transport import MailError

    settings = load_config(config)
    account = oauth_account(settings)
    settings.data_dir.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with Redirect() as redirect:
            request = account.begin(settings.address, redirect.port)
            typer.echo(
                f"Open this in a browser, and sign in as {settings.address}:\n\n{request.url}\n\n"
                "A browser on another machine ends on a page that cannot load.\n"
                "If so, paste that page's address here and press Enter."
            )
            account.finish(request, redirect.answer(sys.stdin))
    except MailError as error:
        sys.exit(str(error))
    typer.echo("Signed in. `pbem doctor` will try both servers.")

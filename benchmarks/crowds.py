"""One daemon with a club's worth of 12 v 12 games, on more maps than it keeps drawn."""

from collections import Counter
from statistics import median

from benchmarks.battles import USUAL
from benchmarks.hosting import (
    PLAYERS,
    empty_outbox,
    hand_in,
    hosted,
    open_desk,
    orders_mail,
    subject_of,
)
from benchmarks.measuring import medians, peak_bytes, share_of_a_core
from benchmarks.tables import Limit, Ratio, percent
from pbem.bot import give_orders
from pbem.rules.turn import start
from pbem.workshop.drafting import generate_scenario
from tests.rig import GERMAN, RUSSIAN

MAPS = 12


def _openings(seed):
    """Scenarios, each with both sides' first orders."""
    for number in range(MAPS):
        scenario = generate_scenario(f"{seed}-{number}", **USUAL)
        state = start(scenario)
        yield scenario, {side: give_orders(state.position(side), seed) for side in PLAYERS}


def _start_games(host, openings, count):
    """Returns each game's orders as mails, by side."""
    games = []
    with open_desk(host.data_dir) as desk, desk.store.transaction():
        for number in range(count):
            scenario, orders = openings[number % len(openings)]
            desk.new_game(name := f"game{number}", scenario, PLAYERS)
            games.append({side: orders_mail(desk, name, side, orders[side]) for side in PLAYERS})
        empty_outbox(desk)
    return games


def _receipt_times(host, mails):
    for number, mail in enumerate(mails):
        mail.replace_header("Message-ID", f"<{number}@rig.test>")
        spent, got = host.answer_time([mail], {GERMAN: 1})
        assert "orders received" in subject_of(got[GERMAN][0])
        yield spent


def receipt(seed, folder):
    openings = list(_openings(seed))
    with hosted(folder / "club") as club, hosted(folder / "alone") as alone:
        club.rig.add_old_mail(20_000)
        many, one = _start_games(club, openings, 1000), _start_games(alone, openings, 1)
        with club.serving() as pid, alone.serving():
            found, base = medians(
                _receipt_times(club, [game["german"] for game in many[::83]]),
                _receipt_times(alone, [one[0]["german"]] * len(many)),
            )
            idle, peak = share_of_a_core(pid, 10), peak_bytes(pid)
    work = "A receipt, with 1,000 live games and 20,000 old mails"
    yield Ratio(work, found, "One game and an empty mailbox", base, 1.2)
    yield Limit("The daemon's peak memory with 1,000 games", peak, 300e6)
    yield Limit("The same daemon, idle", idle, 0.005, percent)


def rush(seed, folder):
    with hosted(folder) as host:
        games = _start_games(host, list(_openings(seed)), 108)
        with open_desk(host.data_dir) as desk:
            for game in games:
                hand_in(desk, game["german"])
            empty_outbox(desk)

        def finish(some):
            counts = {GERMAN: len(some), RUSSIAN: 2 * len(some)}
            return host.answer_time([game["russian"] for game in some], counts)[0]

        with host.serving():
            singly = [finish([game]) for game in games[:4]]
            together = finish(games[4:104])
            singly += [finish([game]) for game in games[104:]]
        got = Counter(
            subject_of(raw).partition(" (")[0]
            for address in PLAYERS.values()
            for raw in host.rig.delivered[address]
        )
    wanted = Counter(
        f"[game{number} {side}] Turn 1 {kind}"
        for number in range(len(games))
        for side, kind in (
            ("german", "report"),
            ("russian", "report"),
            ("russian", "orders received"),
        )
    )
    work = "100 games whose last orders arrive together"
    yield Ratio(work, together, "100 times one game", 100 * median(singly), 1)
    yield Limit(
        "Mails lost or repeated in that rush", ((wanted - got) + (got - wanted)).total(), 0, str
    )

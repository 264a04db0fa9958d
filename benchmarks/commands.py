"""Commands as a person meets them: a new process each time, by the wall clock."""

import subprocess
import sys
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from statistics import median

from benchmarks.battles import HUGE, LARGE, SMALL
from benchmarks.hosting import PLAYERS, empty_outbox, hand_in, open_desk, orders_mail
from benchmarks.measuring import medians, seconds
from benchmarks.tables import Command, Limit, Ratio, duration
from pbem.bot import give_orders
from pbem.files.orders.writing import write_orders
from pbem.files.scenario import load_scenario
from pbem.game import record
from pbem.game.match import game_named
from pbem.game.moments import state_at
from pbem.rules.turn import start
from pbem.workshop.drafting import draft
from tests.rig import JUDGE, REFEREE

PBEM = Path(sys.executable).with_name("pbem")
IMPORTS = "import yaml, pydantic, typer"
OF_A_SCENARIO = (
    "scenario new --seed {seed} --size {columns}x{rows} --units {units}",
    "scenario check battle.yaml",
    "scenario show battle.yaml --out map.png",
    "resolve battle.yaml german.yaml russian.yaml --out out",
)
OF_WHOLE_GAMES = (
    "simulate battle.yaml --games 10 --heat heat.png",
    "archive --out archive",
    "verify record",
    "status",
    "backup .",
)


def _time(folder, *command):
    return seconds(lambda: subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE))


def _times(folder, *command):
    return (_time(folder, *command) for _ in repeat(None, 21))


def _write_battle(folder, seed, size):
    """A scenario, and each side's first orders."""
    folder.mkdir(exist_ok=True)
    (folder / "battle.yaml").write_text(draft(seed, **size, rules="panzerblitz", turns=10))
    scenario = load_scenario(str(folder / "battle.yaml"))
    for side in PLAYERS:
        orders = give_orders(start(scenario).position(side), seed)
        (folder / f"{side}.yaml").write_text(write_orders(replace(orders, side=side, turn=1)))
    return scenario


def startup(seed, folder):
    _write_battle(folder, seed, LARGE)
    _time(folder, PBEM, "resolve", "battle.yaml", "--turns", "0", "--out", ".")
    commands = {
        "`pbem --help`": ["--help"],
        "`pbem check`, orders for 30 units": ["check", "german.yaml"],
        "`pbem check`, against a report": ["check", "german.yaml", "start/german/report.json"],
    }
    base, *found = medians(
        _times(folder, sys.executable, "-c", IMPORTS),
        *(_times(folder, PBEM, *words) for words in commands.values()),
    )
    for work, ours in zip(commands, found, strict=True):
        yield Ratio(work, ours, f'`python -c "{IMPORTS}"`', base, 1.5)


def others(seed, folder):
    yield Limit("`pbem demo`", _time(folder, PBEM, "demo", "--seed", seed), 30, duration)
    times = {line: [None] * 3 for line in (*OF_A_SCENARIO, *OF_WHOLE_GAMES)}
    for column, size in enumerate((SMALL, LARGE, HUGE)):
        place = folder / str(column)
        scenario = _write_battle(place, seed, size)
        if size is not HUGE:
            _play_game(place, scenario, seed)
        for line in OF_A_SCENARIO if size is HUGE else times:
            command = [PBEM, *line.format(seed=seed, **size).split()]
            runs = [_time(place, *command)]
            if runs[0] < 2 and not line.startswith("backup"):  # whose file is named by the second
                runs += [_time(place, *command), _time(place, *command)]
            times[line][column] = median(runs)
    for line, found in times.items():
        yield Command(f"`pbem {line.partition(' --seed')[0]}`", found)


def _play_game(folder, scenario, seed):
    """To its end, leaving a store, its configuration and the game's record."""
    (folder / "config.yaml").write_text(f"address: {JUDGE}\ndata_dir: data\nmaildir: mail\n")
    with open_desk(folder / "data") as desk:
        store = desk.store
        desk.new_game("game", scenario, PLAYERS, REFEREE, seed)
        while not (state := state_at(store, (game := game_named(store, "game")).moment)).result:
            for side in PLAYERS:
                orders = give_orders(state.position(side), seed)
                hand_in(desk, orders_mail(desk, "game", side, orders))
            assert desk.resolve_next()
        empty_outbox(desk, draw=True)
        (folder / "record").write_bytes(record.write(record.of_game(store, game, game.moment)))

"""How a turn's cost grows with the size of the battle and the age of the game."""

import tracemalloc
from collections import deque
from itertools import count
from statistics import median

from benchmarks.battles import HUGE, LARGE, fought
from benchmarks.hosting import PLAYERS, empty_outbox, hand_in, open_desk, orders_mail
from benchmarks.measuring import apart, cpu_seconds, medians, peak_bytes, seconds
from benchmarks.tables import Ratio, size
from pbem.board.hexes import label
from pbem.files.orders import read_orders
from pbem.report.document import Cover
from pbem.report.report import render_report
from pbem.rules import rule_set
from pbem.rules.reach import within_reach
from pbem.rules.turn import start
from pbem.workshop.drafting import generate_scenario

SAMPLES = 9


def large_battle(seed, _):
    huge, (first, *others) = fought(seed, 1, HUGE), fought(seed, 3, LARGE)
    costs = [apart(_costs, battle) for battle in (first, *huge, *others)]
    found, base = costs.pop(1), map(median, zip(*costs, strict=True))
    measures = (
        ("the engine's median turn", {}),
        ("the median of its first three, before losses", {}),
        ("the engine's peak allocation", {"unit": size}),
        ("the median report", {}),
        ("peak memory with reports", {"unit": size}),
    )
    for (what, unit), ours, theirs in zip(measures, found, base, strict=True):
        yield Ratio(f"300 v 300 on 100 x 100: {what}", ours, "30 v 30", theirs, 15, **unit)


def _costs(battle):
    engine, reports = [], []
    for turn, (spent, views) in enumerate(battle.replay()):
        engine.append(spent)
        reports.append(cpu_seconds(render_report, views[turn % 2], Cover()))
    return (
        median(engine),
        median(engine[:3]),
        apart(_allocation, battle),
        median(reports),
        peak_bytes(),
    )


def _allocation(battle):
    tracemalloc.start()
    deque(battle.replay(), 0)
    return tracemalloc.get_traced_memory()[1]


def late_turn(seed, folder):
    scenario = generate_scenario(seed, **LARGE, turns=999)
    orders = {side: _patrol(start(scenario).position(side)) for side in PLAYERS}

    def play(desk, game, draw=True):
        for side in PLAYERS:
            hand_in(desk, orders_mail(desk, game, side, orders[side]))
        assert desk.resolve_next()
        assert len(empty_outbox(desk, draw)) == 4  # two receipts and two reports

    def first_turns():
        for number in count():
            with open_desk(folder / f"new{number}") as desk:
                desk.new_game("new", scenario, PLAYERS)
                empty_outbox(desk)
                yield seconds(play, desk, "new")

    with open_desk(folder / "old") as desk:
        desk.new_game("old", scenario, PLAYERS)
        empty_outbox(desk)
        for turn in range(1, 100):
            play(desk, "old", draw=turn == 99)
        late, early = medians((seconds(play, desk, "old") for _ in range(SAMPLES)), first_turns())
    yield Ratio("Turn 100, from orders read to reports drawn", late, "Turn 1", early, 1.2)


def _patrol(position):
    """Out and back, so that every turn is the same work and only the game's age differs."""
    lines = []
    for unit in position.force.units.values():
        if unit.on_map and (near := _reach(position, unit)[:12]):
            lines.append(f"{unit.id}: move {label(near[-1])} {label(unit.hex)}, fire hold")
    return read_orders("\n".join(lines), "patrol")


def _reach(position, unit):
    rules = rule_set(position.setting.rules)
    network, halves = (
        rules.network(position, unit),
        2 * len(rules.movement_increments(position, unit)),
    )
    return list(within_reach(network, unit.hex, halves, position.force.minefields))

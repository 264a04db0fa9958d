"""The engine and the line of sight, each against a library that does the like."""

from random import Random

import diplomacy
import hexutil

from benchmarks.battles import LARGE, fought, turn_times
from benchmarks.measuring import cpu_seconds, medians
from benchmarks.tables import Ratio
from pbem.board.board import Board
from pbem.board.hexes import hex_at
from pbem.board.sight import field_of_view
from pbem.board.terrain import Map, Terrain

RADIUS = 15


def turn(seed, _):
    ours, theirs = medians(turn_times(fought(seed, 8, LARGE)), _movement_phases(Random(seed)))
    work = "Engine: median turn of whole 30 v 30 battles"
    yield Ratio(work, ours, "A movement phase of `diplomacy`, 28-32 units", theirs, 16)


def _movement_phases(chance):
    """Of random games. As with our engine, the clock starts once the orders are checked."""
    while True:
        game = diplomacy.Game()
        while not game.is_game_done and len(game.order_history) < 100:
            possible = game.get_all_possible_orders()
            for power, places in game.get_orderable_locations().items():
                choices = [sorted(possible[place]) for place in places if possible[place]]
                game.set_orders(power, [chance.choice(orders) for orders in choices])
            units = sum(map(len, game.get_units().values()))
            wanted = game.phase_type == "M" and 28 <= units <= 32
            spent = cpu_seconds(game.process)
            if wanted:
                yield spent


def sight(seed, _):
    side = 3 * RADIUS
    board = Board(Map((Terrain.CLEAR.value * side,) * side))
    middle = range(RADIUS, side - RADIUS)
    first, *eyes = Random(seed).sample([(x, y) for x in middle for y in middle], 100)

    def ours(column, row):
        return field_of_view(board, [hex_at(column, row)], RADIUS)

    def theirs(column, row):
        return hexutil.Hex(2 * column + row % 2, row).field_of_view(lambda _: True, RADIUS)

    assert len(ours(*first)) == len(theirs(*first)) == 1 + 3 * RADIUS * (RADIUS + 1)
    found, base = medians(
        (cpu_seconds(ours, *eye) for eye in eyes), (cpu_seconds(theirs, *eye) for eye in eyes)
    )
    work = f"All that a new hex can see, radius {RADIUS}, open ground"
    yield Ratio(work, found, "`hexutil`'s field of view", base, 0.5)

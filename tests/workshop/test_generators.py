from itertools import pairwise

import pytest

from pbem.board.board import Board
from pbem.board.hexes import column_row, distance
from pbem.board.terrain import HILLTOPS, TOWNS, Terrain
from pbem.model.faults import RefusedError
from pbem.rules import RULE_SETS
from pbem.workshop.drafting import draft, generate_scenario
from pbem.workshop.landscape import generate_map, reflection
from pbem.workshop.review import doubts

SIZES = [(8, 8), (9, 30), (40, 8), (25, 18), (33, 31)]
MAPS = [(str(seed), *size) for seed in range(4) for size in SIZES] + [("big", 100, 100)]


def joined(start, neighbours):
    found = [start]
    for hex in found:
        found += [near for near in neighbours(hex) if near not in found]
    return set(found)


@pytest.mark.parametrize(("seed", "columns", "rows"), MAPS)
def test_a_map_is_plausible(seed, columns, rows):
    map = generate_map(seed, columns, rows)
    board = Board(map)
    assert (board.columns, board.rows) == (columns, rows)

    for top in board.hexes_of(HILLTOPS):
        assert all(board.level[near] for near in board.neighbours(top))

    water = board.hexes_of({Terrain.GULLY, Terrain.FORD})
    stream = joined(min(water), lambda hex: [n for n in board.neighbours(hex) if n in water])
    assert {0, rows - 1} <= {column_row(hex)[1] for hex in stream}
    assert stream & board.hexes_of({Terrain.FORD})

    assert all(distance(a, b) == 1 for road in map.roads for a, b in pairwise(road))
    network = joined(map.places[0].hex, board.roads.__getitem__)
    assert board.hexes_of(TOWNS) <= network
    assert {0, columns - 1} <= {column_row(hex)[0] for hex in network}
    assert not network & board.hexes_of({Terrain.GULLY, Terrain.SWAMP, Terrain.POND})


def test_the_seed_decides_the_map():
    assert generate_map("a") == generate_map("a") != generate_map("b")


@pytest.mark.parametrize("size", [(7, 20), (20, 101), (0, 0)])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(RefusedError, match="from 8 to 100"):
        generate_map("a", *size)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("units", "size"), [(1, (8, 8)), (3, (12, 9)), (30, (33, 31))])
def test_a_scenario_has_the_units_asked_for_and_nothing_doubtful(rules, units, size):
    scenario = generate_scenario("s", units, *size, rules)
    assert [len(force.units) for force in scenario.forces.values()] == [units, units]
    assert scenario.setting.map == generate_map("s", *size)
    assert not list(doubts(scenario))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_mirrored_scenario_favours_neither_side(rules):
    scenario = generate_scenario("m", 12, 25, 18, rules, mirror=True)
    board, (east, west) = scenario.setting.board, scenario.forces.values()
    for hex, terrain in board.terrain.items():
        assert board.terrain[reflection(hex, 25)] is terrain
        roads = {reflection(near, 25) for near in board.roads.get(hex, ())}
        assert roads == board.roads.get(reflection(hex, 25), set())
    assert [(unit.counter, reflection(unit.hex, 25)) for unit in east.units.values()] == [
        (unit.counter, unit.hex) for unit in west.units.values()
    ]
    assert east.side.victory == west.side.victory


def test_too_many_units_for_the_map_are_refused():
    with pytest.raises(RefusedError, match="no room for 100 units"):
        draft("s", 100, 8, 8, "panzerblitz", 5)

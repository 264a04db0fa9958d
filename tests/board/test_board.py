from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.board.board import Board
from pbem.board.hexes import (
    STEPS,
    axial,
    column_row,
    distance,
    hex_at,
    label,
    parse_hex,
    straight_line,
    within,
)
from pbem.board.lines import passed_through
from pbem.board.routes import Network
from pbem.board.sight import Lookout, field_of_view, in_sight
from pbem.board.terrain import Colour, Hexside, Map

seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)


def random_board(seed, size=12):
    chance = Random(seed)
    rows = tuple("".join(chance.choices("." * 14 + "wtsshhWg", k=size)) for _ in range(size))
    inner = [hex_at(c, r) for c in range(1, size - 1) for r in range(1, size - 1)]
    sides = [
        Hexside(hex, hex + chance.choice(STEPS), chance.choice(list(Colour)))
        for hex in chance.sample(inner, 25)
    ]
    road = tuple(straight_line(hex_at(3, 0), hex_at(3, size - 1)))
    return Board(Map(rows, (road,), tuple(sides)))


@seeded
@given(st.integers(0, 701), st.integers(0, 998))
def test_labels_read_back(column, row):
    hex = hex_at(column, row)
    assert parse_hex(label(hex).lower()) == hex
    assert column_row(hex) == (column, row)


@pytest.mark.parametrize("text", ["", "A0", "4D", "AAA1", "A1000", "A 1", "Ａ1", "K1\n"])
def test_other_text_is_no_hex(text):
    assert parse_hex(text) is None


@seeded
@given(st.integers())
def test_sight_is_symmetric(seed):
    board = random_board(seed)
    for a in Random(seed).sample(list(board.terrain), 12):
        assert field_of_view(board, [a], 20) == {b for b in board.terrain if in_sight(board, b, a)}


def test_a_line_passes_through_the_hexes_whose_centres_are_nearest_to_it():
    def squared(q, r):
        return q * q + q * r + r * r

    origin = hex_at(20, 20)
    for offset in (hex - origin for hex in within(origin, 4) if hex != origin):
        q, r = axial(offset)
        entered = set()
        for t in (Fraction(n, 121) for n in range(1, 121)):
            near = round(q * t) * STEPS[2] + round(r * t)
            gaps = sorted(
                (squared(axial(hex)[0] - q * t, axial(hex)[1] - r * t), hex)
                for hex in within(near, 1)
            )
            if gaps[0][0] < gaps[1][0]:
                entered.add(gaps[0][1])
        assert set(passed_through(offset)) == entered - {0, offset}


@seeded
@given(st.integers())
def test_a_lookout_agrees_with_looking_afresh(seed):
    chance, board = Random(seed), random_board(seed)
    hexes, lookout = list(board.terrain), Lookout(board, 6)
    eyes = chance.sample(hexes, 5)
    for _ in range(8):
        eyes[chance.randrange(5)] = chance.choice(hexes)
        lookout.post(set(eyes))
        for hex in chance.sample(hexes, 80):
            ranges = [distance(eye, hex) for eye in eyes if in_sight(board, eye, hex)]
            assert lookout.range_to(hex) == min([*ranges, 7])


@seeded
@given(st.integers())
def test_a_route_is_the_cheapest(seed):
    board = random_board(seed)

    def cost(a, b):
        return 1 if board.joined_by_road(a, b) else {"g": None, "s": 7}.get(board.terrain[b], 3)

    network, start = Network(board, cost, 3, 1), hex_at(9, 2)
    cheapest = {found.hex: found.cost for found in network.spread(start)}
    for goal in Random(seed).sample(list(board.terrain), 20):
        route = network.route(start, goal)
        paid = None if route is None else sum(map(cost, [start, *route], route))
        assert paid == cheapest.get(goal)

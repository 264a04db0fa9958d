"""Whole games."""

from functools import partial

import pytest

from pbem.bot import give_orders
from pbem.bot.odds import duels_in
from pbem.bot.sparring import random_orders, straight_orders
from pbem.files.orders import read_orders
from pbem.files.orders.writing import write_orders
from pbem.files.scenario import shipped_scenario, shipped_scenarios
from pbem.model.codec import codec
from pbem.model.state import Position
from pbem.rules import RULE_SETS
from pbem.rules.checks import check_orders
from pbem.workshop.drafting import generate_scenario
from pbem.workshop.games import play_out, states
from tests.rules.worlds import random_scenario


def checked(player, position, seed):
    """As a person's would be: written down, read back, and checked."""
    before = position.force.copy()
    orders = player(position, seed)
    assert position.force == before
    assert not check_orders(position, orders)
    read = read_orders(write_orders(orders), "orders")
    assert not check_orders(position, read)
    return read


@pytest.mark.parametrize("name", shipped_scenarios())
def test_it_plays_each_shipped_scenario_legally(name):
    scenario = shipped_scenario(name)
    end = play_out(scenario, dict.fromkeys(scenario.forces, partial(checked, give_orders)), name)
    assert any(unit.hits for unit in end.units().values())


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(10))
def test_every_player_copes_with_a_random_scenario(rules, seed):
    scenario = random_scenario(seed, rules)
    players = (give_orders, (random_orders, straight_orders)[seed % 2])
    seats = {side: partial(checked, p) for side, p in zip(scenario.forces, players, strict=True)}
    assert play_out(scenario, seats, str(seed)).result


@pytest.mark.parametrize("name", ["assault", "frontier"])
def test_orders_turn_on_the_position_and_seed_alone(name):
    scenario, saved = shipped_scenario(name), codec(Position)
    for state in list(states(scenario, dict.fromkeys(scenario.forces, give_orders), "a"))[:4]:
        position = state.position("german")
        orders = give_orders(position, "b")
        duels_in.cache_clear()
        assert give_orders(saved.validate_json(saved.dump_json(position)), "b") == orders


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("opponent", "least"), [(random_orders, 7), (straight_orders, 5)])
def test_it_beats_the_sparring_players(rules, opponent, least):
    """Of eight games. `benchmarks.opponent` plays enough to measure by."""
    won = 0
    for seed in "abcd":
        scenario = generate_scenario(seed, 8, 21, 14, rules, turns=6, mirror=True)
        for ours, theirs in (("east", "west"), ("west", "east")):
            end = play_out(scenario, {ours: give_orders, theirs: opponent}, seed)
            won += end.result.winner == ours
    assert won >= least

"""Rule K9: the engine's offers, and the orders that answer them by mail."""

from random import Random

import pytest

from pbem.board.hexes import parse_hex
from pbem.rules import rule_set
from pbem.rules.dice import Dice
from pbem.rules.kampfpanzer.actions import Engage, Enter, Entrench
from pbem.rules.kampfpanzer.sequence import Turn
from pbem.rules.turn import close_turn, open_turn, start
from pbem.view import forecast
from tests.kampfpanzer.skirmish import Loaded, Skirmish, orders_of
from tests.rules.worlds import random_scenario

HOLD = "all: fire hold"


def three_a_side():
    german = {f"g{n}": f"pzkw-2 at C{n + 2}" for n in (1, 2, 3)}
    return Skirmish(german, {"p1": "7tp at F3", "p2": "rifle at F5", "p3": "rifle at K5"})


def test_units_act_in_the_order_listed_and_unnamed_ones_last():
    game = three_a_side().play("g3: carry on; g2: targets infantry", HOLD)
    assert game.attacks == ["g3>p1", "g2>p2", "g1>p1"]


def test_a_unit_that_is_called_on_waits_for_its_leader_though_listed_first():
    game = three_a_side().play("g1: carry on; g2: combine g1; g3: fire hold", HOLD)
    assert game.attacks == ["g1+g2>p1"]


def test_units_that_cannot_score_alone_combine_unasked_but_no_more_than_it_takes():
    german = {f"g{n}": f"pzkw-1 at C{n + 2}" for n in (1, 2, 3)}
    game = Skirmish(german, {"p1": "matilda-1 at E4"}, sides={"polish": {"nation": "british"}})
    assert game.play(polish=HOLD).attacks == ["g1+g2>p1"]


def test_max_range_return_fire_and_shoot():
    game = three_a_side()
    game.play("g1: max range 2; g2: fire return; g3: shoot 1, then move A5, fire hold", HOLD)
    assert (game.attacks, game.outcomes("g3")) == (["g3>p1"], ["done"])
    game.play(polish="p1: fire free, targets C4")
    assert (game.attacks, game.at("g3")) == (["p1>g2", "g2>p1"], "A5")


@pytest.mark.parametrize(
    ("posture", "end"), [("halt", "A3"), ("continue", "A5"), ("withdraw", "A2")]
)
def test_on_contact(posture, end):
    game = Skirmish({"g1": "pzkw-3 at A1"}, {"p1": "rifle at A7"}, spotting=[4, 4, 4])
    assert game.play(f"g1: move A5, on contact {posture}", HOLD).at("g1") == end


def test_a_trigger_changes_a_move_under_way():
    game = Skirmish({"g1": "pzkw-3 at A1"}, {"p1": "rifle at A7"}, spotting=[4, 4, 4])
    assert game.play("g1: move A5, when contact then move C1", HOLD).at("g1") == "C1"


def test_waiting_and_following():
    german = {f"g{n}": "pzkw-2 at A1" for n in (1, 2, 3)}
    game = Skirmish(german, {"p1": "rifle at N8"}, spotting=[1, 1, 1])
    game.play("g3: wait for g1, then move C1; g1: wait 3, then move A5; g2: follow g1")
    assert not game.movers
    assert [game.play().at("g1"), game.at("g2"), game.at("g3")] == ["A5", "A4", "C1"]


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ("g1: move A1, fire free", "will not move"),
        ("g1: move A1, targets tank", "does not fire"),
        ("g1: fire hold, opportunity yes", "holds all its fire"),
        ("g1: targets contact-3", "cannot attack contact-3"),
        ("g1: combine g2; g2: move A1", "cannot move if it joins in"),
    ],
)
def test_futile_orders_get_a_warning(orders, warning):
    (fault,) = forecast(three_a_side().state.position("german"), orders_of(orders)).warnings
    assert warning in fault.cause


@pytest.mark.parametrize(
    "action",
    [
        Engage(("p1",), "contact-1"),
        Engage(("g1", "g1"), "contact-1"),
        Engage((), "contact-1"),
        Engage(("g1",), "contact-9"),
        Engage(("g1",), "contact-1", close=True),
        Enter("g1", parse_hex("C2")),
        Entrench("g1"),
    ],
)
def test_the_engine_refuses_what_it_did_not_offer(action):
    turn = Turn(open_turn(three_a_side().state, {}, Loaded()))
    with pytest.raises(ValueError, match="not on offer"):
        turn.apply(action)
    turn.apply(Engage(("g1", "g3"), "contact-1"))
    assert turn.offer.side == "polish"


def test_games_of_random_legal_actions_end_and_keep_the_rules():
    rules, kinds = rule_set("kampfpanzer"), set()
    for seed in range(40):
        chance, state = Random(seed), start(random_scenario(seed, "kampfpanzer"))
        while not state.result:
            field = open_turn(state, {}, Dice(str(seed)))
            turn = Turn(field) if state.turn else None
            while turn and (offer := turn.offer):
                actions = [action for unit in offer.units() for action in offer.actions(unit)]
                turn.apply(chance.choice(actions * 2 + [None]))
                for stack in field.stacks.values():
                    assert len({unit.side for unit in stack}) == 1
                    assert len(stack) <= rules.stacking(state.setting, "")
            before, (state, events) = state, close_turn(field)
            attacks = [event for event in events["referee"] if event.kind == "attack"]
            firers = [id for attack in attacks for id in attack.attackers]
            movers = {event.unit for event in events["referee"] if event.kind == "move"}
            assert len(firers) == len(set(firers))
            assert not movers.intersection(firers)
            assert not any(before.units()[id].hits for id in (*movers, *firers))
            kinds.update(attack.mode for attack in attacks)
    assert kinds == {"direct", "opportunity", "assault", "mine"}


def test_a_forecast_counts_on_an_assault_being_made_but_not_on_a_recovery():
    game = Skirmish({"i1": "rifle at C3", "g1": "pzkw-3 at A1, 1 hit"}, {"p1": "7tp at D3"})
    orders = orders_of("i1: assault contact-1, then move B3; g1: move A5")
    plans = forecast(game.state.position("german"), orders).plans
    ended = [(turn, event.outcome) for turn, event in plans["i1"].events if event.kind == "step"]
    assert ended == [(1, "done"), (2, "done")]
    assert not plans["g1"].events

"""Two simple players, against which the computer player is measured."""

from random import Random

from pbem.board.hexes import Hex, distance
from pbem.bot.legal import legal
from pbem.bot.situation import Situation, middle
from pbem.model.orders import Fire, OnContact, Orders, Postures, Step, UnitOrder, Verb
from pbem.model.state import Position
from pbem.model.units import Status, Unit

_AIMED = (Verb.BOMBARD, Verb.AMBUSH, Verb.ASSAULT, Verb.OVERRUN, Verb.CLEAR_MINES)
_PLAIN = (Verb.TAKE_COVER, Verb.DIG_IN, Verb.UNLOAD, Verb.PULL_OFF, Verb.STOP)


def random_orders(position: Position, seed: str) -> Orders:
    """Legal orders with no plan behind them."""
    situation = Situation(position, seed)
    chance, orders = situation.chance, {}
    for unit in situation.units:
        if unit.status is Status.UNDEPLOYED:
            steps = [Step(Verb.DEPLOY, (chance.choice(unit.zone),))]
        else:
            steps = [_random_step(situation, unit, chance) for _ in range(chance.randint(1, 2))]
        postures = Postures(chance.choice(list(Fire)), chance.choice(list(OnContact)))
        orders[unit.id] = UnitOrder(tuple(steps), postures)
    return legal(position, orders)


def _random_step(situation: Situation, unit: Unit, chance: Random) -> Step:
    abilities = situation.abilities[unit.id]
    others = [verb for verb in (*_AIMED, *_PLAIN) if verb in abilities]
    moves = Verb.MOVE in abilities and chance.random() < 0.6
    verb = Verb.MOVE if moves or not others else chance.choice(others)
    if verb in _PLAIN:
        return Step(verb)
    radius = unit.counter.move if verb is Verb.MOVE else abilities[verb].range
    return Step(verb, (chance.choice(situation.board.within(unit.hex, radius)),))


def straight_orders(position: Position, seed: str, headlong: bool = False) -> Orders:
    """Every unit drives at the objective, and passengers get down when they are there.

    They halt to fight what they meet, or if `headlong`, fire on the move and keep going.
    """
    situation = Situation(position, seed)
    goals = [hex for goal in situation.victory.hold for hex in goal.hexes]
    goals = goals or [middle(situation.board.terrain)]
    postures = Postures(Fire.FREE, OnContact.CONTINUE) if headlong else Postures()
    orders = {}
    for unit in situation.units:
        if unit.status is not Status.UNDEPLOYED:
            steps = _drive(situation, unit, goals)
            orders[unit.id] = UnitOrder(steps, postures)
    return legal(position, orders)


def _drive(situation: Situation, unit: Unit, goals: list[Hex]) -> tuple[Step, ...]:
    stacks, size = situation.stacks, 1 + bool(unit.passenger)
    unload = (Step(Verb.UNLOAD),) if unit.passenger else ()
    if unit.hex in goals or not unit.counter.move:
        return unload
    near = {hex for goal in goals for hex in situation.board.within(goal, 2)}
    goal = min(
        near,
        key=lambda hex: (
            stacks[hex] + size > situation.stacking,
            min(distance(hex, goal) for goal in goals),
            stacks[hex],
            distance(hex, unit.hex),
            hex,
        ),
    )
    stacks[goal] += size
    return (Step(Verb.MOVE, (goal,)), *unload)

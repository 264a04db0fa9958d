"""The frame of a turn, whichever rule set fills it."""

from collections.abc import Mapping

from pbem.model.events import Note, Played
from pbem.model.knowledge import FeatureKind
from pbem.model.orders import Orders
from pbem.model.state import Scenario, State
from pbem.model.units import Status
from pbem.rules import rule_set
from pbem.rules.battle import Battle
from pbem.rules.dice import Dice
from pbem.rules.field import Field
from pbem.rules.issuing import issue
from pbem.rules.setup import deploy, reinforce, take_road
from pbem.rules.victory import mark_holders, result_of


def start(scenario: Scenario) -> State:
    rules = rule_set(scenario.setting.rules)
    forces = dict(sorted(scenario.forces.items()))
    laid = [feature for force in forces.values() for feature in force.features]
    wrecks = [feature for feature in laid if feature.kind is FeatureKind.WRECK]
    features = tuple(sorted([*set(laid).difference(wrecks), *wrecks]))  # both may mine one hex
    battle: Battle = rules.battle(State(scenario.setting, 0, forces, features), Dice(""))
    for unit in battle.units.values():
        if unit.on_map:
            take_road(battle, unit)
    if all(unit.status is not Status.UNDEPLOYED for unit in battle.units.values()):
        battle.state.turn = 1
        battle.begin(0)
        rules.spot(battle)
        mark_holders(battle.state)
    return battle.state


def resolve(state: State, orders: Mapping[str, Orders], dice: Dice) -> Played:
    """The orders must have passed `check_orders`. A side with none gives no new ones."""
    battle = open_turn(state, orders, dice)
    if state.turn:
        rule_set(state.setting.rules).play(battle, orders)
    return close_turn(battle)


def open_turn(state: State, orders: Mapping[str, Orders], dice: Dice) -> Battle:
    rules = rule_set(state.setting.rules)
    battle: Field = rules.battle(state, dice)
    ambushes = [(unit, unit.ambush) for unit in battle.units.values() if unit.ambush]
    for side, given in orders.items():
        issue(battle.forces[side], given)
    for unit, hex in ambushes:
        if not unit.ambush:
            battle.note(unit, Note.AMBUSH_LIFTED, hex)
    if state.turn:
        reinforce(battle, rules)
    else:
        deploy(battle, rules)
        battle.now += 1  # off the clock's zero, which stands for "never fired"
    rules.spot(battle)
    return battle


def close_turn(battle: Battle) -> Played:
    state = battle.state
    mark_holders(state)
    state.result = result_of(state) if state.turn else None
    state.turn += 1
    return battle.played()

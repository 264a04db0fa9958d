"""What is legal in a scenario, but unlikely to be what its designer meant."""

from collections.abc import Collection, Iterator

from pbem.board.hexes import Hex, label
from pbem.bot.ways import Ways
from pbem.model.orders import Verb
from pbem.model.state import Force, Position, Scenario
from pbem.model.units import Unit
from pbem.rules import rule_set


def doubts(scenario: Scenario) -> Iterator[str]:
    for side, force in scenario.forces.items():
        yield from (f"{side} {doubt}" for doubt in _doubts(scenario, force))


def _doubts(scenario: Scenario, force: Force) -> Iterator[str]:
    position, victory = Position(scenario.setting, 1, force), force.side.victory
    board, turns = scenario.setting.board, scenario.setting.turns
    if not force.side.briefing:
        yield "has no briefing."
    if not (any(victory.kills.values()) or victory.hold or victory.exits or victory.bonus):
        yield "has no way to score."
    for goal in victory.hold:
        if not _can_reach(position, goal.hexes):
            yield f"has no unit that can reach {goal.name} by turn {turns}."
    for way in victory.exits:
        edge = [hex for hex in board.terrain if way.edge in board.edges(hex)]
        if not _can_reach(position, edge):
            yield f"has no unit that can reach the {way.edge} edge by turn {turns}."
    mines = set().union(*(other.minefields for other in scenario.forces.values()))
    for unit in force.units.values():
        if not unit.zone and not unit.carrier and unit.hex in mines:
            yield f"unit {unit.id} starts in the minefield at {label(unit.hex)}."


def _can_reach(position: Position, goals: Collection[Hex]) -> bool:
    rules = rule_set(position.setting.rules)
    abilities = rules.abilities(position)

    def in_time(unit: Unit) -> bool:
        starts = unit.zone or (unit.hex,)
        if Verb.MOVE not in abilities[unit.id]:
            return any(hex in goals for hex in starts)
        ways = Ways(rules.network(position, unit), goals, set())
        turns = position.setting.turns - max(unit.due - 1, 0)
        costs = (ways.cost(hex) for hex in starts)
        return any(cost is not None and cost <= 2 * unit.counter.move * turns for cost in costs)

    return any(map(in_time, position.force.units.values()))

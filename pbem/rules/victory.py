"""Rule 7.2: the end of a game, and its score."""

from collections.abc import Iterator
from dataclasses import replace

from pbem.board.hexes import Hex
from pbem.model.state import Force, Result, Score, State
from pbem.model.units import Status


def mark_holders(state: State) -> None:
    forces = state.forces.values()
    prizes = {hex for force in forces for hex in force.side.victory.objective_hexes}
    for force in forces:
        held = {unit.hex for unit in force.units.values() if unit.on_map and unit.hex in prizes}
        state.holders |= dict.fromkeys(sorted(held), force.side.name)


def result_of(state: State) -> Result | None:
    """How the game ends, if it does, with the open turn played."""
    gone = [side for side, force in state.forces.items() if not _has_units(force)]
    if gone:
        who = (
            f"the {gone[0].capitalize()} side has no" if len(gone) == 1 else "neither side has any"
        )
        return _by_score(state, f"{who} units left on the map or to come")
    if state.turn >= state.setting.turns:
        return _by_score(state, "the last turn has been played")
    return None


def conclude(state: State, reason: str, winner: str | None = None, by_score: bool = False) -> State:
    """End a game early: by resignation, an agreed draw, or the referee's word."""
    result = _by_score(state, reason)
    return replace(state, result=result if by_score else replace(result, winner=winner))


def _has_units(force: Force) -> bool:
    return any(unit.in_play for unit in force.units.values())


def _by_score(state: State, reason: str) -> Result:
    result = Result(None, reason, {side: tuple(_scores(state, side)) for side in state.forces})
    best = max(map(result.total, state.forces))
    leaders = [side for side in state.forces if result.total(side) == best]
    return replace(result, winner=leaders[0] if len(leaders) == 1 else None)


def _scores(state: State, side: str) -> Iterator[Score]:
    force = state.forces[side]
    victory = force.side.victory
    kills = [u for u in state.units().values() if u.side != side and u.status is Status.DESTROYED]
    if points := sum(victory.points_for_killing(unit.counter) for unit in kills):
        yield Score(f"enemy units destroyed: {len(kills)}", float(points))
    for goal in victory.hold:
        held = sum(_holds(state, side, hex) for hex in goal.hexes)
        reason = f"hexes held at {goal.name}: {held} of {len(goal.hexes)}"
        yield Score(reason, float(held * goal.points))
    for way in victory.exits:
        left = sum(
            unit.status is Status.EXITED
            and way.edge in state.setting.board.edges(unit.hex)
            and (not way.classes or unit.counter.unit_class in way.classes)
            for unit in force.units.values()
        )
        yield Score(f"units that left by the {way.edge} edge: {left}", float(left * way.points))
    if victory.bonus:
        yield Score("bonus", float(victory.bonus))


def _holds(state: State, side: str, hex: Hex) -> bool:
    """A side left alone on the field holds all of it."""
    left = [name for name, force in state.forces.items() if _has_units(force)]
    return left == [side] if len(left) == 1 else state.holders.get(hex) == side

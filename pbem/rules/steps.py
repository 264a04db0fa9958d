"""How far a unit has got with its steps, in any rule set."""

from collections.abc import Callable, Iterable

from pbem.board.hexes import Hex, distance
from pbem.model.orders import TRAVEL, Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.battle import Battle

_MOVES = TRAVEL | {Verb.OVERRUN, Verb.EXIT}
_MOVE = Verb.MOVE  # an enum is slow to look in
_FALLING_BACK = (Reaction.WITHDRAWING, Reaction.LEAVING_MINES)


def move_left(unit: Unit) -> bool:
    """To arrive in the last hex of a step is not a move."""
    if unit.reaction in _FALLING_BACK:
        return True
    steps = unit.steps[1:] if unit.owed and _only_to_arrive(unit) else unit.steps
    return any(step.verb in _MOVES for step in steps) if steps else False


def _only_to_arrive(unit: Unit) -> bool:
    match unit.steps[0].verb if unit.steps else None:
        case Verb.MOVE:
            return unit.steps[0].hexes == (unit.hex,)
        case Verb.OVERRUN:
            return bool(unit.progress)
    return False


def is_free(unit: Unit) -> bool:
    """It has a step to get on with, and nothing to finish first (rule 3.3)."""
    return bool(unit.steps) and not unit.owed and not unit.reaction and unit.on_map


def end_finished[F: Battle](
    field: F, units: Iterable[Unit], over: Callable[[F, Unit, Step], Outcome | None]
) -> None:
    """End each step that needs no more time. One unit's may release another that waits for it."""
    busy = [unit for unit in units if unit.steps and not _on_the_way(unit) and is_free(unit)]
    while ended := [(u, end) for u in busy if u.steps and (end := over(field, u, u.steps[0]))]:
        for unit, outcome in ended:
            step = unit.steps[0]
            if step.verb is Verb.STOP:
                unit.steps = (step,)
            if step.postures:
                unit.postures |= step.postures
            field.end_step(unit, outcome)
        released = {unit.id for unit, _ in ended}
        busy = [u for u in busy if u.steps and (u.id in released or u.steps[0].unit)]


def _on_the_way(unit: Unit) -> bool:
    """The usual case, and quick to rule out."""
    step = unit.steps[0]
    return step.verb is _MOVE and step.hexes[-1] != unit.hex


def step_over(field: Battle, unit: Unit, step: Step) -> Outcome | None:
    match step.verb:
        case Verb.MOVE:
            done = unit.hex == step.hexes[-1] and all(hex == unit.hex for hex in step.hexes)
        case Verb.WAIT | Verb.SHOOT:
            done = unit.progress >= (1 if step.count is None else step.count)
        case Verb.WAIT_UNTIL:
            done = field.increment >= (step.count or 0)
        case Verb.WAIT_FOR:
            done = _finished(field.units[step.unit])
        case Verb.TAKE_COVER:
            done = unit.hex in field.board.cover and not unit.route
        case Verb.FOLLOW:
            return _followed(unit, field.units[step.unit])
        case _:
            done = step.verb in (Verb.POSTURE, Verb.STOP, Verb.DEPLOY)
    return Outcome.DONE if done else None


def _finished(unit: Unit) -> bool:
    return not unit.in_play or not (unit.steps or unit.owed)


def _followed(unit: Unit, leader: Unit) -> Outcome | None:
    if not leader.in_play:
        return Outcome.NOT_THERE
    return Outcome.DONE if _finished(leader) and distance(unit.hex, leader.hex) <= 1 else None


def pass_waypoint(unit: Unit, hex: Hex) -> None:
    """So that a step always shows what is still to do. The last stays until the step ends."""
    while unit.steps and (step := unit.steps[0]).verb is _MOVE:
        if step.hexes[0] != hex or len(step.hexes) == 1:
            return
        unit.steps = (Step(_MOVE, step.hexes[1:]), *unit.steps[1:])

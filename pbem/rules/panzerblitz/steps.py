"""The steps that take time but no MF: waiting, postures, digging in and setting an ambush."""

from collections.abc import Iterable

from pbem.board.hexes import distance
from pbem.model.events import Note
from pbem.model.orders import Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.panzerblitz.ambush import why_no_ambush
from pbem.rules.panzerblitz.field import Field

INCREMENTS_OF_WORK = 2
"""Rules 4.4 and 5.12."""

_MOVES = frozenset({Verb.MOVE, Verb.FOLLOW, Verb.TAKE_COVER, Verb.OVERRUN, Verb.EXIT})
_TIMED = frozenset({Verb.WAIT, Verb.DIG_IN, Verb.AMBUSH})


def move_left(unit: Unit) -> bool:
    if unit.reaction in (Reaction.WITHDRAWING, Reaction.LEAVING_MINES):
        return True
    return any(step.verb in _MOVES for step in unit.steps) if unit.steps else False


def is_free(unit: Unit) -> bool:
    """It has a step to get on with, and nothing to finish first (rule 3.3)."""
    return bool(unit.steps) and not unit.owed and not unit.reaction and unit.on_map


def settle(field: Field, units: Iterable[Unit]) -> None:
    """End each step that needs no more time. One unit's may release another that waits for it."""
    busy = [unit for unit in units if unit.steps and is_free(unit)]
    while ended := [(u, end) for u in busy if u.steps and (end := _over(field, u, u.steps[0]))]:
        for unit, outcome in ended:
            step = unit.steps[0]
            if step.verb is Verb.STOP:
                unit.steps = (step,)
            if step.postures:
                unit.postures |= step.postures
            field.end_step(unit, outcome)
        released = {unit.id for unit, _ in ended}
        busy = [u for u in busy if u.steps and (u.id in released or u.steps[0].unit)]


def _over(field: Field, unit: Unit, step: Step) -> Outcome | None:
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
        case Verb.OVERRUN:
            done = bool(unit.progress)
        case Verb.FOLLOW:
            return _followed(unit, field.units[step.unit])
        case Verb.DIG_IN:
            return _dug_in(field, unit)
        case Verb.AMBUSH if not unit.ambush:
            return why_no_ambush(field.board, unit.counter, unit.hex, step.hexes[0])
        case _:
            done = step.verb in (Verb.POSTURE, Verb.STOP, Verb.DEPLOY)
    return Outcome.DONE if done else None


def _finished(unit: Unit) -> bool:
    return not unit.in_play or not (unit.steps or unit.owed)


def _followed(unit: Unit, leader: Unit) -> Outcome | None:
    if not leader.in_play:
        return Outcome.NOT_THERE
    return Outcome.DONE if _finished(leader) and distance(unit.hex, leader.hex) <= 1 else None


def _dug_in(field: Field, unit: Unit) -> Outcome | None:
    if unit.hex not in field.board.cover:
        return Outcome.NO_COVER
    return Outcome.DONE if unit.dug_in else None


def at_work(units: Iterable[Unit]) -> list[tuple[Unit, tuple[Step, ...]]]:
    """As an increment begins: who will spend the whole of it on a timed step."""
    return [(u, u.steps) for u in units if u.steps and u.steps[0].verb in _TIMED and is_free(u)]


def finish_work(field: Field, workers: Iterable[tuple[Unit, tuple[Step, ...]]]) -> None:
    for unit, steps in workers:
        step = steps[0]
        if unit.steps is not steps or (step.verb is Verb.AMBUSH and unit.ambush in step.hexes):
            continue
        unit.progress += 1
        if step.verb is Verb.DIG_IN and unit.progress >= INCREMENTS_OF_WORK:
            unit.dug_in = field.stirred = True
            field.note(unit, Note.DUG_IN)
        elif step.verb is Verb.AMBUSH and unit.progress >= INCREMENTS_OF_WORK:
            unit.ambush = step.hexes[0]
            field.note(unit, Note.AMBUSH_SET, unit.ambush)

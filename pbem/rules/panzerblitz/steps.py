"""The steps that take time but no MF: waiting, postures, digging in and setting an ambush."""

from collections.abc import Iterable

from pbem.model.events import Note
from pbem.model.orders import Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.panzerblitz.ambush import why_no_ambush
from pbem.rules.panzerblitz.field import Field
from pbem.rules.steps import end_finished, is_free, step_over

INCREMENTS_OF_WORK = 2
"""Rules 4.4 and 5.12."""

_TIMED = frozenset({Verb.WAIT, Verb.DIG_IN, Verb.AMBUSH})


def settle(field: Field, units: Iterable[Unit]) -> None:
    end_finished(field, units, _over)


def _over(field: Field, unit: Unit, step: Step) -> Outcome | None:
    match step.verb:
        case Verb.OVERRUN:
            return Outcome.DONE if unit.progress else None
        case Verb.DIG_IN:
            return _dug_in(field, unit)
        case Verb.AMBUSH if not unit.ambush:
            return why_no_ambush(field.board, unit.counter, unit.hex, step.hexes[0])
    return step_over(field, unit, step)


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
            if steps[1:2] == (Step(Verb.DIG_IN),):  # it digs while it waits, not afterwards
                unit.steps, unit.progress = (steps[1], step, *steps[2:]), 0

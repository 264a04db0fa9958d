"""Rule K9.2: keeping each unit's steps up to date as the turn goes on."""

from collections.abc import Iterable

from pbem.model.orders import Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.scenario import REFEREE
from pbem.model.units import Unit
from pbem.rules.kampfpanzer.field import Field
from pbem.rules.kampfpanzer.sight import spot
from pbem.rules.reactions import alert_within, react
from pbem.rules.steps import end_finished, step_over


def doing(unit: Unit) -> Verb | None:
    return unit.steps[0].verb if unit.steps else None


def take_stock(field: Field) -> None:
    """After anything has happened: what is seen, which steps are over, and who reacts.

    It goes on until nothing changes, so that doing it again after a hidden move tells nobody.
    """
    spot(field)
    if not field.unsettled:
        return
    units = [field.units[id] for id in sorted(field.unsettled | field.attending)]
    before = None
    while before != (before := _progress(field, units)):
        end_finished(field, units, _over)
        react(field, units)
    field.unsettled.clear()
    for unit in units:
        _keep_watch(field, unit)


def _keep_watch(field: Field, unit: Unit) -> None:
    """Note what could unsettle it next."""
    field.attending.discard(unit.id)
    field.alert[unit.side].pop(unit.id, None)
    if unit.steps and unit.steps[0].unit:
        field.attending.add(unit.id)
    if unit.on_map and (far := alert_within(field, unit)):
        field.alert[unit.side][unit.id] = far


def _progress(field: Field, units: list[Unit]) -> tuple[int, int]:
    return len(field.events[REFEREE]), len([unit for unit in units if unit.reaction])


def _over(field: Field, unit: Unit, step: Step) -> Outcome | None:
    if step.verb is Verb.DIG_IN:
        return Outcome.DONE if unit.dug_in else None
    if step.verb is Verb.ASSAULT:
        return Outcome.DONE if unit.progress >= (step.count or 1) else None
    return step_over(field, unit, step)


def count_attack(units: Iterable[Unit], close: bool) -> None:
    for unit in units:
        if doing(unit) is Verb.SHOOT or (close and doing(unit) is Verb.ASSAULT):
            unit.progress += 1


def waiting(field: Field) -> list[tuple[Unit, tuple[Step, ...]]]:
    """As a phase begins."""
    return [(u, u.steps) for u in field.units.values() if u.on_map and doing(u) is Verb.WAIT]


def count_phase(waiters: Iterable[tuple[Unit, tuple[Step, ...]]]) -> None:
    for unit, steps in waiters:
        unit.progress += unit.steps is steps


def give_up_waiting(field: Field) -> None:
    """Rule K10.2: a unit that has found no room all through the movement phase."""
    for outlook in field.outlooks.values():
        for unit in outlook.ready():
            if unit.held_up:
                field.end_step(unit, Outcome.HEX_FULL)

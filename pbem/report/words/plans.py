"""What each unit will do under the orders on file, and when."""

from collections.abc import Iterator
from itertools import groupby

from pbem.board.hexes import label
from pbem.files.writing import write_postures, write_step
from pbem.model.events import Moved, Noted, StepEnded
from pbem.model.orders import Orders, Postures, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Status, Unit
from pbem.report.page.blocks import Block, Heading, Line, Paragraph, Points, Roster, Tone, strong
from pbem.report.words.doings import NOTED_AS, TRAVELS, note_clause, steps_in_words
from pbem.report.words.phrases import capital, grouped, listed, when
from pbem.report.words.roster import own_postures, postures_key, unit_entry, usual_postures
from pbem.view import Forecast, Foreseen, Plan, View


def warnings(view: View, forecast: Forecast) -> list[Line]:
    """The rules' advice, and any step that is bound to fail."""
    lines = [Line(f"{fault.cause} {fault.fix}".strip(), Tone.ALERT) for fault in forecast.warnings]
    advised = {fault.unit for fault in forecast.warnings}
    for id, plan in forecast.plans.items():
        for turn, event in plan.events:
            failed = isinstance(event, StepEnded) and event.outcome is not Outcome.DONE
            if failed and id not in advised:
                time = when(view, event.increment) + f" of turn {turn}" * (turn != view.turn)
                lines.append(Line(f"{strong(id)} {_happening(event, time)}.", Tone.ALERT))
    return lines


def plans(view: View, orders: Orders, forecast: Forecast) -> Iterator[Block]:
    yield Heading("Your orders on file")
    if defaults := write_postures(orders.defaults):
        yield Points([Line(defaults, label="For every unit")])
    usual = usual_postures(plan.postures for plan in forecast.plans.values())
    entries, idle = [], []
    for id, plan in forecast.plans.items():
        unit = view.units[id]
        lines = list(_plan(view, unit, plan, orders, usual))
        if lines or id in orders.units:
            entries.append(unit_entry(view, unit, lines))
        else:
            idle.append(unit)
    if entries:
        yield Roster(entries)
    if idle:
        places = listed(f"{strong(unit.id)} {_whereabouts(unit)}" for unit in idle)
        yield Points([Line(f"{places}.", label="Without orders")])
    yield postures_key(view, usual)
    caveat = "Timings assume that no enemy is met. Fire, contact and mines can all upset them."
    yield Paragraph(caveat, small=True)


def _whereabouts(unit: Unit) -> str:
    if unit.carrier:
        return f"aboard {strong(unit.carrier)}"
    due = f" from turn {unit.due}" if unit.status is Status.DUE else ""
    return f"at {label(unit.hex)}{due}"


def _plan(view: View, unit: Unit, plan: Plan, orders: Orders, usual: Postures) -> Iterator[Line]:
    order = orders.units.get(unit.id)
    if order and order.steps is not None:
        yield Line(strong(steps_in_words(order.steps) or "stop"), label="Ordered")
    elif plan.steps:
        yield Line(steps_in_words(plan.steps), label="Carried over")
    if order and (given := write_postures(order.postures)):
        yield Line(strong(given), label="Postures set")
        usual |= order.postures
    yield from own_postures(view, plan.postures, usual)
    for turn, foreseen in grouped(plan.events, lambda each: each.turn).items():
        if words := "; ".join(_timetable(view, foreseen)):
            now = turn == view.turn
            tone = Tone.PLAIN if now else Tone.ROUTINE
            yield Line(f"{words}.", tone, label="This turn" if now else f"On turn {turn}")
    if plan.end.hex != unit.hex and plan.end.status is Status.ACTIVE and view.turn:
        aboard = f", aboard {strong(plan.end.carrier)}" if plan.end.carrier else ""
        unfinished = ", with more to do" if plan.end.steps else ""
        yield Line(capital(f"ends this turn at {strong(label(plan.end.hex))}{aboard}{unfinished}."))


def _timetable(view: View, foreseen: list[Foreseen]) -> Iterator[str]:
    events = [each.event for each in foreseen]
    last_move = None
    for moving, run in groupby(events, lambda event: isinstance(event, Moved)):
        if moving:
            pulses = grouped((e for e in run if isinstance(e, Moved)), lambda e: e.increment)
            last_move = max(pulses)
            yield ", ".join(
                " ".join(label(move.to) for move in moves) + when(view, increment)
                for increment, moves in pulses.items()
            )
            continue
        for event in run:
            if not _goes_without_saying(event, last_move):
                yield _happening(event, when(view, event.increment))


def _goes_without_saying(event: Moved | Noted | StepEnded, last_move: int | None) -> bool:
    if not isinstance(event, StepEnded) or event.outcome is not Outcome.DONE:
        return False
    verb = event.step.verb
    return verb in NOTED_AS or (verb in TRAVELS and event.increment == last_move)


def _happening(event: Moved | Noted | StepEnded, time: str) -> str:
    if isinstance(event, Noted):
        clause = note_clause(event, foreseen=True)
        return f"{clause.verb} {clause.rest}{time}"
    assert isinstance(event, StepEnded)
    step, hex = write_step(event.step), label(event.hex)
    if event.outcome is not Outcome.DONE:
        return f"will give up '{step}' at {hex}{time}: {event.outcome.words}"
    if event.step.verb in TRAVELS:
        return f"arrives at {hex}{time}"
    return f"{'takes up' if event.step.verb is Verb.POSTURE else 'finishes'} '{step}'{time}"

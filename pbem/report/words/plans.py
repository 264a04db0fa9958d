"""What each unit will do under the orders on file, and when."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pbem.board.hexes import Hex, label
from pbem.files.orders.writing import write_order, write_postures, write_step
from pbem.model.events import Moved, Noted, StepEnded
from pbem.model.orders import TRAVEL, Orders, Postures, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Status, Unit
from pbem.model.wording import listed
from pbem.report.page.blocks import (
    Block,
    Entry,
    Heading,
    Line,
    Paragraph,
    Points,
    Roster,
    Tone,
    strong,
)
from pbem.report.words.doings import NOTED_AS, note_clause, steps_left
from pbem.report.words.phrases import contact_name, grouped, named, when
from pbem.report.words.roster import by_name, own_postures, postures_key, unit_entry, usual_postures
from pbem.view import Forecast, Plan, View

type Deed = Moved | Noted | StepEnded


def warnings(view: View, forecast: Forecast) -> list[Line]:
    """The rules' advice, and any step that is bound to fail."""
    lines = [
        Line(" ".join([*(fault.cause for fault in alike), fix]).strip(), Tone.ALERT)
        for fix, alike in grouped(forecast.warnings, lambda fault: fault.fix).items()
    ]
    advised = {fault.unit for fault in forecast.warnings}
    for id, plan in forecast.plans.items():
        for turn, event in plan.events:
            failed = isinstance(event, StepEnded) and event.outcome is not Outcome.DONE
            if failed and id not in advised:
                time = when(view, event.increment) + f" of turn {turn}" * (turn != view.turn)
                lines.append(Line(f"{strong(id)} {_happening(event, time)}.", Tone.ALERT))
    return [*lines, *_into_the_enemy(view, forecast)]


def _into_the_enemy(view: View, forecast: Forecast) -> Iterator[Line]:
    """A route is chosen whatever stands on it."""
    held = {contact.hex: contact for contact in view.contacts.values() if contact.in_sight}
    bound_for: dict[Hex, list[str]] = {}
    for id, plan in forecast.plans.items():
        moves = (e.to for turn, e in plan.events if turn == view.turn and isinstance(e, Moved))
        hex = next((hex for hex in moves if hex in held), None)
        if hex and all(step.verb is not Verb.OVERRUN for step in plan.steps):
            bound_for.setdefault(hex, []).append(id)
    for hex, ids in bound_for.items():
        words = f"The way for {named(ids)} leads into {label(hex)}, which is held by"
        yield Line(f"{words} {contact_name(held[hex])}.", Tone.ALERT)


def plans(view: View, orders: Orders, forecast: Forecast) -> Iterator[Block]:
    yield Heading("Your orders on file")
    if defaults := write_postures(orders.defaults):
        yield Points([Line(defaults, label="For every unit")])
    if len(orders.units) > 1 and view.turn and any(i.in_turns for i in view.rules.increments):
        yield Points([Line(f"{', '.join(map(strong, orders.units))}.", label="First to act")])
    usual = usual_postures(plan.postures for plan in forecast.plans.values())
    entries, idle = [], []
    for unit in by_name(view.units[id] for id in forecast.plans):
        plan = forecast.plans[unit.id]
        lines = list(_plan(view, unit, plan, orders, usual))
        if lines or plan.end.hex != unit.hex:
            entries.append(_entry(view, unit, plan.end, lines))
        else:
            idle.append(unit)
    if entries:
        yield Roster(entries)
    if idle:
        places = listed(f"{strong(unit.id)} {_whereabouts(unit)}" for unit in idle)
        yield Points([Line(f"{places}.", label="Without orders")])
    yield postures_key(view, usual)
    caveat = (
        "An arrow shows where a unit will end this turn. All timings assume that it meets no enemy"
        " and does not stop to fire."
    )
    if view.turn and entries:
        yield Paragraph(caveat, small=True)


def _whereabouts(unit: Unit) -> str:
    if unit.carrier:
        return f"aboard {strong(unit.carrier)}"
    due = f" from turn {unit.due}" if unit.status is Status.DUE else ""
    return f"at {label(unit.hex)}{due}"


def _entry(view: View, unit: Unit, end: Unit, lines: list[Line]) -> Entry:
    if unit.carrier:
        lines = [Line(f"Starts aboard {strong(unit.carrier)}."), *lines]
    if unit.status is Status.UNDEPLOYED:
        return unit_entry(view, end, lines)
    if end.hex == unit.hex:
        return unit_entry(view, unit, lines)
    entry = unit_entry(view, replace(unit, hex=end.hex, status=Status.ACTIVE), lines)
    return replace(entry, hex=f"{label(unit.hex)} → {entry.hex}")


def _plan(view: View, unit: Unit, plan: Plan, orders: Orders, usual: Postures) -> Iterator[Line]:
    order = orders.units.get(unit.id)
    if order:
        yield Line(strong(write_order(order)), label="You ordered")
        usual |= order.postures
    if plan.steps and (not order or order.steps is None):
        yield Line(steps_left(unit), label="Carried over")
    yield from own_postures(view, plan.postures, usual)
    for turn, foreseen in grouped(plan.events, lambda each: each.turn).items():
        now = turn == view.turn
        if words := "; ".join(_timetable(view, [each.event for each in foreseen], now)):
            tone = Tone.PLAIN if now else Tone.ROUTINE
            yield Line(f"{words}.", tone, label="This turn" if now else f"In turn {turn}")


def _timetable(view: View, events: list[Deed], in_full: bool) -> Iterator[str]:
    last_move = None
    for moving, run in groupby(events, lambda event: isinstance(event, Moved)):
        deeds = list(run)
        if moving:
            moves = [deed for deed in deeds if isinstance(deed, Moved)]
            last_move = moves[-1].increment
            yield _route(view, moves) if in_full else f"gets to {_route(view, moves[-1:])}"
        else:
            worth_saying = (deed for deed in deeds if not _goes_without_saying(deed, last_move))
            yield from (_happening(deed, when(view, deed.increment)) for deed in worth_saying)


def _route(view: View, moves: list[Moved]) -> str:
    return ", ".join(
        " ".join(label(move.to) for move in alike) + when(view, increment)
        for increment, alike in grouped(moves, lambda move: move.increment).items()
    )


def _goes_without_saying(event: Deed, last_move: int | None) -> bool:
    if not isinstance(event, StepEnded) or event.outcome is not Outcome.DONE:
        return False
    verb = event.step.verb
    return verb in NOTED_AS or (verb in TRAVEL and event.increment == last_move)


def _happening(event: Deed, time: str) -> str:
    if isinstance(event, Noted):
        clause = note_clause(event, foreseen=True)
        return f"{clause.verb} {clause.rest}{time}"
    assert isinstance(event, StepEnded)
    step, hex = write_step(event.step), label(event.hex)
    if event.outcome is not Outcome.DONE:
        return f"will give up '{step}' at {hex}{time}: {event.outcome.words}"
    if event.step.verb in TRAVEL:
        return f"arrives at {hex}{time}"
    if event.step.verb is Verb.BOMBARD:
        return f"fires on {label(event.step.hexes[0])} for the last time{time}"
    return f"{'takes up' if event.step.verb is Verb.POSTURE else 'finishes'} '{step}'{time}"

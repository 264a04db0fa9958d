"""Orders that are legal, but unlikely to do what the player hopes."""

from collections.abc import Iterator

from pbem.board.hexes import label
from pbem.model.counters import is_armed
from pbem.model.faults import Fault
from pbem.model.orders import Fire, Orders, UnitOrder, Verb
from pbem.model.units import Unit
from pbem.rules.features import mined
from pbem.rules.issuing import with_orders
from pbem.rules.panzerblitz.field import Outlook
from pbem.rules.panzerblitz.tables import FIRE_INCREMENTS
from pbem.rules.steps import move_left

_OPEN_ENDED = {Verb.BOMBARD: "bombards", Verb.ASSAULT: "assaults", Verb.CLEAR_MINES: "clears mines"}


def advise(outlook: Outlook, orders: Orders) -> Iterator[Fault]:
    units = with_orders(outlook.force, orders).units
    for unit in units.values():
        if not unit.in_play or not unit.steps:
            continue
        line = orders.units.get(unit.id, UnitOrder()).line
        for cause, fix in (*_on_fire(outlook, unit), *_on_steps(outlook, unit, units)):
            yield Fault(f"{unit.id} {cause}.", fix, line, unit.id)


def _on_fire(outlook: Outlook, unit: Unit) -> Iterator[tuple[str, str]]:
    increments = outlook.tables.movement_increments(unit.counter.move)
    if len(increments) != 1 or not move_left(unit) or unit.carrier:
        return
    only = f"its only move, on increment {increments[0]}"
    early = increments[0] > FIRE_INCREMENTS[0]
    if unit.forfeit:
        yield f"fired late last turn, and so forfeits {only}", "It can move next turn."
    elif early and is_armed(unit.counter) and unit.postures.fire is Fire.FREE:
        yield f"forfeits {only}, if it fires before then", "Give it 'fire stopped' to be sure."


def _on_steps(outlook: Outlook, unit: Unit, units: dict[str, Unit]) -> Iterator[tuple[str, str]]:
    if unit.carrier and not _has(units[unit.carrier], Verb.UNLOAD):
        why = f"is aboard {unit.carrier}, which has no order to unload"
        yield why, "Its own steps wait until it is unloaded."
    if _has(unit, Verb.UNLOAD) and not (unit.passenger or _has(unit, Verb.LOAD)):
        yield "has no passenger to unload", "Have it load one first."
    for n, step in enumerate(unit.steps):
        if step.verb is Verb.MOVE:
            for hex in step.hexes:
                if mined(outlook.force.features, hex):
                    yield f"is sent into the minefield at {label(hex)}", "Mines hit both sides."
        elif step.verb in _OPEN_ENDED and not step.count and unit.steps[n + 1 :]:
            why = f"{_OPEN_ENDED[step.verb]} until the turn ends, so its later steps wait till then"
            yield why, "Give a number of times to go on sooner."
        elif step.verb is Verb.WAIT_FOR and _waits_for(units[step.unit], unit):
            yield f"and {step.unit} each wait for the other", "Neither will go on."


def _has(unit: Unit, verb: Verb) -> bool:
    return any(step.verb is verb for step in unit.steps)


def _waits_for(unit: Unit, other: Unit) -> bool:
    return any(step.verb is Verb.WAIT_FOR and step.unit == other.id for step in unit.steps)

"""Rule 3.10: carriers and passengers."""

from pbem.model.counters import Counter, Mobility, UnitClass
from pbem.model.events import Note
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.battle import INCREMENTS
from pbem.rules.casualties import dismount
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.works import room_in
from pbem.rules.steps import move_left


def can_carry(carrier: Counter, passenger: Counter) -> bool:
    if carrier.unit_class is UnitClass.TRANSPORT:
        return passenger.mobility in (Mobility.FOOT, Mobility.TOWED)
    return carrier.mobility is Mobility.TRACKED and passenger.mobility is Mobility.FOOT


def load(field: Field, carrier: Unit) -> None:
    """It waits for a passenger who is still on the way."""
    passenger = field.units[carrier.steps[0].unit]
    if passenger.carrier == carrier.id:
        field.end_step(carrier)
    elif carrier.passenger:
        field.end_step(carrier, Outcome.NO_ROOM_ABOARD)
    elif not passenger.on_map or passenger.hex != carrier.hex:
        if not _on_its_way(field, passenger):
            field.end_step(carrier, Outcome.NOT_THERE)
    elif not passenger.owed and not _just_fired(field, carrier, passenger):
        _board(field, carrier, passenger)


def unload(field: Field, carrier: Unit) -> None:
    """It waits a whole turn for room, as a mover does (rule 3.6)."""
    if not carrier.steps:
        return  # shoved off the road meanwhile
    if not carrier.passenger:
        field.end_step(carrier, Outcome.NO_PASSENGER)
    elif room_in(field, carrier.hex, carrier) > 0:
        dismount(field, carrier)
        field.end_step(carrier)
    elif not carrier.held_up:
        carrier.held_up = field.now
        field.note(carrier, Note.HELD_UP)
    elif field.now - carrier.held_up >= INCREMENTS:
        field.end_step(carrier, Outcome.HEX_FULL)


def _on_its_way(field: Field, passenger: Unit) -> bool:
    if passenger.carrier:
        return passenger.in_play and bool(field.units[passenger.carrier].steps)
    return passenger.in_play and (move_left(passenger) or not passenger.on_map)


def _just_fired(field: Field, carrier: Unit, gun: Unit) -> bool:
    """Rule 5.1: a towed gun forfeits its carrier's first movement increment after it fires."""
    if gun.counter.mobility is not Mobility.TOWED or not gun.fired_at:
        return False
    increments = field.tables.movement_increments(carrier.counter.move)
    previous = increments[increments.index(field.increment) - 1]
    since_previous = (field.increment - previous - 1) % INCREMENTS + 1
    return gun.fired_at >= field.now - since_previous


def _board(field: Field, carrier: Unit, passenger: Unit) -> None:
    field.lift(passenger)
    carrier.passenger, passenger.carrier = passenger.id, carrier.id
    passenger.on_road = passenger.moving = passenger.dug_in = False
    passenger.ambush, passenger.reaction = None, None
    passenger.route, passenger.trail, passenger.progress, passenger.held_up = (), (), 0, 0
    field.note(carrier, Note.LOADED)
    field.end_step(carrier)

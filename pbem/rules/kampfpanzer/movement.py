"""Rules K3 and K8: one unit's move, with the panic and the fire that it may meet."""

from pbem.board.hexes import Hex
from pbem.model.events import Moved, Note
from pbem.model.orders import Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Status, Unit
from pbem.rules.contacts import find
from pbem.rules.features import learn_mines, mined
from pbem.rules.going import BY_ROAD, network_for
from pbem.rules.kampfpanzer.actions import Engage, Enter, Leave, Moment, Offer, Play, has_room
from pbem.rules.kampfpanzer.combat import attack, strike_mines
from pbem.rules.kampfpanzer.field import Field
from pbem.rules.kampfpanzer.sight import face_to_face, spot_near
from pbem.rules.kampfpanzer.steps import doing, take_stock
from pbem.rules.panic import bolt, panics
from pbem.rules.steps import pass_waypoint


def entrench(field: Field, unit: Unit) -> None:
    field.spend(unit)
    unit.dug_in = True
    field.note(unit, Note.DUG_IN)
    take_stock(field)


def move(field: Field, first: Enter | Leave) -> Play[bool]:
    """True if any of it was made face to face with the enemy."""
    unit = field.units[first.unit]
    take_stock(field)  # of steps given up in choosing it, lest an enemy's sighting set the time
    field.spend(unit)
    if panics(field, unit):
        return (yield from _flee(field, unit))
    outlook, left, faced = field.outlooks[unit.side], 2 * unit.counter.move, False
    action: object = first
    while isinstance(action, Enter) and not _repulsed(field, unit, action.hex):
        left -= network_for(outlook, unit.counter)[unit.hex][action.hex]
        faced |= yield from _step(field, unit, action.hex, willing=True)
        if left <= 0 or _is_stopped(field, unit):
            return faced
        action = yield Offer(Moment.ONWARD, outlook, unit, left)
    if isinstance(action, Leave):
        faced |= face_to_face(field, unit)
        _leave(field, unit)
    return faced


def _flee(field: Field, unit: Unit) -> Play[bool]:
    """Rule K8. It keeps its steps for the next turn."""
    outlook, faced = field.outlooks[unit.side], False
    for hex in bolt(field, unit, network_for(outlook, unit.counter)):
        if not has_room(outlook, hex) or _repulsed(field, unit, hex):
            break
        faced |= yield from _step(field, unit, hex, willing=False)
        if _is_stopped(field, unit):
            break
    return faced


def _is_stopped(field: Field, unit: Unit) -> bool:
    return bool(unit.hits) or mined(field.state.features, unit.hex)


def _repulsed(field: Field, unit: Unit, hex: Hex) -> bool:
    """Rule K10.2: trying a hex is the way to find what hides in it."""
    enemies = field.enemies_in(hex, unit.side)
    if enemies:
        find(field, unit.side, enemies)
        spot_near(field, [unit, *enemies])
        unit.reaction = None
        field.note(unit, Note.REPULSED, hex)
        field.end_step(unit, Outcome.ENEMY_IN_HEX)
        take_stock(field)
    return bool(enemies)


def _step(field: Field, unit: Unit, hex: Hex, willing: bool) -> Play[bool]:
    faced, vacated = face_to_face(field, unit), unit.hex
    _enter(field, unit, hex)
    if willing:
        pass_waypoint(unit, hex)
    spot_near(field, [unit], vacated)
    faced = faced or face_to_face(field, unit)
    learn_mines(field, unit.side, hex)
    if mined(field.state.features, hex):
        unit.reaction = None
        field.end_step(unit, Outcome.MINEFIELD)
        strike_mines(field, unit)
    take_stock(field)
    yield from _opportunity(field, unit)
    return faced


def _enter(field: Field, unit: Unit, hex: Hex) -> None:
    by_road = network_for(field.outlooks[unit.side], unit.counter)[unit.hex][hex] == BY_ROAD
    retracing = unit.reaction is Reaction.WITHDRAWING and unit.trail[-1:] == (hex,)
    unit.trail = unit.trail[:-1] if retracing else (*unit.trail, unit.hex)
    if not (retracing and unit.trail):
        unit.reaction = None
    unit.route = unit.route[1:] if unit.route[:1] == (hex,) else ()
    unit.came_from, unit.on_road = unit.hex, by_road and unit.counter.vehicle
    unit.moving, unit.dug_in, unit.held_up = True, False, 0
    field.put(unit, hex)
    field.moved.add(unit.id)
    field.tell(unit.side, Moved(field.increment, unit.id, hex, by_road))


def _opportunity(field: Field, mover: Unit) -> Play[None]:
    """Rule K3.3. Any number may fire in one hex, but each is then spent."""
    enemy = field.setting.enemy_of(mover.side)
    while contact := field.sighted(mover):
        action = yield Offer(Moment.OPPORTUNITY, field.outlooks[enemy], passing=contact)
        if not isinstance(action, Engage):
            return
        attack(field, action)


def _leave(field: Field, unit: Unit) -> None:
    field.lift(unit)
    if doing(unit) is Verb.EXIT:
        field.end_step(unit)
    unit.status, unit.steps = Status.EXITED, ()
    field.note(unit, Note.EXITED)
    spot_near(field, [unit])
    take_stock(field)

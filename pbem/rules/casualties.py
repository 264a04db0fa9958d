"""Rule 5.6: hits add up, and four destroy."""

from collections.abc import Mapping
from dataclasses import replace

from pbem.board.terrain import Terrain
from pbem.model.events import Change, Damaged, Note
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.units import HITS_TO_DESTROY, Status, Unit
from pbem.rules.battle import Battle
from pbem.rules.contacts import report_change
from pbem.rules.features import change_ground, learn


def take_hits(battle: Battle, hits: Mapping[str, float], witnessed: Mapping[str, float]) -> None:
    """By unit id. The enemy learns of those `witnessed` and of a kill, on a unit in his sight."""
    struck = [battle.units[id] for id in sorted(hits) if hits[id]]
    # Own losses first, then the enemy's by contact, so that no order of ids shows through.
    for unit in struck:
        if unit.passenger:
            _damage(battle, battle.units[unit.passenger], hits[unit.id])  # rule 3.10
        _damage(battle, unit, hits[unit.id])
    in_sight = [(contact, unit) for unit in struck if (contact := battle.sighted(unit))]
    for contact, unit in sorted(in_sight, key=lambda seen: seen[0].number):
        if unit.status is Status.DESTROYED:
            dead = replace(contact, hits=HITS_TO_DESTROY, destroyed=True, in_sight=False)
            report_change(battle, unit, Change.DESTROYED, replace(dead, seen_on=battle.state.turn))
        elif seen := witnessed.get(unit.id):
            total = min(contact.hits + seen, HITS_TO_DESTROY - 0.5)
            report_change(battle, unit, Change.HIT, replace(contact, hits=total))


def lose(battle: Battle, unit: Unit) -> None:
    """It has nowhere to go, and is lost with its passenger."""
    take_hits(battle, {unit.id: HITS_TO_DESTROY}, {})


def dismount(battle: Battle, carrier: Unit) -> None:
    passenger = battle.units[carrier.passenger]
    battle.note(carrier, Note.UNLOADED)
    carrier.passenger = passenger.carrier = ""
    passenger.came_from = carrier.came_from
    if passenger.status is Status.ACTIVE:
        battle.put(passenger, carrier.hex)


def set_hits(battle: Battle, unit: Unit, hits: float) -> None:
    unit.hits = min(float(hits), float(HITS_TO_DESTROY))
    destroyed = unit.hits == HITS_TO_DESTROY
    battle.tell(unit.side, Damaged(battle.increment, unit.id, unit.hits, destroyed))
    if destroyed:
        _destroy(battle, unit)


def _damage(battle: Battle, unit: Unit, hits: float) -> None:
    battle.hit.add(unit.id)
    set_hits(battle, unit, unit.hits + hits)


def _destroy(battle: Battle, unit: Unit) -> None:
    was_on_map = unit.on_map
    battle.end_step(unit, Outcome.DESTROYED)
    battle.lift(unit)
    unit.status, unit.reaction, unit.owed = Status.DESTROYED, None, 0
    if unit.carrier:
        battle.units[unit.carrier].passenger = unit.carrier = ""
    if unit.passenger and was_on_map:
        dismount(battle, unit)
    if unit.counter.armoured and was_on_map:
        _leave_wreck(battle, unit)


def _leave_wreck(battle: Battle, unit: Unit) -> None:
    """Rule 6.3."""
    blocks_road = unit.on_road and battle.board.terrain[unit.hex] is not Terrain.FORD
    wreck = Feature(unit.hex, FeatureKind.WRECK, unit.counter.nation, blocks_road)
    change_ground(battle, wreck)
    learn(battle, unit.side, wreck)

"""Rules 4.2 and 4.3: what can be made out of an enemy."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import chain

from pbem.board.hexes import Hex, distance
from pbem.board.sight import Lookout, in_sight
from pbem.model.knowledge import Contact, Detail
from pbem.model.units import Unit
from pbem.rules.contacts import update_contacts
from pbem.rules.features import survey, unnoticed
from pbem.rules.field import Field

_MOVEMENT, _CLASS, _TYPE = Detail


def spot(field: Field) -> None:
    if not field.stirred:
        return
    field.stirred = False
    standing = list(chain.from_iterable(field.stacks.values()))
    for side, lookout in field.lookouts.items():
        lookout.post({unit.hex for unit in standing if unit.side == side})
        enemy = field.forces.get(field.setting.enemy_of(side))
        _look(field, side, enemy.units.values() if enemy else (), _unnoticed(field, side))
    _take_cover_again(field)


def spot_near(field: Field, units: Sequence[Unit], hexes: Collection[Hex]) -> list[Unit]:
    """The same as `spot`, if nothing has changed but these units, in these hexes.

    Its cost hardly grows with the battle. Gives the units that were looked for.
    """
    field.stirred = False
    sought: list[Unit] = []
    for side, lookout in field.lookouts.items():
        lookout.forget(hexes)
        manned, changed = {hex for hex in hexes if field.friends_in(hex, side)}, set(hexes)
        for hex in manned - lookout.eyes:
            changed.update(lookout.man(hex))
        for hex in lookout.eyes.intersection(hexes) - manned:
            changed.update(lookout.vacate(hex))
        there = [unit for hex in changed if hex in field.stacks for unit in field.stacks[hex]]
        by_id = {unit.id: unit for unit in (*units, *there) if unit.side != side}
        enemies = [by_id[id] for id in sorted(by_id)]
        _look(field, side, enemies, sorted(changed.intersection(_unnoticed(field, side))))
        sought += enemies
    if any(unit.id in field.state.exposed and not field.sighted(unit) for unit in sought):
        _take_cover_again(field)
    return sought


def _look(field: Field, side: str, enemies: Iterable[Unit], ground: list[Hex]) -> None:
    lookout = field.lookouts[side]
    update_contacts(field, side, partial(_detail, field, lookout), enemies)
    if ground:
        survey(field, side, ground, partial(_feature_shows, field, lookout))


def _take_cover_again(field: Field) -> None:
    if exposed := field.state.exposed:
        field.state.exposed = tuple(id for id in exposed if field.sighted(field.units[id]))


def _detail(field: Field, lookout: Lookout, unit: Unit, contact: Contact | None) -> Detail | None:
    cover = field.board.cover
    if unit.hex in cover and unit.id not in field.state.exposed:
        found = contact is not None and contact.hex in cover
        shows = found or (unit.counter.vehicle and not unit.dug_in)
        return _TYPE if shows and lookout.is_beside(unit.hex) else None
    far, middle, near = field.setting.spotting
    range = lookout.range_to(unit.hex)
    if range <= middle:
        return _TYPE if range <= near else _CLASS
    return _MOVEMENT if range <= far and _is_moving(field, unit) else None


def _is_moving(field: Field, unit: Unit) -> bool:
    return unit.moving or unit.fired_at == field.now


def sees_movement(field: Field, unit: Unit) -> bool:
    """Whether this unit's own eyes make out an enemy moving in the open."""
    board, far = field.board, field.setting.spotting[0]
    return any(
        enemy.side != unit.side
        and _is_moving(field, enemy)
        and enemy.hex not in board.cover
        and field.sighted(enemy)
        and distance(unit.hex, enemy.hex) <= far
        and in_sight(board, unit.hex, enemy.hex)
        for enemy in field.units.values()
    )


def _feature_shows(field: Field, lookout: Lookout, hex: Hex) -> bool:
    """Rule 4.5: as a stationary vehicle does."""
    if hex in field.board.cover:
        return lookout.is_beside(hex)
    return lookout.range_to(hex) <= field.setting.spotting[1]


def _unnoticed(field: Field, side: str) -> list[Hex]:
    truth, known = field.state.features, field.forces[side].features
    last = field.surveyed.get(side)
    if not last or last[0] is not truth or last[1] is not known:
        last = field.surveyed[side] = truth, known, unnoticed(field, side)
    return last[2]

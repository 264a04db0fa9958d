"""Rules 9.2 and 9.4: what a unit does about the enemy, from its side's knowledge alone."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from pbem.board.hexes import Hex, distance
from pbem.model.events import Note, Noted
from pbem.model.knowledge import Contact
from pbem.model.orders import UNLIMITED, Condition, OnContact, Trigger, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.field import Field, Outlook
from pbem.rules.issuing import give_steps
from pbem.rules.spotting import sees_movement
from pbem.rules.steps import move_left

_STANDING_TO_FIGHT = frozenset({Verb.AMBUSH, Verb.SHOOT, Verb.BOMBARD, Verb.ASSAULT})


def begin_turn(unit: Unit) -> None:
    if unit.reaction is not Reaction.WITHDRAWING:
        unit.trail = ()
    if unit.reaction is Reaction.PAUSED and unit.postures.on_contact is not OnContact.PAUSE:
        unit.reaction = None


def react(field: Field, among: Collection[Unit] | None = None) -> None:
    for side, outlook in field.outlooks.items():
        units = [
            unit
            for unit in (outlook.force.units.values() if among is None else among)
            if (unit.steps or unit.reaction or unit.postures.when)
            and unit.on_map
            and unit.side == side
        ]
        if not units:
            continue
        old, spotted = field.in_sight_at_start[side], outlook.refresh().spotted
        fresh = {hex: stack for hex, stack in spotted.items() for c in stack if c.number not in old}
        for unit in units:
            if unit.postures.when and _spring_trigger(field, outlook, unit):
                continue
            if unit.reaction:
                _recover(field, outlook, unit)
            elif unit.postures.on_contact is not OnContact.CONTINUE:
                _on_contact(field, outlook, unit, fresh)


def alert_within(field: Field, unit: Unit) -> int:
    """How far off a change in its side's contacts could make it react. 0 if none could."""
    far, middle, _ = field.setting.spotting
    heeds = unit.steps and unit.postures.on_contact is not OnContact.CONTINUE
    ranges = [far if unit.reaction else middle if heeds and unit.id not in field.reacted else 0]
    for condition in (trigger.condition for trigger in unit.postures.when or ()):
        if condition.enemy_in:
            return UNLIMITED
        if condition.contact:
            ranges.append(far if condition.within is None else condition.within)
    return max(ranges)


def _sees_any(outlook: Outlook, unit: Unit, among: dict[Hex, list[Contact]]) -> bool:
    return any(outlook.seen_by(unit, outlook.setting.spotting[1], among))


def _sees_enemy(field: Field, outlook: Outlook, unit: Unit) -> bool:
    return _sees_any(outlook, unit, outlook.spotted) or sees_movement(field, unit)


def _on_contact(
    field: Field, outlook: Outlook, unit: Unit, fresh: dict[Hex, list[Contact]]
) -> None:
    hit = unit.id in field.hit
    if unit.id in field.reacted or not (hit or fresh) or not move_left(unit):
        return
    if not (hit or _sees_any(outlook, unit, fresh)):
        return
    field.reacted.add(unit.id)
    if unit.steps[0].verb in _STANDING_TO_FIGHT:
        return  # it is waiting for the enemy, and its move is for afterwards
    if unit.postures.on_contact is OnContact.PAUSE:
        if _sees_enemy(field, outlook, unit):
            unit.reaction = Reaction.PAUSED
            field.note(unit, Note.PAUSED)
        return
    field.end_step(unit, Outcome.HIT if hit else Outcome.CONTACT)
    if unit.postures.on_contact is OnContact.WITHDRAW and unit.trail:
        unit.reaction = Reaction.WITHDRAWING
        field.note(unit, Note.WITHDRAWING)


def _recover(field: Field, outlook: Outlook, unit: Unit) -> None:
    if unit.reaction is Reaction.PAUSED and not _sees_enemy(field, outlook, unit):
        unit.reaction = None
        field.note(unit, Note.RESUMED)
    elif unit.reaction is Reaction.WITHDRAWING:
        begun = not unit.trail or unit.came_from != unit.trail[-1]  # it goes back a hex at least
        if begun and not _sees_enemy(field, outlook, unit):
            unit.reaction = None


def _spring_trigger(field: Field, outlook: Outlook, unit: Unit) -> bool:
    triggers: tuple[Trigger, ...] = unit.postures.when or ()
    for n, trigger in enumerate(triggers):
        if _holds(outlook, unit, trigger.condition, unit.id in field.attacked):
            field.reacted.add(unit.id)
            sprung = Noted(field.increment, unit.id, Note.TRIGGERED, unit.hex, trigger=trigger)
            field.tell(unit.side, sprung)
            rest = triggers[:n] + triggers[n + 1 :]
            unit.postures = replace(unit.postures, when=rest) | trigger.postures
            if trigger.steps is not None:
                field.end_step(unit, Outcome.TRIGGERED)
                give_steps(unit, trigger.steps)
            return True
    return False


def _holds(outlook: Outlook, unit: Unit, condition: Condition, attacked: bool) -> bool:
    if (condition.attacked and not attacked) or unit.hits < (condition.hits or 0):
        return False
    if condition.enemy_in and condition.enemy_in not in outlook.spotted:
        return False
    if not condition.contact:
        return True
    contacts = _contacts_near(outlook, unit, condition.within)
    return any(condition.unit_class in (None, contact.unit_class) for contact in contacts)


def _contacts_near(outlook: Outlook, unit: Unit, within: int | None) -> Iterable[Contact]:
    """Any that the side sees within the range, or with no range those in the unit's own sight."""
    if within is None:
        return outlook.seen_by(unit, outlook.setting.spotting[0], outlook.spotted)
    near = (hex for hex in outlook.spotted if distance(hex, unit.hex) <= within)
    return (contact for hex in near for contact in outlook.spotted[hex])

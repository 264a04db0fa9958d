"""Rule 4.5: a side's record of the enemies that it has seen."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from pbem.model.events import Change, Sighting
from pbem.model.knowledge import Contact, Detail
from pbem.model.units import Unit
from pbem.rules.battle import Battle

type Spotter = Callable[[Unit, Contact | None], Detail | None]
"""What can be made out of an enemy, given its contact if it was in sight until now."""

type _Seen = tuple[Unit, Detail]


def update_contacts(battle: Battle, side: str, spotter: Spotter, enemies: Iterable[Unit]) -> None:
    contacts, tracks = battle.forces[side].contacts, battle.state.tracks
    seen: list[_Seen] = []
    news: list[Sighting] = []
    for unit in enemies:
        contact = contacts[tracks[unit.id]] if unit.id in tracks else None
        if contact and not contact.in_sight:
            contact = None
        if unit.on_map and (detail := spotter(unit, contact)):
            plainer = contact and not contact.counter and detail > contact.detail
            if not contact or contact.hex != unit.hex or plainer:
                seen.append((unit, detail))
        elif contact:
            lost = replace(contact, in_sight=False, seen_on=battle.state.turn)
            news.append(Sighting(battle.increment, Change.LOST, lost))
    if seen or news:
        _record(battle, side, news + _sightings(battle, side, seen))


def find(battle: Battle, side: str, enemies: Iterable[Unit]) -> None:
    """The side learns the type and hex of these, whatever hides them."""
    _record(battle, side, _sightings(battle, side, [(unit, Detail.TYPE) for unit in enemies]))
    battle.stirred = True


def report_change(battle: Battle, unit: Unit, change: Change, contact: Contact) -> None:
    """Tell the enemy of something that he saw befall a unit."""
    side = battle.setting.enemy_of(unit.side)
    _record(battle, side, [Sighting(battle.increment, change, contact)])


def _sightings(battle: Battle, side: str, seen: list[_Seen]) -> list[Sighting]:
    contacts, tracks = battle.forces[side].contacts, battle.state.tracks
    news = []
    numbered = len(contacts)
    for unit, detail in sorted(seen, key=_as_it_looks):
        old = contacts[tracks[unit.id]] if unit.id in tracks else None
        if old and _remembered(battle, old):
            contact = _contact(old.number, unit, max(detail, old.detail), old.hits)
            if contact != old:
                news.append(Sighting(battle.increment, _change(old, contact), contact))
        else:
            numbered += 1
            contact = _contact(numbered, unit, detail, 0)
            tracks[unit.id] = contact.id
            news.append(Sighting(battle.increment, Change.NEW, contact))
    return news


def _as_it_looks(seen: _Seen) -> tuple[int, str, str]:
    """New contacts are numbered by hex, and within one by nothing that cannot be seen."""
    unit, detail = seen
    return (
        unit.hex,
        unit.counter.unit_class if detail >= Detail.CLASS else "",
        unit.counter.type if detail is Detail.TYPE else "",
    )


def _remembered(battle: Battle, contact: Contact) -> bool:
    return contact.in_sight or (not contact.destroyed and battle.state.turn <= contact.seen_on + 1)


def _contact(number: int, unit: Unit, detail: Detail, hits: float) -> Contact:
    unit_class = unit.counter.unit_class if detail >= Detail.CLASS else None
    counter = unit.counter if detail is Detail.TYPE else None
    return Contact(number, unit.hex, unit_class, counter, hits=hits)


def _change(old: Contact, new: Contact) -> Change:
    if not old.in_sight:
        return Change.REGAINED
    return Change.IDENTIFIED if new.detail > old.detail else Change.MOVED


def _record(battle: Battle, side: str, news: list[Sighting]) -> None:
    # By number, since the order of the enemy's own ids is his secret.
    news.sort(key=lambda sighting: sighting.contact.number)
    for sighting in news:
        battle.forces[side].contacts[sighting.contact.id] = sighting.contact
    battle.events[side] += news

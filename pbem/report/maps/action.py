"""What moved, fired and fell over a span of increments, as one seat knows it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pbem.board.hexes import Hex, distance
from pbem.model.events import (
    Attack,
    Change,
    Damaged,
    Event,
    Moved,
    Note,
    Noted,
    SecondaryExplosions,
    Sighting,
)
from pbem.view import Frame, View

_SHIFTS = (Note.PUSHED, Note.WITHDREW)
_ARRIVALS = (Note.DEPLOYED, Note.ENTERED, Note.PLACED)


class Trail(NamedTuple):
    side: str
    hexes: list[Hex]


@dataclass
class Action:
    trails: list[Trail] = field(default_factory=list)
    attacks: list[Attack] = field(default_factory=list)
    explosions: list[Hex] = field(default_factory=list)
    sightings: list[Hex] = field(default_factory=list)
    """Where a contact was made or regained."""
    fallen: set[str] = field(default_factory=set)
    """Units and contacts that were destroyed."""
    thin: bool = False
    """Some of the fire has been left out."""

    def thinned(self, most: int) -> "Action":
        """Past so many lines of fire, a map keeps one for each of the targets worst hit."""
        if len({(hex, attack.hex) for attack in self.attacks for hex in attack.origins}) <= most:
            return self
        latest = {attack.targets or attack.hex: attack for attack in self.attacks}.values()
        worst = sorted(latest, key=lambda a: (self.fallen.isdisjoint(a.targets), -(a.hits or 0)))
        return replace(self, attacks=list(map(_nearest_gun, worst[:most])), thin=True)


def _nearest_gun(attack: Attack) -> Attack:
    guns = zip(attack.attackers, attack.origins, strict=True)
    nearest = min(guns, key=lambda gun: distance(gun[1], attack.hex), default=None)
    return replace(attack, attackers=nearest[:1], origins=nearest[1:]) if nearest else attack


def action_in(view: View, first: int, last: int) -> Action:
    """From increment `first` to `last`, both included."""
    tracker = _Tracker(view, view.frames[first - 1] if first else view.start)
    for event in view.events:
        if first <= event.increment <= last:
            tracker.follow(event)
    action = tracker.action
    action.trails = [trail for trail in action.trails if len(trail.hexes) > 1]
    return action


class _Tracker:
    def __init__(self, view: View, before: Frame) -> None:
        self.action = Action()
        self._units, self._enemy = view.units, view.setting.enemy_of(view.seat)
        self._where = {id: unit.hex for id, unit in before.units.items()}
        self._where |= {id: seen.hex for id, seen in before.contacts.items() if seen.in_sight}
        self._trails: dict[str, Trail] = {}

    def follow(self, event: Event) -> None:
        match event:
            case Moved():
                self._step(event.unit, event.to)
            case Noted() if event.note in _SHIFTS:
                self._step(event.unit, event.hex)
            case Noted() if event.note in _ARRIVALS:
                self._appear(event.unit, event.hex)
            case Noted(note=Note.UNLOADED):
                self._appear(event.passenger, event.hex)
            case Sighting():
                self._sight(event)
            case Attack():
                self.action.attacks.append(event)
            case SecondaryExplosions():
                self.action.explosions.append(event.hex)
            case Damaged(destroyed=True):
                self.action.fallen.add(event.unit)

    def _sight(self, event: Sighting) -> None:
        contact = event.contact
        if event.change in (Change.NEW, Change.REGAINED):
            self.action.sightings.append(contact.hex)
            self._appear(contact.id, contact.hex)
        elif self._where.get(contact.id, contact.hex) != contact.hex:
            self._step(contact.id, contact.hex)
        if event.change is Change.DESTROYED:
            self.action.fallen.add(contact.id)

    def _appear(self, id: str, hex: Hex) -> None:
        self._where[id] = hex
        self._trails.pop(id, None)

    def _step(self, id: str, hex: Hex) -> None:
        if id not in self._trails:
            side = self._units[id].side if id in self._units else self._enemy
            self._trails[id] = Trail(side, [self._where.get(id, hex)])
            self.action.trails.append(self._trails[id])
        self._trails[id].hexes.append(hex)
        self._where[id] = hex

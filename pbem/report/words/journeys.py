"""Hex-by-hex movement, a side's own and the enemy's, merged into whole journeys."""

from dataclasses import dataclass

from pbem.board.hexes import Hex, direction, label
from pbem.model.events import Arrived, Change, Damaged, Moved, Note, Noted, Sighting, StepEnded
from pbem.model.outcomes import Outcome
from pbem.report.words.doings import TRAVELS
from pbem.view import View

_JUMPS = (Note.DEPLOYED, Note.ENTERED, Note.PLACED, Note.PUSHED, Note.WITHDREW)


@dataclass(slots=True)
class Journey:
    origin: Hex
    end: Hex
    first: int
    last: int
    """Where in the view's events it begins, and where it is to be told."""
    by_road: bool = True
    broken: bool = False
    """The contact was out of sight for part of it."""

    @property
    def whence(self) -> str:
        return f" from {label(self.origin)}{' by road' if self.by_road else ''}"

    @property
    def heading(self) -> str:
        return direction(self.origin, self.end)


def own_journeys(view: View) -> list[Journey]:
    """Each runs until its step ends or something else befalls the unit."""
    hexes = {id: unit.hex for id, unit in (view.units | view.start.units).items()}
    journeys: list[Journey] = []
    under_way: dict[str, Journey] = {}
    for index, event in enumerate(view.events):
        match event:
            case Moved(unit=id):
                if id not in under_way:
                    under_way[id] = Journey(hexes[id], event.to, index, index)
                    journeys.append(under_way[id])
                journey = under_way[id]
                hexes[id] = journey.end = event.to
                journey.last, journey.by_road = index, journey.by_road and event.by_road
            case Arrived(unit=id) if id in under_way:
                under_way[id].last = index
            case StepEnded(unit=id) if id in under_way:
                journey = under_way.pop(id)
                if event.step.verb in TRAVELS and event.outcome is not Outcome.DESTROYED:
                    journey.last = index
            case Noted(note=Note.UNLOADED):
                hexes[event.passenger] = event.hex
            case Noted(unit=id) if event.note is not Note.HELD_UP:
                under_way.pop(id, None)
                hexes[id] = event.hex if event.note in _JUMPS else hexes[id]
            case Damaged(destroyed=True):
                under_way.pop(event.unit, None)
    return journeys


def enemy_journeys(view: View) -> list[Journey]:
    """One for each contact that changed hex, or dropped out of sight, after it was first seen."""
    hexes = {id: contact.hex for id, contact in view.start.contacts.items() if contact.in_sight}
    journeys: dict[str, Journey] = {}
    for index, event in enumerate(view.events):
        if not isinstance(event, Sighting):
            continue
        id, hex = event.contact.id, event.contact.hex
        if id in hexes and event.change in (Change.MOVED, Change.LOST, Change.REGAINED):
            journey = journeys.setdefault(id, Journey(hexes[id], hex, index, index))
            journey.end, journey.last = hex, index
            journey.broken |= event.change is Change.REGAINED
        hexes.setdefault(id, hex)
    return list(journeys.values())

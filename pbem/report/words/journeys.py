"""Hex-by-hex movement, a side's own and the enemy's, merged into whole journeys."""

from dataclasses import dataclass

from pbem.board.hexes import Hex, direction, label
from pbem.model.events import (
    PLACINGS,
    Arrived,
    Attack,
    Change,
    Event,
    Mode,
    Moved,
    Note,
    Noted,
    Sighting,
    StepEnded,
)
from pbem.model.orders import TRAVEL, Trigger
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction
from pbem.view import View


@dataclass(slots=True)
class Journey:
    origin: Hex
    end: Hex
    last: int
    """Where in the view's events it is to be told."""
    by_road: bool = True
    reaction: Reaction | None = None
    """Why it moved, if not by its orders."""
    panic: int | None = None
    """Where in the events it panicked, if that set it off."""

    @property
    def whence(self) -> str:
        return f" from {label(self.origin)}{' by road' if self.by_road else ''}"

    @property
    def heading(self) -> str:
        return direction(self.origin, self.end)


def own_journeys(view: View) -> list[Journey]:
    """Each runs until its step ends or something else befalls the unit."""
    log = _Log(view)
    for index, event in enumerate(view.events):
        log.take(index, event)
    return log.journeys


class _Log:
    def __init__(self, view: View) -> None:
        units = view.units | view.start.units
        self.hexes = {id: unit.hex for id, unit in units.items()}
        self.reactions = {id: unit.reaction for id, unit in units.items()}
        self.journeys: list[Journey] = []
        self.under_way: dict[str, Journey] = {}
        self.panics: dict[tuple[int, str], int] = {}

    def take(self, index: int, event: Event) -> None:
        match event:
            case Moved():
                self._move(index, event)
            case Arrived(unit=id) if id in self.under_way:
                self.under_way[id].last = index
            case StepEnded(unit=id) if journey := self.under_way.pop(id, None):
                if event.step.verb in TRAVEL and event.outcome is not Outcome.DESTROYED:
                    journey.last = index
            case Noted(note=Note.HELD_UP) | Noted(trigger=Trigger(steps=None)):
                pass  # it is the same journey afterwards
            case Noted():
                self._note(event)
                if event.note is Note.PANICKED:
                    self.panics[event.increment, event.unit] = index
            case Attack(mode=Mode.MINE):
                self.reactions |= dict.fromkeys(event.targets, Reaction.LEAVING_MINES)

    def _move(self, index: int, move: Moved) -> None:
        id = move.unit
        if id not in self.under_way:
            reaction, self.reactions[id] = self.reactions[id], None
            panic = self.panics.pop((move.increment, id), None)
            self.under_way[id] = Journey(self.hexes[id], move.to, index, True, reaction, panic)
            self.journeys.append(self.under_way[id])
        journey = self.under_way[id]
        self.hexes[id] = journey.end = move.to
        journey.last, journey.by_road = index, journey.by_road and move.by_road
        if journey.reaction is Reaction.LEAVING_MINES:
            del self.under_way[id]

    def _note(self, event: Noted) -> None:
        self.under_way.pop(event.unit, None)
        if event.note in PLACINGS:
            self.hexes[event.unit] = event.hex
        elif event.note is Note.UNLOADED:
            self.hexes[event.passenger] = event.hex
        elif event.note in (Note.WITHDRAWING, Note.RESUMED):
            falling_back = event.note is Note.WITHDRAWING
            self.reactions[event.unit] = Reaction.WITHDRAWING if falling_back else None


def enemy_journeys(view: View) -> list[Journey]:
    """One for each contact that changed hex, or dropped out of sight, after it was first seen."""
    hexes = {id: contact.hex for id, contact in view.start.contacts.items() if contact.in_sight}
    journeys: dict[str, Journey] = {}
    for index, event in enumerate(view.events):
        if not isinstance(event, Sighting):
            continue
        id, hex = event.contact.id, event.contact.hex
        flicker = event.change in (Change.LOST, Change.REGAINED)
        if id in hexes and (flicker or hex != hexes[id]):
            journey = journeys.setdefault(id, Journey(hexes[id], hex, index))
            journey.end, journey.last = hex, index
        hexes[id] = hex
    return list(journeys.values())

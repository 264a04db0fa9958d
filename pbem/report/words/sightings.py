"""What was seen of the enemy in a turn, with each contact's movement told once."""

from collections.abc import Iterator

from pbem.board.hexes import label
from pbem.model.counters import UnitClass
from pbem.model.events import Change, Sighting
from pbem.model.knowledge import Contact
from pbem.report.page.blocks import Line, Tone, strong
from pbem.report.words.journeys import Journey, enemy_journeys
from pbem.report.words.phrases import (
    FEW,
    Clause,
    capital,
    contact_name,
    grouped,
    kinds_of,
    known_as,
    named,
)
from pbem.view import View

_CLASSES = {UnitClass.TANK: "tanks", UnitClass.GUN: "guns"}


class SightingLog:
    """Takes a view's sightings in order."""

    def __init__(self, view: View) -> None:
        self._damage = view.rules.damage
        self.contacts = dict(view.start.contacts)
        """As they stand after the sightings told so far."""
        self._seen = {id for id, contact in self.contacts.items() if contact.in_sight}
        self._journeys = {journey.last: journey for journey in enemy_journeys(view)}
        sightings = [event for event in view.events if isinstance(event, Sighting)]
        new = (sighting for sighting in sightings if sighting.change is Change.NEW)
        self._new = grouped(new, lambda sighting: sighting.increment)
        self._best_look = {s.contact.id: s for s in sightings if s.change is Change.IDENTIFIED}

    def tell(self, index: int, event: Sighting, explained: bool) -> Iterator[Clause | Line]:
        """An attack's words have already `explained` the harm that it did."""
        contact = self.contacts[event.contact.id] = event.contact
        journey = self._journeys.get(index)
        if journey and not (contact.in_sight and journey.origin == journey.end):
            yield _travel(contact, journey)
        if not explained and (news := self._news(event)):
            yield news
        self._seen.add(contact.id)

    def _news(self, event: Sighting) -> Clause | Line | None:
        contact = event.contact
        name, at = contact_name(contact), f"at {label(contact.hex)}"
        match event.change:
            case Change.NEW if len(crowd := self._new[event.increment]) > FEW:
                return _crowd([each.contact for each in crowd]) if event is crowd[0] else None
            case Change.NEW:
                name = f"{strong(contact.id)} ({known_as(contact)})"
                return Clause(name, "was sighted", at, tone=Tone.ALERT)
            case Change.REGAINED if contact.id not in self._seen:
                return Clause(name, "was sighted again", at)
            case Change.IDENTIFIED if event is self._best_look[contact.id]:
                kind = None if contact.counter else contact.unit_class
                what = _CLASSES[kind] if kind in _CLASSES else known_as(contact)
                return Clause(strong(contact.id), "was identified", f"as {what}")
            case Change.HIT:
                return Clause(name, "was damaged", f"{at} ({self._damage(contact.hits)} in all)")
            case Change.RECOVERED:
                rest = f"to {self._damage(contact.hits)}" if contact.hits else "fully"
                return Clause(name, "recovered", rest)
            case Change.DESTROYED:
                return Clause(name, "was destroyed", at, tone=Tone.GAIN)
        return None


def _crowd(contacts: list[Contact]) -> Line:
    hexes = [contact.hex for contact in contacts]
    who = named(contact.id for contact in contacts)
    where = f"from {label(min(hexes))} across to {label(max(hexes))}"
    return Line(capital(f"{who} were sighted, {where} ({kinds_of(contacts)})."), Tone.ALERT)


def _travel(contact: Contact, journey: Journey) -> Clause:
    name, origin, end = strong(contact.id), label(journey.origin), label(journey.end)
    if origin == end:
        return Clause(name, "was lost from sight", f"at {end}", tone=Tone.ROUTINE)
    if not contact.in_sight:
        rest = f"at {end} (heading {journey.heading} from {origin})"
        return Clause(contact_name(contact), "was lost from sight", rest)
    rest = f"{journey.heading} from {origin} to {end}"
    return Clause(name, "was seen to move", rest, tone=Tone.ROUTINE)

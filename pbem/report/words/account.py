"""The turn in sentences, increment by increment."""

from pbem.board.hexes import label
from pbem.model.events import (
    Arrived,
    Attack,
    Change,
    Damaged,
    Event,
    FeatureChanged,
    Moved,
    Noted,
    SecondaryExplosions,
    Sighting,
    StepEnded,
)
from pbem.model.knowledge import FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.scenario import REFEREE
from pbem.model.units import Status
from pbem.report.page.blocks import Line, Passage, Tone, strong
from pbem.report.words.attacks import Harm, attack_line, causes, harm_in
from pbem.report.words.doings import NOTED_AS, note_clause, step_clause
from pbem.report.words.journeys import Journey, enemy_journeys, own_journeys
from pbem.report.words.phrases import Clause, contact_name, known_as, merged
from pbem.rules.ruleset import Increment
from pbem.view import View

START = Increment(0, "At the start", "the start", fire=False)
FEATURES = {
    FeatureKind.MINES: "minefield",
    FeatureKind.WRECK: "wreck",
    FeatureKind.BLOCK: "block",
    FeatureKind.FORT: "fort",
}


def account(view: View) -> list[Passage]:
    """Only the increments on which there is something to tell."""
    narrator = _Narrator(view)
    told: dict[int, list[Clause | Line]] = {}
    for index, event in enumerate(view.events):
        if words := narrator.tell(index, event):
            told.setdefault(event.increment, []).append(words)
    return [
        Passage(increment, merged(told[increment.number]))
        for increment in (START, *view.rules.increments)
        if increment.number in told
    ]


class _Narrator:
    """Takes the events in order, and is silent on those that another's words cover."""

    def __init__(self, view: View) -> None:
        self.view, events = view, view.events
        self.contacts = dict(view.start.contacts)
        self.hits = {id: unit.hits for id, unit in view.start.units.items()}
        self.moved: set[str] = set()
        self.sighted = {id for id, contact in self.contacts.items() if contact.in_sight}
        journeys = own_journeys(view)
        self.departures = {journey.first: journey for journey in journeys}
        self.journeys = {journey.last: journey for journey in journeys + enemy_journeys(view)}
        self.causes = causes(events)
        self.harms: dict[int, list[Harm]] = {}
        for index, attack in self.causes.items():
            self.harms.setdefault(attack, []).extend(filter(None, [harm_in(events[index])]))
        self.notes = {(e.increment, e.unit, e.note) for e in events if isinstance(e, Noted)}
        self.endings = {(e.increment, e.unit) for e in events if isinstance(e, StepEnded)}

    def tell(self, index: int, event: Event) -> Clause | Line | None:
        match event:
            case Moved() | Arrived():
                return self._move(index, event)
            case Noted():
                return note_clause(event)
            case StepEnded():
                return self._step(event, self.journeys.get(index))
            case Attack():
                return attack_line(self.view, event, self.harms.get(index, []), self._name)
            case Damaged():
                return self._damage(event, index in self.causes)
            case SecondaryExplosions():
                return Line(f"Secondary explosions were heard at {label(event.hex)}.", Tone.GAIN)
            case Sighting():
                self.contacts[event.contact.id] = event.contact
                return None if index in self.causes else self._sighting(index, event)
            case FeatureChanged():
                return self._feature(event)

    def _name(self, id: str) -> str:
        return contact_name(self.contacts[id]) if id in self.contacts else strong(id)

    def _move(self, index: int, event: Moved | Arrived) -> Clause | None:
        name, carried_over = strong(event.unit), event.unit not in self.moved
        self.moved.add(event.unit)
        if journey := self.journeys.get(index):
            rest = f"to {label(journey.end)}{journey.whence}"
            return Clause(name, "moved", rest, tone=Tone.ROUTINE)
        if journey := self.departures.get(index):
            over_at_once = self.view.events[journey.last].increment == event.increment
            return None if over_at_once else Clause(name, "moved off", tone=Tone.ROUTINE)
        if carried_over and (event.increment, event.unit) not in self.endings:
            hex = label(self.view.start.units[event.unit].hex)
            return Clause(name, "arrived", f"in {hex}", tone=Tone.ROUTINE)
        return None

    def _step(self, event: StepEnded, journey: Journey | None) -> Clause | None:
        note = (event.increment, event.unit, NOTED_AS.get(event.step.verb))
        if event.outcome is Outcome.DONE and note in self.notes:
            return None
        lost = self.view.units[event.unit].status is Status.DESTROYED
        if event.outcome is Outcome.DESTROYED and lost:
            return None
        return step_clause(event, journey.whence if journey else "")

    def _damage(self, event: Damaged, told: bool) -> Clause | None:
        before, self.hits[event.unit] = self.hits.get(event.unit, 0), event.hits
        if told:
            return None
        name, unit = strong(event.unit), self.view.units[event.unit]
        aboard = f"aboard {strong(unit.carrier)}" if unit.carrier else ""
        if event.destroyed:
            return Clause(name, "was destroyed", aboard or f"at {label(unit.hex)}", tone=Tone.LOSS)
        damage = self.view.rules.damage(event.hits)
        if event.hits < before:
            rest = f"to {damage}" if event.hits else "fully"
            return Clause(name, "recovered", rest, tone=Tone.GAIN)
        return Clause(name, "was damaged", f"{aboard} ({damage} in all)".strip())

    def _sighting(self, index: int, event: Sighting) -> Clause | None:
        contact = event.contact
        name, at = contact_name(contact), f"at {label(contact.hex)}"
        first_look = contact.id not in self.sighted
        self.sighted.add(contact.id)
        match event.change:
            case Change.NEW:
                return Clause(name, "was sighted", at, tone=Tone.ALERT)
            case Change.REGAINED if first_look:
                return Clause(name, "was sighted again", at)
            case Change.IDENTIFIED:
                return Clause(strong(contact.id), "was identified", f"as {known_as(contact)} {at}")
            case Change.HIT:
                damage = self.view.rules.damage(contact.hits)
                return Clause(name, "was damaged", f"{at} ({damage} seen in all)")
            case Change.RECOVERED:
                return Clause(name, "was seen to recover", at)
            case Change.DESTROYED:
                return Clause(name, "was destroyed", at, tone=Tone.GAIN)
            case _ if index in self.journeys:
                return _enemy_journey(name, self.journeys[index], event.change is Change.LOST)
        return None

    def _feature(self, event: FeatureChanged) -> Line | Clause:
        feature = event.feature
        at = f"at {label(feature.hex)}" + (", blocking the road" if feature.blocks_road else "")
        what = f"a {FEATURES[feature.kind]}"
        if event.gone:
            return Line(f"The {FEATURES[feature.kind]} at {label(feature.hex)} is gone.")
        if feature.kind is FeatureKind.WRECK:
            return Clause(what, "lay", at, tone=Tone.ROUTINE)
        verb = "was placed" if self.view.seat == REFEREE else "was found"
        return Clause(what, verb, at, tone=Tone.ALERT)


def _enemy_journey(name: str, journey: Journey, lost: bool) -> Clause:
    origin, end = label(journey.origin), label(journey.end)
    if journey.origin == journey.end:
        verb = "was lost from sight" if lost else "was still in view"
        return Clause(name, verb, f"at {end}", tone=Tone.ROUTINE)
    if lost:
        rest = f"at {end}, heading {journey.heading} from {origin}"
        return Clause(name, "was lost from sight", rest)
    verb = "moved, in and out of sight," if journey.broken else "was seen moving"
    return Clause(name, verb, f"{journey.heading} from {origin} to {end}", tone=Tone.ROUTINE)

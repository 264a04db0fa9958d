"""The turn in sentences, increment by increment."""

from collections.abc import Iterable

from pbem.board.hexes import label
from pbem.model.events import (
    Arrived,
    Attack,
    Damaged,
    Event,
    FeatureChanged,
    Moved,
    Note,
    Noted,
    SecondaryExplosions,
    Sighting,
    StepEnded,
)
from pbem.model.knowledge import FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.scenario import REFEREE
from pbem.model.units import Reaction
from pbem.report.page.blocks import Line, Passage, Tone, strong
from pbem.report.words.attacks import Harm, attack_line, causes, harm_in
from pbem.report.words.doings import NOTED_AS, note_clause, step_clause
from pbem.report.words.journeys import Journey, own_journeys
from pbem.report.words.phrases import Clause, contact_name, merged
from pbem.report.words.sightings import Lookout
from pbem.rules.ruleset import Increment
from pbem.view import View

START = Increment(0, "At the start", "the start", fire=False)
FEATURES = {
    FeatureKind.MINES: "minefield",
    FeatureKind.WRECK: "wreck",
    FeatureKind.BLOCK: "block",
    FeatureKind.FORT: "fort",
}
_MANNERS: dict[Reaction | None, str] = {
    Reaction.WITHDRAWING: "fell back",
    Reaction.LEAVING_MINES: "backed out of the mines",
}


def account(view: View) -> list[Passage]:
    """Only the increments on which there is something to tell."""
    narrator = _Narrator(view)
    told: dict[int, list[Clause | Line]] = {}
    for index, event in enumerate(view.events):
        for words in narrator.tell(index, event):
            told.setdefault(event.increment, []).append(words)
    return [
        Passage(increment, _sentences(increment, told[increment.number]))
        for increment in (START, *view.rules.increments)
        if increment.number in told
    ]


def _sentences(increment: Increment, told: list[Clause | Line]) -> list[Line]:
    """Where order matters, nothing is merged across an attack or out of its own unit's order."""
    if not increment.in_turns:
        return merged(told)
    runs: list[dict[str, Clause | Line]] = [{}]
    for words in told:
        subject = words.subject if isinstance(words, Clause) else ""
        if subject in runs[-1] or "" in runs[-1]:
            runs.append({})
        runs[-1][subject] = words
    return [line for run in runs for line in merged(run.values())]


class _Narrator:
    """Takes the events in order, and is silent on those that another's words cover."""

    def __init__(self, view: View) -> None:
        self.view, events = view, view.events
        self.lookout = Lookout(view)
        self.hits = {id: unit.hits for id, unit in view.start.units.items()}
        self.moved: set[str] = set()
        journeys = own_journeys(view)
        self.departures = {journey.first: journey for journey in journeys}
        self.journeys = {journey.last: journey for journey in journeys}
        self.causes = causes(events)
        self.harms: dict[int, list[Harm]] = {}
        for index, attack in self.causes.items():
            self.harms.setdefault(attack, []).extend(filter(None, [harm_in(events[index])]))
        self.hit_hexes = {(e.increment, e.hex) for e in events if isinstance(e, Attack) and e.hits}
        self.notes = {(e.increment, e.unit, e.note) for e in events if isinstance(e, Noted)}
        self.endings = {(e.increment, e.unit): e for e in events if isinstance(e, StepEnded)}
        self.lost: set[str] = set()

    def tell(self, index: int, event: Event) -> Iterable[Clause | Line]:
        if isinstance(event, Sighting):
            return self.lookout.tell(index, event, explained=index in self.causes)
        words = self._words(index, event)
        return [words] if words else []

    def _words(self, index: int, event: Event) -> Clause | Line | None:
        match event:
            case Moved() | Arrived():
                return self._move(index, event)
            case Noted():
                return self._note(event)
            case StepEnded():
                return self._step(event, self.journeys.get(index))
            case Attack():
                return attack_line(self.view, event, self.harms.get(index, []), self._name)
            case Damaged():
                return self._damage(event, index in self.causes)
            case SecondaryExplosions():
                return Line(f"Secondary explosions were heard at {label(event.hex)}.", Tone.GAIN)
            case FeatureChanged():
                return self._feature(event)
        return None

    def _name(self, id: str) -> str:
        contact = self.lookout.contacts.get(id)
        return contact_name(contact) if contact else strong(id)

    def _move(self, index: int, event: Moved | Arrived) -> Clause | None:
        name, carried_over = strong(event.unit), event.unit not in self.moved
        self.moved.add(event.unit)
        if journey := self.journeys.get(index):
            verb = _MANNERS.get(journey.reaction, "moved")
            road = " by road" * journey.by_road
            rest = f"from {label(journey.origin)} to {label(journey.end)}{road}"
            return Clause(name, verb, rest, tone=Tone.ROUTINE)
        if journey := self.departures.get(index):
            over_at_once = self.view.events[journey.last].increment == event.increment
            return (
                None
                if over_at_once or journey.reaction
                else Clause(name, "moved off", tone=Tone.ROUTINE)
            )
        if carried_over and (event.increment, event.unit) not in self.endings:
            hex = label(self.view.start.units[event.unit].hex)
            return Clause(name, "arrived", f"in {hex}", tone=Tone.ROUTINE)
        return None

    def _note(self, event: Noted) -> Clause | None:
        ending = self.endings.get((event.increment, event.unit))
        if event.note is Note.TRIGGERED and ending and ending.outcome is Outcome.TRIGGERED:
            return None
        if event.note is Note.UNLOADED and event.unit in self.lost:
            rest = f"{strong(event.unit)} at {label(event.hex)}"
            return Clause(strong(event.passenger), "got clear of", rest)
        return note_clause(event)

    def _step(self, event: StepEnded, journey: Journey | None) -> Clause | None:
        note = (event.increment, event.unit, NOTED_AS.get(event.step.verb))
        if event.outcome is Outcome.DONE and note in self.notes:
            return None
        if event.outcome is Outcome.DESTROYED and event.unit in self.lost:
            return None
        return step_clause(event, journey.whence if journey else "")

    def _damage(self, event: Damaged, told: bool) -> Clause | None:
        before, self.hits[event.unit] = self.hits.get(event.unit, 0), event.hits
        if event.destroyed:
            self.lost.add(event.unit)
        if told:
            return None
        name, unit = strong(event.unit), self.view.units[event.unit]
        around = self.view.frames[max(event.increment - 1, 0) : event.increment + 1]
        carrier = max(frame.units[event.unit].carrier for frame in around)
        aboard = carrier and f"aboard {strong(carrier)}"
        if event.destroyed:
            return Clause(name, "was destroyed", aboard or f"at {label(unit.hex)}", tone=Tone.LOSS)
        damage = self.view.rules.damage(event.hits)
        if event.hits < before:
            rest = f"to {damage}" if event.hits else "fully"
            return Clause(name, "recovered", rest, tone=Tone.GAIN)
        return Clause(name, "was damaged", f"{aboard} ({damage} in all)".strip())

    def _feature(self, event: FeatureChanged) -> Line | Clause | None:
        feature = event.feature
        what, at = FEATURES[feature.kind], f"at {label(feature.hex)}"
        if event.gone:
            return Line(f"The {what} {at} is gone.")
        if feature.kind is not FeatureKind.WRECK:
            verb = "was found" if self.view.played and self.view.seat != REFEREE else "was marked"
            return Clause(f"a {what}", verb, at, tone=Tone.ALERT)
        if feature.blocks_road:
            return Clause("a wreck", "blocked the road", at)
        if (event.increment, feature.hex) in self.hit_hexes:
            return None
        return Clause("a wreck", "was seen", at, tone=Tone.ROUTINE)

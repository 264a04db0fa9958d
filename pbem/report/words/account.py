"""The turn in sentences, increment by increment."""

from collections.abc import Iterable
from functools import partial

from pbem.board.hexes import label
from pbem.model.events import (
    Arrived,
    Attack,
    Damaged,
    Event,
    FeatureChanged,
    Initiative,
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
from pbem.report.words.doings import NOTED_AS, UNSAID, note_clause, step_clause, trigger_clause
from pbem.report.words.journeys import Journey, own_journeys
from pbem.report.words.phrases import Clause, contact_name, merged, side_name
from pbem.report.words.sightings import SightingLog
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
UNTOLD = (Note.AMBUSH_LIFTED, Note.THROWN_BACK)
"""The first only repeats the player's own orders, and the second is told with its damage."""
_TOLD_BY = {
    Outcome.TRIGGERED: Note.TRIGGERED,
    Outcome.ENEMY_IN_HEX: Note.REPULSED,
    Outcome.WITHDREW: Note.WITHDREW,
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
        self.sightings = SightingLog(view)
        self.hits = {id: unit.hits for id, unit in view.start.units.items()}
        self.moved: set[str] = set()
        journeys = own_journeys(view)
        self.bolts = {journey.panic for journey in journeys}
        self.journeys = {journey.last: journey for journey in journeys}
        self.causes = causes(events)
        self.harms: dict[int, list[Harm]] = {}
        for index, attack in self.causes.items():
            self.harms.setdefault(attack, []).extend(filter(None, [harm_in(events[index])]))
        self.hit_hexes = {(e.increment, e.hex) for e in events if isinstance(e, Attack) and e.hits}
        self.notes = {(e.increment, e.unit, e.note) for e in events if isinstance(e, Noted)}
        self.endings = {(e.increment, e.unit): e for e in events if isinstance(e, StepEnded)}
        self.displaced = {
            (e.increment, e.unit): e
            for e in events
            if isinstance(e, StepEnded) and e.outcome is Outcome.TRIGGERED
        }
        self.lost: set[str] = set()
        self.introduced: set[tuple[int, str]] = set()

    def tell(self, index: int, event: Event) -> Iterable[Clause | Line]:
        if isinstance(event, Sighting):
            return self.sightings.tell(index, event, explained=index in self.causes)
        words = self._words(index, event)
        return [words] if words else []

    def _words(self, index: int, event: Event) -> Clause | Line | None:
        match event:
            case Moved() | Arrived():
                return self._move(index, event)
            case Noted():
                return None if index in self.bolts else self._note(event)
            case Initiative():
                return self._initiative(event)
            case StepEnded():
                return self._step(event, self.journeys.get(index))
            case Attack():
                name = partial(self._name, event.increment)
                return attack_line(self.view, event, self.harms.get(index, []), name)
            case Damaged():
                return self._damage(event, index in self.causes)
            case SecondaryExplosions():
                return Line(f"Secondary explosions were heard at {label(event.hex)}.", Tone.GAIN)
            case FeatureChanged():
                return self._feature(event)
        return None

    def _name(self, increment: int, id: str) -> str:
        """What a contact is gets said once an increment."""
        contact = self.sightings.contacts.get(id)
        if not contact or (increment, name := contact_name(contact)) in self.introduced:
            return strong(id)
        self.introduced.add((increment, name))
        return name

    def _initiative(self, event: Initiative) -> Line:
        who = "you" if event.side == self.view.seat else "the enemy"
        if self.view.seat == REFEREE:
            who = f"the {side_name(event.side)} side"
        return Line(f"A roll of {event.die} gave {who} the first go.", Tone.ROUTINE)

    def _move(self, index: int, event: Moved | Arrived) -> Clause | None:
        name, carried_over = strong(event.unit), event.unit not in self.moved
        self.moved.add(event.unit)
        if journey := self.journeys.get(index):
            verb = "moved" if journey.panic is None else "panicked and bolted"
            verb = _MANNERS.get(journey.reaction, verb)
            road = " by road" * journey.by_road
            rest = f"from {label(journey.origin)} to {label(journey.end)}{road}"
            return Clause(name, verb, rest, tone=Tone.ROUTINE if verb == "moved" else Tone.ALERT)
        ends = (event.increment, event.unit) in self.endings
        if carried_over and isinstance(event, Arrived) and not ends:
            hex = label(self.view.start.units[event.unit].hex)
            return Clause(name, "arrived", f"in {hex}", tone=Tone.ROUTINE)
        return None

    def _note(self, event: Noted) -> Clause | None:
        ending = self.endings.get((event.increment, event.unit))
        if event.trigger:
            displaced = self.displaced.get((event.increment, event.unit))
            return trigger_clause(event, event.trigger, displaced)
        if event.note in UNTOLD:
            return None
        if event.note is Note.REPULSED and ending and ending.outcome is Outcome.ENEMY_IN_HEX:
            at = f"at {label(event.hex)}, and stopped at {label(ending.hex)}"
            return note_clause(event)._replace(rest=at)
        if event.note is Note.UNLOADED and event.unit in self.lost:
            rest = f"{strong(event.unit)} at {label(event.hex)}"
            return Clause(strong(event.passenger), "got clear of", rest)
        return note_clause(event)

    def _step(self, event: StepEnded, journey: Journey | None) -> Clause | None:
        done, verb = event.outcome is Outcome.DONE, event.step.verb
        note = NOTED_AS.get(verb) if done else _TOLD_BY.get(event.outcome)
        if (done and verb in UNSAID) or (event.increment, event.unit, note) in self.notes:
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
        if (event.increment, event.unit, Note.THROWN_BACK) in self.notes:
            return Clause(name, "was thrown back", f"with {damage}", tone=Tone.ALERT)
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

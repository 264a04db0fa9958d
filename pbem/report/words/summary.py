"""What matters most, for the top of a report."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pbem.board.hexes import label
from pbem.model.events import (
    Attack,
    Change,
    FeatureChanged,
    Note,
    Noted,
    SecondaryExplosions,
    Sighting,
    StepEnded,
)
from pbem.model.knowledge import Contact, FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.scenario import REFEREE
from pbem.model.units import Status, Unit, in_order
from pbem.model.wording import counted, listed
from pbem.report.page.blocks import Line, Tally, Tone, strong
from pbem.report.words.attacks import harm_in
from pbem.report.words.doings import step_clause
from pbem.report.words.phrases import (
    FEW,
    contact_name,
    grouped,
    kinds_of,
    merged,
    named,
    side_name,
    when,
)
from pbem.view import View


@dataclass(frozen=True, slots=True)
class Toll:
    """What the turn changed."""

    lost: list[Unit]
    damaged: list[Unit]
    killed: list[Contact]
    hurt: list[Contact]
    sighted: list[Contact]
    times: dict[str, int]
    """The increment on which each was last harmed."""


def toll_of(view: View) -> Toll:
    times = {harm.id: event.increment for event in view.events if (harm := harm_in(event))}
    harmed = sorted(times, key=lambda id: (times[id], in_order(id)))
    units = [view.units[id] for id in harmed if id in view.units]
    contacts = [view.contacts[id] for id in harmed if id in view.contacts]
    before = view.start.units
    new = [e for e in view.events if isinstance(e, Sighting) and e.change is Change.NEW]
    return Toll(
        lost=[unit for unit in units if unit.status is Status.DESTROYED],
        damaged=[u for u in units if u.in_play and u.hits > before.get(u.id, u).hits],
        killed=[contact for contact in contacts if contact.destroyed],
        hurt=[contact for contact in contacts if not contact.destroyed],
        sighted=[view.contacts[event.contact.id] for event in new],
        times=times,
    )


def gist(view: View, toll: Toll) -> str:
    """A few words for the subject."""
    parts = [
        toll.lost and counted(len(toll.lost), "unit") + " lost",
        toll.killed and f"{len(toll.killed)} enemy destroyed",
        toll.damaged and counted(len(toll.damaged), "unit") + " hit",
        toll.sighted and counted(len(toll.sighted), "new contact"),
    ]
    if news := [part for part in parts if part]:
        return ", ".join(news[:2])
    if any(isinstance(event, Attack) for event in view.events):
        return "shots fired, no losses"
    watching = any(contact.in_sight for contact in view.contacts.values())
    return "enemy in sight" if watching else "all quiet"


def tallies(view: View, toll: Toll) -> Iterator[Tally]:
    for force in view.forces:
        side = force.side.name
        whose = f"{side_name(side)} " if view.seat == REFEREE else ""
        left = sum(unit.in_play for unit in force.units.values())
        lost = sum(unit.side == side for unit in toll.lost)
        yield Tally(f"{left}/{len(force.units)}", f"{whose}in play")
        yield Tally(str(lost), f"{whose}lost", Tone.LOSS if lost else Tone.PLAIN)
    if view.seat != REFEREE:
        in_sight = sum(contact.in_sight for contact in view.contacts.values())
        kills = len(toll.killed)
        yield Tally(str(kills), "enemy destroyed", Tone.GAIN if kills else Tone.PLAIN)
        yield Tally(str(in_sight), "enemy in sight", Tone.ALERT if in_sight else Tone.PLAIN)


def summary(view: View, toll: Toll) -> list[Line]:
    points = [*_casualties(view, toll), *_intelligence(view, toll), *_own_force(view)]
    lines = [Line(f"{words}.", tone, label=label) for label, words, tone in points if words]
    return lines + _halts(view)


type Point = tuple[str, str, Tone]


def _some(items: Iterable[str]) -> str:
    names = list(dict.fromkeys(items))
    if len(names) > FEW + 1:
        names[FEW:] = [f"{len(names) - FEW} more"]
    return listed(names)


def _many(contacts: list[Contact]) -> str:
    """Nothing, if they are few enough to name."""
    return f"{len(contacts)} contacts ({kinds_of(contacts)})" if len(contacts) > FEW else ""


def _casualties(view: View, toll: Toll) -> Iterator[Point]:
    def fate(name: str, victim: Unit | Contact, of: int) -> str:
        return name + f" at {label(victim.hex)}{when(view, toll.times[victim.id])}" * (of <= FEW)

    def wear(victim: Unit | Contact) -> str:
        return f"{strong(victim.id)} (now {view.rules.damage(victim.hits)})"

    for side, lost in grouped(toll.lost, lambda unit: unit.side).items():
        whose = side_name(side) if view.seat == REFEREE else "Your"
        fates = (fate(f"{strong(unit.id)} ({unit.counter.name})", unit, len(lost)) for unit in lost)
        yield f"{whose} losses", listed(fates), Tone.LOSS
    kills = listed(fate(contact_name(contact), contact, 1) for contact in toll.killed)
    yield "Enemy destroyed", _many(toll.killed) or kills, Tone.GAIN
    ours = "Units" if view.seat == REFEREE else "Your units"
    yield f"{ours} damaged", _some(map(wear, toll.damaged)), Tone.LOSS
    before = view.start.units
    fit = (u.id for u in view.units.values() if before.get(u.id, u).hits and not u.hits)
    yield "Fully recovered", named(fit), Tone.GAIN
    yield "Enemy damaged", _some(map(wear, toll.hurt)), Tone.GAIN


def _intelligence(view: View, toll: Toll) -> Iterator[Point]:
    sighted = [contact for contact in toll.sighted if not contact.destroyed]
    places = listed(f"{contact_name(contact)} at {label(contact.hex)}" for contact in sighted)
    yield "Newly sighted", _many(sighted) or places, Tone.ALERT
    unseen = (e for e in view.events if isinstance(e, Attack) and e.directions and e.targets)
    shots = [
        f"from the {listed(ways)} on {named(id for attack in attacks for id in attack.targets)}"
        for ways, attacks in grouped(unseen, lambda attack: attack.directions).items()
    ]
    more = "; and more, told below" * (len(shots) > FEW)
    yield "Unseen fire", "; ".join(shots[:FEW]) + more, Tone.ALERT
    blasts = (label(e.hex) for e in view.events if isinstance(e, SecondaryExplosions))
    yield "Secondary explosions", _some(blasts), Tone.GAIN
    found = [e.feature for e in view.events if isinstance(e, FeatureChanged) and not e.gone]
    mines = (label(feature.hex) for feature in found if feature.kind is FeatureKind.MINES)
    yield "Minefields found", _some(mines), Tone.ALERT


def _own_force(view: View) -> Iterator[Point]:
    notes = grouped((e for e in view.events if isinstance(e, Noted)), lambda event: event.note)
    for note, words, tone in (
        (Note.ENTERED, "Joined the battle", Tone.GAIN),
        (Note.EXITED, "Left the map", Tone.PLAIN),
        (Note.PANICKED, "Panicked", Tone.ALERT),
    ):
        yield words, named(event.unit for event in notes.get(note, ())), tone
    if not view.result:
        due = [u for u in view.units.values() if u.status is Status.DUE and u.due <= view.turn]
        yield f"Reinforcements on turn {view.turn}", named(unit.id for unit in due), Tone.GAIN


def halts(view: View) -> dict[str, StepEnded]:
    """The last failed step of each unit that can still be given orders."""
    return {
        event.unit: event
        for event in view.events
        if isinstance(event, StepEnded)
        and event.outcome not in (Outcome.DONE, Outcome.TRIGGERED)
        and view.units[event.unit].in_play
    }


def _halts(view: View) -> list[Line]:
    if view.result or view.seat == REFEREE:
        return []
    failed = [event for id, event in halts(view).items() if not view.units[id].steps]
    if len(failed) > FEW:
        reasons = grouped(failed, lambda event: event.outcome.words).items()
        causes = (f"{named(e.unit for e in alike)} ({why})" for why, alike in reasons)
        words = "; ".join(causes) + "."
    else:
        clauses = (step_clause(event, time=when(view, event.increment)) for event in failed)
        words = " ".join(line.words for line in merged(clauses))
    return [Line(words, Tone.ALERT, label="Now without orders")] if failed else []

"""The few words that the viewer puts beside a piece, and above a turn's account."""

from collections.abc import Iterator

from pbem.board.hexes import label
from pbem.model.knowledge import Contact
from pbem.model.units import Status, Unit
from pbem.report.maps.pieces import Tray
from pbem.report.page.blocks import Line, Points
from pbem.report.words import mission
from pbem.report.words.phrases import capital, factors, known_as, side_name
from pbem.report.words.summary import gist, summary, toll_of
from pbem.view import View


def condition(view: View, unit: Unit) -> list[str]:
    notes = [
        unit.status is Status.DESTROYED and "destroyed",
        unit.status is Status.DUE and f"due on turn {unit.due}",
        unit.hits and unit.in_play and view.rules.damage(unit.hits),
        unit.carrier and f"aboard {unit.carrier}",
        unit.passenger and f"carrying {unit.passenger}",
        unit.dug_in and "dug in",
        unit.ambush and f"in ambush for {label(unit.ambush)}",
    ]
    return [note for note in notes if note]


def badge(view: View, thing: Unit | Contact) -> str | None:
    """Its hits, as a counter shows them."""
    destroyed = thing.destroyed if isinstance(thing, Contact) else not thing.in_play
    return Tray(view).hits(thing.hits) if thing.hits and not destroyed else None


def about_unit(view: View, unit: Unit) -> str:
    notes = [f"{unit.counter.name} {factors(unit.counter)}", *condition(view, unit)]
    return f"{unit.id}: {', '.join(notes)}"


def about_contact(view: View, contact: Contact) -> str:
    lost = not contact.in_sight and not contact.destroyed
    notes = [
        known_as(contact) + (f" {factors(contact.counter)}" if contact.counter else ""),
        "destroyed" if contact.destroyed else contact.hits and view.rules.damage(contact.hits),
        lost and f"last seen on turn {contact.seen_on}",
    ]
    return f"{contact.id}: {', '.join(note for note in notes if note)}"


def overview_lines(view: View) -> Iterator[Line]:
    """What a turn came to, or else the task."""
    if view.played:
        toll = toll_of(view)
        yield from summary(view, toll) or [Line(f"{capital(gist(view, toll))}.")]
        return
    for force in view.forces:
        side = force.side
        yield Line(side.briefing.strip(), label=f"{side_name(side.name)} task")
        for block in mission.briefing(view, force):
            if isinstance(block, Points):
                yield from block.lines

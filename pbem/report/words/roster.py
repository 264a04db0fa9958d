"""A force as the turn leaves it, with all that carries over."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pbem.board.hexes import label
from pbem.files.orders.writing import write_postures
from pbem.model.events import StepEnded
from pbem.model.orders import DEFAULT_POSTURES, UNCHANGED, Postures, Verb
from pbem.model.state import Force
from pbem.model.units import Reaction, Status, Unit, in_order
from pbem.model.wording import counted, listed
from pbem.report.page.blocks import Block, Entry, Line, Paragraph, Points, Roster, Tone, strong
from pbem.report.words.doings import steps_in_words, steps_left
from pbem.report.words.phrases import area, capital, factors, grouped, named, when
from pbem.report.words.summary import halts
from pbem.view import View

REACTIONS = {
    Reaction.PAUSED: "paused until it sees no enemy",
    Reaction.WITHDRAWING: "falling back until it sees no enemy",
    Reaction.LEAVING_MINES: "must back out of the minefield",
}
GONE = {
    Status.DESTROYED: ("Lost so far", Tone.LOSS),
    Status.EXITED: ("Left the map", Tone.PLAIN),
    Status.REMOVED: ("Removed by the referee", Tone.PLAIN),
}
_ALWAYS_STATED = ("fire", "on_contact")


def roster(view: View, force: Force) -> Iterator[Block]:
    units = [unit for unit in by_name(force.units.values()) if unit.in_play]
    usual, failed = usual_postures(unit.postures for unit in units), halts(view)
    entries = []
    for unit in units:
        lines = [] if view.result else [*_carried_over(view, unit, failed.get(unit.id), usual)]
        entry = unit_entry(view, unit, lines)
        road = ", on road" * (unit.on_map and unit.on_road)
        entries.append(replace(entry, ground=entry.ground + road))
    if zones := list(_zones(units)):
        yield Points(zones)
    if entries:
        yield Roster(entries)
    if gone := list(_gone(force)):
        yield Points(gone)
    if units and not view.result:
        yield postures_key(view, usual)


def by_name(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: in_order(unit.id))


def unit_entry(view: View, unit: Unit, lines: Sequence[Line]) -> Entry:
    ground = view.setting.board.terrain[unit.hex].words
    if unit.status is not Status.ACTIVE:
        ground = f"due turn {unit.due}" if unit.status is Status.DUE else "to set up"
    damage = view.rules.damage(unit.hits) if unit.hits else ""
    counter = unit.counter
    return Entry(unit.id, counter.name, factors(counter), label(unit.hex), ground, damage, lines)


def usual_postures(postures: Iterable[Postures]) -> Postures:
    """For each posture, the value that most units share. It is then stated once."""
    given = [each.given() for each in postures]
    usual = DEFAULT_POSTURES.given()
    for name, default in usual.items():
        for value, units in Counter(each[name] for each in given).most_common(1):
            # Targets and triggers are too easily missed in a footnote, unless all have the same.
            if units == len(given) or not isinstance(default, tuple):
                usual[name] = value
    return replace(UNCHANGED, **usual)


def _unlike(view: View, postures: Postures, usual: Postures, always: Sequence[str] = ()) -> str:
    differing = {
        name: value
        for name, value in postures.given().items()
        if name in view.rules.postures and (name in always or value != getattr(usual, name))
    }
    return write_postures(replace(UNCHANGED, **differing))


def own_postures(view: View, postures: Postures, usual: Postures) -> list[Line]:
    unusual = _unlike(view, postures, usual)
    return [Line(unusual, label="Its postures")] if unusual else []


def postures_key(view: View, usual: Postures) -> Paragraph:
    stated = _unlike(view, usual, DEFAULT_POSTURES, _ALWAYS_STATED)
    key = "Factors are attack and weapon, range, defence and movement."
    return Paragraph(f"Postures, unless a unit shows others, are '{stated}'. {key}", small=True)


def _carried_over(
    view: View, unit: Unit, failed: StepEnded | None, usual: Postures
) -> Iterator[Line]:
    if conditions := "; ".join(_conditions(view, unit)):
        yield Line(capital(conditions) + ".")
    if failed:
        dropped = steps_in_words((failed.step, *failed.dropped))
        words = f"{dropped} ({failed.outcome.words})"
        yield Line(words, Tone.ALERT, label=f"Dropped{when(view, failed.increment)}")
    lying_in_wait = unit.ambush and [step.verb for step in unit.steps] == [Verb.AMBUSH]
    if unit.steps and not lying_in_wait:
        yield Line(steps_left(unit), label="Still to do")
    yield from own_postures(view, unit.postures, usual)


def _conditions(view: View, unit: Unit) -> list[str]:
    pinned = unit.pinned_until - view.turn * len(view.rules.increments)
    conditions = [
        unit.carrier and f"aboard {strong(unit.carrier)}",
        unit.passenger and f"carrying {strong(unit.passenger)}",
        unit.dug_in and "dug in",
        unit.ambush and f"in ambush for {label(unit.ambush)}",
        unit.owed and f"arrives after {counted(unit.owed, 'more movement increment')}",
        unit.forfeit and "forfeits its next move",
        unit.held_up and "waiting for room in the next hex",
        unit.reaction and REACTIONS[unit.reaction],
        pinned > 1 and f"ambushed, so cannot fire before increment {pinned}",
    ]
    return [words for words in conditions if words]


def _zones(units: list[Unit]) -> Iterator[Line]:
    waiting = (unit for unit in units if unit.status is Status.UNDEPLOYED and not unit.carrier)
    for zone, alike in grouped(waiting, lambda unit: unit.zone).items():
        words = f"{area(zone)}, for {named(unit.id for unit in alike)}."
        yield Line(words, Tone.ALERT, label="Set-up zone")


def _gone(force: Force) -> Iterator[Line]:
    for status, (words, tone) in GONE.items():
        gone = [unit for unit in by_name(force.units.values()) if unit.status is status]
        if gone:
            names = listed(f"{strong(unit.id)} ({unit.counter.name})" for unit in gone)
            yield Line(f"{names}.", tone, label=words)

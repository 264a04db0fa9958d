"""A seat's picture after each increment, built up from what it was told."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from pbem.model.events import (
    PLACINGS,
    Damaged,
    Event,
    FeatureChanged,
    Moved,
    Note,
    Noted,
    Sighting,
    StepEnded,
)
from pbem.model.knowledge import Contact, Feature
from pbem.model.orders import Verb
from pbem.model.units import Status, Unit

_LEAVINGS = {Note.EXITED: Status.EXITED, Note.REMOVED: Status.REMOVED}


@dataclass(slots=True)
class Frame:
    """Within a turn, only what shows on a map is kept up to date. Steps and timers are not."""

    increment: int
    units: dict[str, Unit]
    contacts: dict[str, Contact]
    features: tuple[Feature, ...]


def replay(start: Frame, events: Iterable[Event], end: Frame) -> tuple[Frame, ...]:
    happened: list[list[Event]] = [[] for _ in range(end.increment + 1)]
    for event in events:
        happened[event.increment].append(event)
    frames = []
    frame = replace(start, units=end.units | start.units)  # a referee may have added one
    for increment, news in enumerate(happened):
        frame = Frame(increment, dict(frame.units), dict(frame.contacts), frame.features)
        for event in news:
            _apply(frame, event)
        frames.append(frame)
    return tuple(frames)


def _apply(frame: Frame, event: Event) -> None:
    match event:
        case Moved():
            _change(frame, event.unit, hex=event.to, dug_in=False, ambush=None)
        case Noted():
            _apply_note(frame, event)
        case Damaged():
            status = Status.DESTROYED if event.destroyed else Status.ACTIVE
            _change(frame, event.unit, hits=event.hits, status=status)
            if event.destroyed and (carrier := frame.units[event.unit].carrier):
                _change(frame, carrier, passenger="")
        case StepEnded() if event.dropped or event.step.verb is Verb.AMBUSH:
            _change(frame, event.unit, ambush=None)
        case Sighting():
            frame.contacts[event.contact.id] = event.contact
        case FeatureChanged():
            features = [*frame.features] if event.gone else [*frame.features, event.feature]
            if event.gone:
                features.remove(event.feature)
            frame.features = tuple(sorted(features))


def _apply_note(frame: Frame, event: Noted) -> None:
    if event.note in PLACINGS:
        _change(frame, event.unit, hex=event.hex, status=Status.ACTIVE)
        if event.note not in (Note.DEPLOYED, Note.ENTERED):
            _change(frame, event.unit, dug_in=False, ambush=None)
    elif event.note in _LEAVINGS:
        _change(frame, event.unit, status=_LEAVINGS[event.note])
    elif event.note in (Note.LOADED, Note.UNLOADED):
        aboard = event.note is Note.LOADED
        _change(frame, event.unit, passenger=event.passenger if aboard else "")
        _change(frame, event.passenger, carrier=event.unit if aboard else "", ambush=None)
    elif event.note is Note.DUG_IN:
        _change(frame, event.unit, dug_in=True)
    elif event.note in (Note.AMBUSH_SET, Note.AMBUSH_LIFTED):
        _change(frame, event.unit, ambush=event.hex if event.note is Note.AMBUSH_SET else None)


def _change(frame: Frame, id: str, **changes: Any) -> None:
    frame.units[id] = unit = replace(frame.units[id], **changes)
    if unit.passenger and "hex" in changes:
        _change(frame, unit.passenger, hex=unit.hex, status=unit.status)

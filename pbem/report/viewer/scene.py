"""One seat's view of a turn, as the changes that each increment makes to the map."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum

from pbem.board.hexes import Direction, Hex, label
from pbem.model.events import (
    Attack,
    Change,
    Event,
    Mode,
    Moved,
    Note,
    Noted,
    SecondaryExplosions,
    Sighting,
)
from pbem.model.knowledge import Contact, Feature
from pbem.model.units import Status, Unit
from pbem.report import maps
from pbem.report.page.blocks import STRONG_FROM, STRONG_TO, Line, plain
from pbem.report.viewer.captions import about_contact, about_unit, badge, overview_lines
from pbem.report.viewer.pages import Json
from pbem.report.viewer.stage import Sprites, flags
from pbem.report.words.account import FEATURES, account
from pbem.view import Frame, View

_NOBODYS = "#25261f"


class Layer(IntEnum):
    FEATURE = 0
    STALE = 1
    ENEMY = 2
    OWN = 3


def scene(view: View, sprites: Sprites) -> Json:
    told = {passage.increment.number: passage.lines for passage in account(view)}
    happened: list[list[Event]] = [[] for _ in view.frames]
    for event in view.events:
        happened[event.increment].append(event)
    changes = _Changes(view, sprites)
    frames = [
        {
            "changes": changes.to(frame),
            "moves": list(_moves(view, before, events)),
            "shots": list(_shots(view, events)),
            "lines": _lines(told.get(frame.increment, ())),
        }
        for before, frame, events in zip(
            (view.start, *view.frames), view.frames, happened, strict=False
        )
    ]
    goals = [goal for force in view.forces for goal in force.side.victory.hold]
    return {
        "seat": view.seat,
        "played": bool(view.played),
        "summary": _lines(overview_lines(view)),
        "frames": frames,
        "unseen": _unseen(view),
        "objectives": [
            list(map(label, hexes)) for hexes in sorted({g.hexes for g in goals}) if hexes
        ],
    }


def _lines(lines: Iterable[Line]) -> list[Json]:
    """`words` is split so that every second part is a name."""
    return [
        {
            "label": line.label,
            "words": line.words.replace(STRONG_TO, STRONG_FROM).split(STRONG_FROM),
            "tone": line.tone,
            "detail": plain(line.detail),
        }
        for line in lines
    ]


def _unseen(view: View) -> str:
    if not any(unit.on_map for unit in view.units.values()) or not view.turn or view.seen is None:
        return ""
    board = view.setting.board
    return flags(board, board.terrain.keys() - view.seen)


class _Changes:
    """Takes the frames in order, and gives only the pieces that differ from the last."""

    def __init__(self, view: View, sprites: Sprites) -> None:
        self._view, self._sprites = view, sprites
        self._last = view.start
        self._shown: dict[str, tuple[Unit | Contact | Feature, Unit | None]] = {}
        self._sent: dict[str, Json] = {}

    def to(self, frame: Frame) -> dict[str, Json | None]:
        shown = dict(self._on_show(frame))
        changes: dict[str, Json | None] = {id: None for id in self._shown if id not in shown}
        for id, (thing, rider) in shown.items():
            if self._shown.get(id) != (thing, rider):
                piece = self._piece(thing, rider)
                sent = self._sent[id] if id in self._shown else {}
                changes[id] = {key: value for key, value in piece.items() if sent.get(key) != value}
                self._sent[id] = piece
        self._shown, self._last = shown, frame
        return changes

    def _on_show(
        self, frame: Frame
    ) -> Iterator[tuple[str, tuple[Unit | Contact | Feature, Unit | None]]]:
        """The destroyed stay for the increment on which they fall."""
        alike: Counter[str] = Counter()
        for feature in frame.features:
            alike[name := f"{feature.kind} {label(feature.hex)}"] += 1
            yield f"{name} {alike[name]}", (feature, None)
        for id, contact in frame.contacts.items():
            earlier = self._last.contacts.get(id)
            if not (contact.destroyed and earlier and earlier.destroyed):
                yield id, (contact, None)
        for id, unit in frame.units.items():
            falling = unit.status is Status.DESTROYED and self._last.units.get(id, unit).on_map
            if not unit.carrier and (falling or unit.status in (Status.ACTIVE, Status.UNDEPLOYED)):
                yield id, (unit, frame.units.get(unit.passenger))

    def _piece(self, thing: Unit | Contact | Feature, rider: Unit | None) -> Json:
        view = self._view
        piece = {"hex": label(thing.hex), "sprite": self._sprites.of(view, thing)}
        if isinstance(thing, Feature):
            return piece | {"layer": Layer.FEATURE, "about": [FEATURES[thing.kind].capitalize()]}
        if isinstance(thing, Contact):
            return piece | {
                "layer": Layer.ENEMY if thing.in_sight else Layer.STALE,
                "about": [about_contact(view, thing)],
                "hits": badge(view, thing),
                "enemy": not thing.destroyed,
            }
        return piece | {
            "layer": Layer.OWN,
            "about": [about_unit(view, unit) for unit in (thing, rider) if unit],
            "hits": badge(view, thing),
            "rider": rider and self._sprites.of(view, rider),
            "ambush": label(thing.ambush) if thing.ambush and thing.on_map else None,
        }


def _moves(view: View, before: Frame, events: Iterable[Event]) -> Iterator[list[str]]:
    """Each as the piece, the hexes that it left and entered, and its side's colour."""
    places = {id: unit.hex for id, unit in before.units.items()}
    places |= {id: contact.hex for id, contact in before.contacts.items()}
    for event in events:
        if isinstance(event, Noted) and event.note in (Note.ENTERED, Note.WITHDREW, Note.PUSHED):
            places[event.unit] = event.hex
        elif isinstance(event, Moved):
            yield _move(view, view.units[event.unit].side, event.unit, places, event.to)
        elif isinstance(event, Sighting):
            id, hex = event.contact.id, event.contact.hex
            if event.change is Change.MOVED and id in places:
                yield _move(view, view.setting.enemy_of(view.seat), id, places, hex)
            places[id] = hex


def _move(view: View, side: str, id: str, places: dict[str, Hex], to: Hex) -> list[str]:
    start, places[id] = places[id], to
    return [id, label(start), label(to), maps.side_colour(view.setting, side)]


def _shots(view: View, events: Iterable[Event]) -> Iterator[Json]:
    for event in events:
        if isinstance(event, Attack):
            yield {
                "hex": label(event.hex),
                "origins": list(map(label, dict.fromkeys(event.origins))),
                "bearings": [list(Direction).index(way) for way in event.directions],
                "hit": bool(event.hits),
                "indirect": event.mode is Mode.INDIRECT,
                "colour": maps.side_colour(view.setting, event.side) if event.side else _NOBODYS,
            }
        elif isinstance(event, SecondaryExplosions):
            yield {"hex": label(event.hex), "origins": [], "bearings": [], "hit": True}

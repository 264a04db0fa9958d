"""One seat's picture of a turn."""

from dataclasses import dataclass
from functools import cached_property

from pbem.board.hexes import Hex
from pbem.board.sight import field_of_view
from pbem.model.events import Event, Events
from pbem.model.knowledge import Contact, Feature
from pbem.model.scenario import REFEREE, Setting
from pbem.model.state import Force, Position, Result, State
from pbem.model.units import Unit
from pbem.rules import rule_set
from pbem.rules.ruleset import RuleSet
from pbem.view.frames import Frame, replay


@dataclass(frozen=True)
class View:
    game: str
    seat: str
    """A side, or `REFEREE`."""
    setting: Setting
    played: int | None
    """The turn that it tells of. `None` at the game's start, or after a referee's override."""
    turn: int
    """The turn now open for orders, unless there is a `result`."""
    forces: tuple[Force, ...]
    """As the turn ends: the seat's own, or both for the referee."""
    features: tuple[Feature, ...]
    events: tuple[Event, ...]
    start: Frame
    """As the turn began."""
    result: Result | None

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.setting.rules)

    @property
    def position(self) -> Position | None:
        """What to give orders from. The referee has none."""
        return None if self.seat == REFEREE else Position(self.setting, self.turn, self.forces[0])

    @cached_property
    def end(self) -> Frame:
        last = self.rules.increments[-1].number
        return _frame(last, self.seat, self.forces, self.features)

    @property
    def units(self) -> dict[str, Unit]:
        return self.end.units

    @property
    def contacts(self) -> dict[str, Contact]:
        return self.end.contacts

    @cached_property
    def frames(self) -> tuple[Frame, ...]:
        """`frames[n]` is the picture after increment n, from 0."""
        return replay(self.start, self.events, self.end)

    @cached_property
    def seen(self) -> set[Hex] | None:
        """The ground in sight as the turn ends. `None` for the referee, who sees all."""
        if self.seat == REFEREE:
            return None
        eyes = [unit.hex for unit in self.units.values() if unit.on_map]
        return field_of_view(self.setting.board, eyes, self.setting.spotting[0])


def view_of(
    game: str, seat: str, state: State, before: State | None = None, events: Events | None = None
) -> View:
    """The picture of `state`, and of the events that led to it from `before` if they are given."""
    before = before or state
    return View(
        game=game,
        seat=seat,
        setting=state.setting,
        played=before.turn if before.turn < state.turn else None,
        turn=state.turn,
        forces=_forces(state, seat),
        features=_features(state, seat),
        events=tuple(events[seat]) if events else (),
        start=_frame(0, seat, _forces(before, seat), _features(before, seat)),
        result=state.result,
    )


def view_from(game: str, position: Position) -> View:
    """The picture of a position alone, as a player's `report.json` holds it."""
    force = position.force
    state = State(position.setting, position.turn, {force.side.name: force})
    return view_of(game, force.side.name, state)


def _forces(state: State, seat: str) -> tuple[Force, ...]:
    return tuple(state.forces.values()) if seat == REFEREE else (state.forces[seat],)


def _features(state: State, seat: str) -> tuple[Feature, ...]:
    return state.features if seat == REFEREE else state.forces[seat].features


def _frame(
    increment: int, seat: str, forces: tuple[Force, ...], features: tuple[Feature, ...]
) -> Frame:
    units = {id: unit for force in forces for id, unit in force.units.items()}
    return Frame(increment, units, {} if seat == REFEREE else forces[0].contacts, features)

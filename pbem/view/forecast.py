"""What a side's orders will do, as far as it can know.

The real engine plays them in a world that holds only what the side knows, so a forecast can
neither disagree with the rules nor give anything away.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pbem.model.events import Event, Moved, Noted, StepEnded
from pbem.model.faults import Fault
from pbem.model.orders import Orders, Postures, Step
from pbem.model.state import Position, State
from pbem.model.units import Unit
from pbem.rules import rule_set
from pbem.rules.dice import Dice
from pbem.rules.issuing import with_orders
from pbem.rules.turn import resolve

TURNS_AHEAD = 3


class Foreseen(NamedTuple):
    turn: int
    event: Moved | Noted | StepEnded


@dataclass(frozen=True, slots=True)
class Plan:
    """One unit's part. A passenger's moves are its carrier's."""

    steps: tuple[Step, ...]
    postures: Postures
    """Both as they will stand once the orders are in force."""
    events: tuple[Foreseen, ...]
    """For this turn and up to two more, if it meets no enemy."""
    end: Unit
    """As this turn will leave it."""


@dataclass(frozen=True, slots=True)
class Forecast:
    plans: dict[str, Plan]
    """For every unit in play."""
    warnings: tuple[Fault, ...]


def forecast(position: Position, orders: Orders) -> Forecast:
    """The orders must have passed `check_orders`."""
    force = position.force
    side = force.side.name
    lost = {id: replace(contact, in_sight=False) for id, contact in force.contacts.items()}
    calm = replace(force, side=replace(force.side, panic=0), contacts=lost)
    state = State(position.setting, position.turn, {side: calm}, force.features)
    ordered = with_orders(force, orders).units
    foreseen: dict[str, list[Foreseen]] = {id: [] for id in force.units}
    ends = []
    given = {side: orders}
    for turn in range(position.turn, position.turn + TURNS_AHEAD):
        state, events = resolve(state, given, Dice("forecast"))
        given = {}
        ends.append(state.forces[side].units)
        _file_by_unit(foreseen, turn, events[side])
        if turn >= position.setting.turns or not any(unit.steps for unit in ends[-1].values()):
            break
    plans = {
        id: Plan(unit.steps, unit.postures, tuple(foreseen[id]), ends[0][id])
        for id, unit in ordered.items()
        if unit.in_play
    }
    return Forecast(plans, tuple(rule_set(position.setting.rules).advise(position, orders)))


def _file_by_unit(foreseen: dict[str, list[Foreseen]], turn: int, events: list[Event]) -> None:
    for event in events:
        if isinstance(event, Moved | Noted | StepEnded):
            foreseen[event.unit].append(Foreseen(turn, event))

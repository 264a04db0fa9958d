"""One unit's move of one hex, willing or forced."""

from dataclasses import dataclass

from pbem.board.hexes import Hex
from pbem.model.events import Moved, Note
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.casualties import lose
from pbem.rules.going import move_cost, road_runs
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.works import room_in
from pbem.rules.steps import pass_waypoint


@dataclass(slots=True, eq=False)
class Move:
    unit: Unit
    to: Hex
    cost: int | None
    """Off the road. None where that is barred."""
    on_a_road: bool = False
    """A road that it could use leads there."""
    by_road: bool = False
    """It has been given the road rate."""
    through: Hex | None = None
    """The hex that it overruns on the way."""
    behind: Unit | None = None
    """It goes only if this unit leaves the hex."""


def move_to(field: Field, unit: Unit, hex: Hex) -> Move:
    road = road_runs(field.board, field.state.features, unit.hex, hex)
    return Move(unit, hex, cost_of(field, unit, unit.hex, hex), road)


def cost_of(field: Field, unit: Unit, a: Hex, b: Hex) -> int | None:
    return move_cost(field.tables, field.board, field.state.features, unit.counter, a, b)


def make_move(field: Field, move: Move) -> None:
    """Rule 3.3: it is in the new hex at once, and arrives when the cost is paid."""
    unit = move.unit
    if unit.reaction is Reaction.WITHDRAWING:
        unit.trail = unit.trail[:-1]
    else:
        unit.trail = () if unit.reaction or move.through else (*unit.trail, unit.hex)
    if move.through:
        _enter(field, unit, move.through)
        field.tell(unit.side, Moved(field.increment, unit.id, move.through))
    _enter(field, unit, move.to)
    field.tell(unit.side, Moved(field.increment, unit.id, move.to, move.by_road))
    unit.on_road = move.by_road
    unit.owed = 0 if move.by_road else (move.cost or 1) - 1
    unit.route = unit.route[1:]
    if unit.reaction is Reaction.LEAVING_MINES or not unit.trail:
        unit.reaction = None
    pass_waypoint(unit, move.to)


def displace(field: Field, unit: Unit, hex: Hex | None, note: Note, outcome: Outcome) -> None:
    """Rules 3.8 and 3.9: it is put in a hex at no cost, or lost if there is none."""
    if not hex:
        lose(field, unit)
        return
    _enter(field, unit, hex)
    unit.on_road, unit.owed, unit.reaction, unit.trail = False, 0, None, ()
    field.note(unit, note)
    field.end_step(unit, outcome)


def free_neighbour(field: Field, unit: Unit) -> Hex | None:
    """Chosen by die from those that it could enter, with room and no enemy."""
    free = [
        hex
        for hex in field.board.neighbours(unit.hex)
        if not field.enemies_in(hex, unit.side)
        and room_in(field, hex, unit) > 0
        and ((move := move_to(field, unit, hex)).cost or move.on_a_road)
    ]
    if not free:
        return None
    purpose = ("scatter", unit.side, unit.hex)
    return free[field.roll(*purpose, field.count(*purpose), faces=len(free)) - 1]


def _enter(field: Field, unit: Unit, hex: Hex) -> None:
    unit.came_from = unit.hex
    field.put(unit, hex)
    unit.moving, unit.dug_in, unit.ambush, unit.held_up = True, False, None, 0

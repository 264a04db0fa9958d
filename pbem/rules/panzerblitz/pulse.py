"""One pulse of movement: assume that all moves succeed, then cancel illegal ones (rule 2.4)."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from pbem.board.hexes import Hex
from pbem.model.counters import Mobility
from pbem.model.events import Note
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.battle import INCREMENTS
from pbem.rules.casualties import lose
from pbem.rules.contacts import find
from pbem.rules.intents import way_round
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.moves import Move, cost_of, displace, free_neighbour, make_move


class _Stop(Enum):
    ENEMY = auto()
    NO_ROOM = auto()
    """The hex is full, or the road is taken and the terrain barred."""
    QUIETLY = auto()


type _Moves = dict[str, Move]
"""By unit."""


def play_pulse(
    field: Field, moves: Sequence[Move], *, road_only: bool = False
) -> tuple[list[Move], list[Unit]]:
    """Gives the moves that were made, and the units that were put in a hex not of their choice."""
    going = {move.unit.id: move for move in moves}
    stopped = _cancel_illegal(field, going, road_only)
    # Those who bump into an enemy see it where it stood, before anything has moved.
    for side in field.forces:
        tried = {m.to for m, why in stopped if why is _Stop.ENEMY and m.unit.side == side}
        if tried:
            find(field, side, [u for hex in tried for u in _holding(field, hex, side, going)])
    made = list(going.values())
    trucks = {u.id: u for move in made for u in _holding(field, move.to, move.unit.side, going)}
    for move in made:
        make_move(field, move)
    pushed = [trucks[id] for id in sorted(trucks)]
    for truck in pushed:
        displace(field, truck, free_neighbour(field, truck), Note.PUSHED, Outcome.PUSHED)
    for move, why in stopped:
        if move.unit.id not in trucks and (detour := _stay(field, move, why, road_only)):
            made.append(detour)
    return made, pushed


def _holding(field: Field, hex: Hex, side: str, going: _Moves) -> list[Unit]:
    """The side's enemies that are in a hex and not leaving it."""
    return [u for u in field.stacks.get(hex, ()) if u.side != side and u.id not in going]


def _cancel_illegal(field: Field, going: _Moves, road_only: bool) -> list[tuple[Move, _Stop]]:
    """Take them out of `going`. Each puts in doubt only the moves into its own two hexes."""
    bound_for: dict[tuple[Hex, str], list[Move]] = {}
    for move in going.values():
        bound_for.setdefault((move.to, move.unit.side), []).append(move)
    stopped: list[tuple[Move, _Stop]] = []
    doubtful = list(bound_for.values())
    while illegal := [s for moves in doubtful for s in _illegal(field, moves, going, road_only)]:
        stopped += illegal
        for move, _ in illegal:
            del going[move.unit.id]
            bound_for[move.to, move.unit.side].remove(move)
        hexes = {hex for move, _ in illegal for hex in (move.unit.hex, move.to)}
        doubtful = [ms for hex in hexes for s in field.forces if (ms := bound_for.get((hex, s)))]
    return sorted(stopped, key=lambda stop: stop[0].unit.id)


def _illegal(
    field: Field, moves: list[Move], going: _Moves, road_only: bool
) -> Iterable[tuple[Move, _Stop]]:
    """Of one side's moves into one hex."""
    side, here = moves[0].unit.side, field.stacks.get(moves[0].to, [])
    enemies = [unit for unit in here if unit.side != side]
    if enemies and (repulsed := _repulsed(field, moves, enemies, going)):
        return [(move, _Stop.ENEMY) for move in repulsed]
    staying = [unit for unit in here if unit.side == side and unit.id not in going]
    return _crowded_out(field, moves, staying, going, road_only)


def _repulsed(field: Field, moves: list[Move], enemies: list[Unit], going: _Moves) -> list[Move]:
    """Rule 3.7: it gets in only if the enemy leaves, and not by swapping hexes."""
    holding = [enemy for enemy in enemies if enemy.id not in going]
    if holding and not any(_shoves(field, move, holding) for move in moves):
        return moves
    return [
        move
        for move in moves
        if any(
            enemy.id in going
            and going[enemy.id].to == move.unit.hex
            and not _shoves(field, move, [enemy])
            for enemy in enemies
        )
    ]


def _shoves(field: Field, move: Move, enemies: list[Unit]) -> bool:
    """Rule 3.9: trucks cannot hold a road against tanks."""
    return (
        move.unit.counter.mobility is Mobility.TRACKED
        and field.board.joined_by_road(move.unit.hex, move.to)
        and all(enemy.counter.mobility is Mobility.TRUCK for enemy in enemies)
    )


def _crowded_out(
    field: Field, moves: list[Move], staying: list[Unit], going: _Moves, road_only: bool
) -> Iterator[tuple[Move, _Stop]]:
    """Rules 3.4 and 3.6: the road and the places in the hex go to the lowest ids."""
    hex, nation = moves[0].to, moves[0].unit.counter.nation
    room = field.tables.capacity(field.board, field.state.features, hex, nation) - len(staying)
    road_free = not (staying and any(unit.on_road for unit in staying))
    for move in moves:
        move.by_road = move.on_a_road and road_free
        if (move.behind and move.behind.id not in going) or (road_only and not move.by_road):
            yield move, _Stop.QUIETLY
        elif move.unit.reaction is Reaction.LEAVING_MINES or (
            room > 0 and (move.by_road or move.cost)
        ):
            room -= 1
            road_free &= not move.by_road
        else:
            yield move, _Stop.NO_ROOM


def _stay(field: Field, move: Move, why: _Stop, road_only: bool) -> Move | None:
    """Gives a move only for a unit that cannot stay where it is."""
    unit = move.unit
    if why is _Stop.ENEMY and unit.reaction is Reaction.LEAVING_MINES:
        return _retreat_elsewhere(field, unit)
    if why is _Stop.ENEMY:
        unit.reaction = None
        field.note(unit, Note.REPULSED, move.to)
        field.end_step(unit, Outcome.ENEMY_IN_HEX)
    elif why is _Stop.NO_ROOM and not road_only:
        _wait_for_room(field, unit, move.to)
    return None


def _retreat_elsewhere(field: Field, unit: Unit) -> Move | None:
    """Rule 3.8: the enemy has taken the hex behind it."""
    if hex := free_neighbour(field, unit):
        move = Move(unit, hex, cost_of(field, unit, unit.hex, hex))
        make_move(field, move)
        return move
    lose(field, unit)
    return None


def _wait_for_room(field: Field, unit: Unit, hex: Hex) -> None:
    """Rule 3.6."""
    if not unit.held_up:
        unit.held_up = field.now
        field.note(unit, Note.HELD_UP, hex)
    elif field.now - unit.held_up < INCREMENTS:
        return
    elif unit.reaction:
        unit.reaction, unit.held_up = None, 0
    elif not way_round(field.outlooks[unit.side], unit, hex):
        field.end_step(unit, Outcome.HEX_FULL)

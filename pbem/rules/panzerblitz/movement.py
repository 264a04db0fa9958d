"""Rule 3.1: what each unit does with a movement increment."""

from collections.abc import Sequence

from pbem.board.hexes import Hex, distance
from pbem.model.events import Arrived, Note
from pbem.model.orders import TRAVEL, Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Status, Unit
from pbem.rules.going import network_for
from pbem.rules.intents import next_hex
from pbem.rules.panic import bolt, panics
from pbem.rules.panzerblitz import transport
from pbem.rules.panzerblitz.ambush import spring_ambushes
from pbem.rules.panzerblitz.contest import fight_contests
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.mines import strike_mines
from pbem.rules.panzerblitz.moves import Move, move_to
from pbem.rules.panzerblitz.overrun import attack_overrun, overrun_move
from pbem.rules.panzerblitz.pulse import play_pulse
from pbem.rules.panzerblitz.steps import settle
from pbem.rules.panzerblitz.works import clear_wreck
from pbem.rules.spotting import spot
from pbem.rules.steps import is_free, pass_waypoint

_ON_THE_MOVE = TRAVEL | {Verb.OVERRUN}


def move_units(field: Field, units: Sequence[Unit]) -> None:
    """Rule 2.3, parts 1 and 2, for the units whose movement increment this is."""
    free, arriving = _spend(field, units)
    movers: list[Unit] = []
    busy: list[Unit] = []
    for unit in free:
        has_chore = is_free(unit) and unit.steps[0].verb not in _ON_THE_MOVE
        (busy if has_chore else movers).append(unit)
    unloading = _do_chores(field, busy)
    made = play_pulse(field, _moves(field, movers))
    for carrier in unloading:
        transport.unload(field, carrier)
    speeding = _after_pulse(field, made)
    if speeding:
        settle(field, speeding)
        again = [
            unit for unit in speeding if not unit.steps or unit.steps[0].verb is not Verb.OVERRUN
        ]
        moves = [move for move in _moves(field, again) if move.on_a_road]
        _after_pulse(field, play_pulse(field, moves, road_only=True))
    for unit, hex in arriving:
        if unit.on_map and unit.hex == hex:
            field.tell(unit.side, Arrived(field.increment, unit.id))


def _spend(field: Field, units: Sequence[Unit]) -> tuple[list[Unit], list[tuple[Unit, Hex]]]:
    """Forfeits and costs still owed come first. Gives who is then free, and who will arrive."""
    free, arriving = [], []
    for unit in units:
        was_moving, unit.moving = unit.moving, False
        if unit.forfeit:
            unit.forfeit = False
        elif unit.owed:
            unit.owed, unit.moving = unit.owed - 1, True
            if not unit.owed:
                arriving.append((unit, unit.hex))
        elif (unit.steps or unit.reaction) and unit.on_map:
            free.append(unit)
        if unit.moving != was_moving:
            field.stirred = True
    return free, arriving


def _do_chores(field: Field, busy: Sequence[Unit]) -> list[Unit]:
    """For those who spend the increment standing still. Gives those who unload after the moves."""
    unloading = []
    for unit in busy:
        match unit.steps[0].verb if unit.on_map else None:
            case Verb.LOAD:
                transport.load(field, unit)
            case Verb.UNLOAD:
                unloading.append(unit)
            case Verb.PULL_OFF:
                unit.on_road = False  # rule 3.5
                field.note(unit, Note.PULLED_OFF)
                field.end_step(unit)
            case Verb.CLEAR_WRECK:
                clear_wreck(field, unit)
            case Verb.EXIT:
                _exit(field, unit)
    return unloading


def _exit(field: Field, unit: Unit) -> None:
    if not field.board.edges(unit.hex):
        field.end_step(unit, Outcome.NOT_AT_EDGE)
        return
    field.lift(unit)
    unit.steps = unit.steps[:1]
    field.end_step(unit)
    for leaving in (unit, *([field.units[unit.passenger]] if unit.passenger else [])):
        leaving.status, leaving.steps = Status.EXITED, ()
        field.note(leaving, Note.EXITED)


def _moves(field: Field, units: Sequence[Unit]) -> list[Move]:
    return [move for unit in units if unit.on_map and (move := _move(field, unit))]


def _move(field: Field, unit: Unit) -> Move | None:
    if unit.reaction:
        return _fall_back(field, unit)
    if not unit.steps or unit.steps[0].verb not in _ON_THE_MOVE:
        return None
    if unit.steps[0].verb is Verb.MOVE and not _set_off(field, unit):
        return None
    step, hex = unit.steps[0], next_hex(field.outlooks[unit.side], unit)
    if isinstance(hex, Outcome):
        field.end_step(unit, hex)
        return None
    if hex and step.verb is Verb.OVERRUN:
        return overrun_move(field, unit, hex)
    move = move_to(field, unit, hex) if hex else None
    if move and step.verb is Verb.FOLLOW and hex == field.units[step.unit].hex:
        move.behind = field.units[step.unit]
    return move


def _set_off(field: Field, unit: Unit) -> bool:
    """Rule 7.3: a unit checks for panic as it starts a move step. False if it then stays."""
    if unit.progress:
        return True
    if panics(field, unit):
        field.end_step(unit, Outcome.PANIC)
        path = bolt(field, unit, network_for(field.outlooks[unit.side], unit.counter))
        unit.steps = (Step(Verb.MOVE, path),) if path else ()
    unit.progress = int(bool(unit.steps))
    pass_waypoint(unit, unit.hex)
    return bool(unit.steps)


def _fall_back(field: Field, unit: Unit) -> Move | None:
    if unit.reaction is Reaction.LEAVING_MINES and unit.came_from:
        move = move_to(field, unit, unit.came_from)
        move.cost = move.cost or 1  # it must go back, even where that is barred
        return move
    if unit.reaction is Reaction.WITHDRAWING:
        if unit.trail and distance(unit.hex, unit.trail[-1]) == 1:
            move = move_to(field, unit, unit.trail[-1])
            if move.cost or move.on_a_road:
                return move
        unit.reaction = None
    return None


def _after_pulse(field: Field, made: tuple[list[Move], list[Unit]]) -> list[Unit]:
    """Contests, mines, spotting and ambushes. Gives those who may go on at road rate."""
    moves, pushed = made
    if not moves and not pushed:
        spot(field)
        return []
    attack_overrun(field, moves)
    fought = fight_contests(field, moves)
    entrants = list({u.id: u for u in (*(move.unit for move in moves), *pushed, *fought)}.values())
    strike_mines(field, entrants)
    spot(field)
    spring_ambushes(field, entrants)
    stopped = {unit.id for unit in fought} | field.struck_mines
    return [move.unit for move in moves if move.by_road and move.unit.id not in stopped]

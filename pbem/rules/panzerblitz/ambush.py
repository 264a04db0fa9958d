"""Rule 5.12: ambushes."""

from collections.abc import Sequence

from pbem.board.board import Board
from pbem.board.hexes import Hex, distance
from pbem.board.sight import in_sight
from pbem.model.counters import Counter
from pbem.model.events import Mode
from pbem.model.orders import Step, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.battle import INCREMENTS
from pbem.rules.contacts import find
from pbem.rules.panic import panics
from pbem.rules.panzerblitz.close_fire import close_volleys
from pbem.rules.panzerblitz.combat import Volley, attack, may_fire
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.firepower import Gunnery
from pbem.rules.panzerblitz.tables import FIRE_INCREMENTS
from pbem.rules.spotting import spot

AMBUSH_RANGE = 2
INCREMENTS_UNSPOTTED = 2


def why_no_ambush(board: Board, counter: Counter, origin: Hex, hex: Hex) -> Outcome | None:
    if origin not in board.cover:
        return Outcome.NO_COVER
    if not 0 < distance(origin, hex) <= min(AMBUSH_RANGE, counter.range):
        return Outcome.OUT_OF_RANGE
    return None if in_sight(board, origin, hex) else Outcome.NO_SIGHT


def spring_ambushes(field: Field, entrants: Sequence[Unit]) -> None:
    waiting: dict[tuple[Hex, str], list[Unit]] = {}
    for unit in field.units.values():
        if unit.ambush and field.enemies_in(unit.ambush, unit.side) and _is_ready(field, unit):
            waiting.setdefault((unit.ambush, unit.side), []).append(unit)
    volleys: list[Volley] = []
    for (hex, side), ambushers in sorted(waiting.items()):
        victims = [u for u in entrants if u.hex == hex and u.side != side and u.on_map]
        if victims:
            volleys += _spring(field, hex, ambushers, sorted(victims, key=lambda unit: unit.id))
    if not volleys:
        return
    ambushers = sorted((shot.unit for v in volleys for shot in v.shots), key=lambda unit: unit.id)
    for unit in ambushers:
        field.state.exposed = tuple(sorted({*field.state.exposed, unit.id}))
        field.state.lying_low[unit.id] = 0
        field.reacted.add(unit.id)  # so that its next step is not halted by its own victim
        field.ambushers.add(unit.id)
        _end_ambush(field, unit)
    field.stirred = True
    spot(field)
    for volley in volleys:
        side = volley.shots[0].unit.side
        victims = [volley.target] if volley.target else field.enemies_in(volley.hex, side)
        find(field, side, victims)
        for victim in victims:
            victim.pinned_until = _next_fire_increment(field)
    attack(field, volleys)
    spot(field)


def lie_low(field: Field) -> None:
    """Count the increments that each has spent unspotted. Its own side is never told."""
    counts = {
        id: 0 if field.sighted(field.units[id]) else increments + 1
        for id, increments in field.state.lying_low.items()
        if field.units[id].in_play
    }
    field.state.lying_low = {id: n for id, n in counts.items() if n < INCREMENTS_UNSPOTTED}


def _is_ready(field: Field, unit: Unit) -> bool:
    return unit.id not in field.state.lying_low and may_fire(field, unit)


def _end_ambush(field: Field, unit: Unit) -> None:
    """Its step may be waiting behind another, such as digging in, which then begins afresh."""
    step, others = Step(Verb.AMBUSH, (unit.ambush or unit.hex,)), list(unit.steps)
    if step in others:
        others.remove(step)
    unit.steps = (step, *others)
    field.end_step(unit)


def _spring(field: Field, hex: Hex, ambushers: list[Unit], victims: list[Unit]) -> list[Volley]:
    gunnery = Gunnery(field.outlooks[ambushers[0].side].refresh())
    able = [
        unit
        for unit in ambushers
        if not gunnery.obstacle(unit.hex, hex)
        and close_volleys(field, Mode.AMBUSH, hex, [unit], victims)
        and not panics(field, unit)
    ]
    return close_volleys(field, Mode.AMBUSH, hex, able, victims)


def _next_fire_increment(field: Field) -> int:
    later = (*FIRE_INCREMENTS, INCREMENTS + FIRE_INCREMENTS[0])
    return field.now + next(n for n in later if n > field.increment) - field.increment

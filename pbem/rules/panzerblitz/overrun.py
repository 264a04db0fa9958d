"""Rule 5.9: an armoured vehicle drives through the enemy."""

from collections.abc import Sequence

from pbem.board.hexes import Hex, distance
from pbem.board.terrain import Terrain
from pbem.model.counters import Counter
from pbem.model.events import Mode
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.features import features_in, mined
from pbem.rules.going import move_cost
from pbem.rules.intents import aimed_at
from pbem.rules.panzerblitz.combat import Shot, Volley, attack
from pbem.rules.panzerblitz.field import Field, Outlook
from pbem.rules.panzerblitz.moves import Move, cost_of, move_to
from pbem.rules.spotting import spot

_OPEN_GROUND = (Terrain.CLEAR, Terrain.FORD, Terrain.HILLTOP)


def can_overrun(counter: Counter) -> bool:
    return counter.armoured and bool(counter.attack) and counter.kind != "sp-howitzer"


def is_open(outlook: Outlook, hex: Hex) -> bool:
    known = features_in(outlook.force.features, hex)
    return outlook.board.terrain[hex] in _OPEN_GROUND and not known


def can_pass(outlook: Outlook, counter: Counter, origin: Hex, hex: Hex) -> bool:
    """From an adjacent hex, straight through to the one beyond."""
    board, beyond = outlook.board, 2 * hex - origin
    return beyond in board and all(
        move_cost(outlook.tables, board, (), counter, a, b)
        for a, b in ((origin, hex), (hex, beyond))
    )


def overrun_move(field: Field, unit: Unit, hex: Hex) -> Move | None:
    """`hex` is the next on its way: the target, or one nearer to a contact that it is chasing."""
    outlook, step = field.outlooks[unit.side].refresh(), unit.steps[0]
    target = aimed_at(outlook, step) or hex
    if distance(unit.hex, target) > 1 and step.contact:
        return move_to(field, unit, hex)
    if outcome := _why_not(outlook, unit, target):
        field.end_step(unit, outcome)
        return None
    if unit.pinned_until > field.now:
        return None
    if mined(field.state.features, hex):
        return Move(unit, hex, cost_of(field, unit, unit.hex, hex))  # it finds out the hard way
    beyond = 2 * hex - unit.hex
    cost = (cost_of(field, unit, unit.hex, hex) or 0) + (cost_of(field, unit, hex, beyond) or 0)
    return Move(unit, beyond, cost, through=hex)


def _why_not(outlook: Outlook, unit: Unit, hex: Hex) -> Outcome | None:
    if distance(unit.hex, hex) != 1:
        return Outcome.NOT_ADJACENT
    armour = any(c.counter and c.counter.armoured for c in outlook.spotted.get(hex, ()))
    if armour and unit.counter.kind == "halftrack":
        return Outcome.CANNOT_OVERRUN
    possible = is_open(outlook, hex) and can_pass(outlook, unit.counter, unit.hex, hex)
    return None if possible else Outcome.CANNOT_OVERRUN


def attack_overrun(field: Field, moves: Sequence[Move]) -> None:
    """It falls on whoever is in the hex once the pulse's moves are made."""
    volleys: dict[tuple[Hex, str], Volley] = {}
    for move in moves:
        unit, hex = move.unit, move.through
        if not hex:
            continue
        unit.progress = 1
        enemies = field.enemies_in(hex, unit.side)
        armour = any(enemy.counter.armoured for enemy in enemies)
        if enemies and not (armour and unit.counter.kind == "halftrack"):
            volley = volleys.setdefault((hex, unit.side), Volley(Mode.OVERRUN, hex, [], close=True))
            volley.shots.append(Shot(unit))
    if volleys:
        spot(field)
        attack(field, list(volleys.values()))

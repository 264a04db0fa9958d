"""Rule 3.8: enemies that enter one hex together fight for it."""

from collections.abc import Sequence
from itertools import count

from pbem.board.hexes import Hex
from pbem.model.counters import is_armed
from pbem.model.events import Mode, Note
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.contacts import find
from pbem.rules.panzerblitz.close_fire import close_volleys
from pbem.rules.panzerblitz.combat import Volley, attack, promise
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.moves import Move, displace, free_neighbour


def fight_contests(field: Field, moves: Sequence[Move]) -> list[Unit]:
    """Gives all who took part."""
    crowded = {move.to for move in moves if len(field.stacks.get(move.to, ())) > 1}
    fought: dict[str, Unit] = {}
    for hex in sorted(crowded):
        if _contested(field, hex):
            fought |= _fight(field, hex)
    return [fought[id] for id in sorted(fought)]


def _contested(field: Field, hex: Hex) -> bool:
    return len({unit.side for unit in field.stacks.get(hex, ())}) > 1


def _present(field: Field, hex: Hex) -> list[Unit]:
    return sorted(field.stacks.get(hex, ()), key=lambda unit: unit.id)


def _fight(field: Field, hex: Hex) -> dict[str, Unit]:
    fought: dict[str, Unit] = {}
    for unit in _present(field, hex):
        field.note(unit, Note.CONTESTED)
    for round in count(1):
        for side in field.forces:
            find(field, side, field.enemies_in(hex, side))
        volleys = [volley for side in field.forces for volley in _volleys(field, hex, side)]
        stalemate = not any(promise(field, volley) for volley in volleys)
        fought |= {unit.id: unit for unit in _present(field, hex)}
        if not stalemate:
            attack(field, volleys)
        present = _present(field, hex)  # a passenger may have outlived its carrier
        fought |= {unit.id: unit for unit in present}
        if _contested(field, hex):
            yielding = [u for u in present if stalemate or round >= (u.postures.contest or 1)]
            _withdraw(field, yielding)
        if not _contested(field, hex):
            break
    return fought


def _volleys(field: Field, hex: Hex, side: str) -> list[Volley]:
    firers = [
        unit
        for unit in _present(field, hex)
        if unit.side == side and is_armed(unit.counter) and unit.pinned_until <= field.now
    ]
    return close_volleys(field, Mode.CONTEST, hex, firers, field.enemies_in(hex, side))


def _withdraw(field: Field, units: list[Unit]) -> None:
    """Those with a way back go first, so that nobody scatters into it."""
    for unit in sorted(units, key=lambda unit: (not _way_back(field, unit), unit.side)):
        hex = _way_back(field, unit) or free_neighbour(field, unit)
        displace(field, unit, hex, Note.WITHDREW, Outcome.WITHDREW)


def _way_back(field: Field, unit: Unit) -> Hex | None:
    hex = unit.came_from
    return hex if hex and not field.enemies_in(hex, unit.side) else None

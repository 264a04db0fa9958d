"""Rules K8 and 7.3: panic."""

from collections.abc import Callable

from pbem.board.hexes import STEPS, Hex
from pbem.board.routes import Network
from pbem.model.events import Note
from pbem.model.units import Unit
from pbem.rules.battle import Battle

PANICS_ON: dict[int, Callable[[int, int], bool]] = {
    1: lambda first, second: first + second <= 3,
    2: lambda first, _: first == 1,
    3: lambda first, second: first <= 3 and second <= 3,
    4: lambda first, _: first <= 2,
    5: lambda first, second: first + second <= 6,
}
"""By panic level, whether a unit panics on two dice."""


def panics(battle: Battle, unit: Unit) -> bool:
    level = battle.forces[unit.side].side.panic
    if not level:
        return False
    check = battle.count("panic", unit.id)
    panicked = PANICS_ON[level](*(battle.roll("panic", unit.id, check, die) for die in (1, 2)))
    if panicked:
        battle.note(unit, Note.PANICKED)
    return panicked


def bolt(battle: Battle, unit: Unit, network: Network) -> tuple[Hex, ...]:
    """One die for direction and one for distance, within its movement and the terrain rules."""
    step = STEPS[battle.roll("bolt", unit.id, "direction") - 1]
    hexes = battle.roll("bolt", unit.id, "distance")
    here, left, path = unit.hex, 2 * unit.counter.move, []
    for _ in range(hexes):
        cost = network[here].get(here + step)
        if cost is None or cost > left:
            break
        here, left = here + step, left - cost
        path.append(here)
    return tuple(path)

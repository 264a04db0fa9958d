"""Rules 6.3 and 6.4: what wrecks and blocks do to a hex."""

from pbem.board.hexes import Hex, distance
from pbem.model.knowledge import FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.features import blocks_road, change_ground, features_in
from pbem.rules.panzerblitz.field import Field

MF_TO_CLEAR_A_WRECK = 3


def room_in(field: Field, hex: Hex, unit: Unit) -> int:
    """How many more of a unit's side the hex would hold."""
    limit = field.tables.capacity(field.board, field.state.features, hex, unit.counter.nation)
    return limit - len(field.friends_in(hex, unit.side))


def clear_wreck(field: Field, unit: Unit) -> None:
    """Spend one MF on it. The wreck that blocks the road goes first."""
    hex = unit.steps[0].hexes[0]
    wrecks = features_in(field.state.features, hex, FeatureKind.WRECK)
    if distance(unit.hex, hex) > 1:
        field.end_step(unit, Outcome.NOT_ADJACENT)
    elif not wrecks:
        field.end_step(unit, Outcome.NO_WRECK)
    elif unit.progress + 1 < MF_TO_CLEAR_A_WRECK:
        unit.progress += 1
    else:
        change_ground(field, max(wrecks, key=blocks_road), gone=True)
        field.end_step(unit)

"""Rules 6.3 and 6.4: what wrecks and blocks do to a hex."""

from pbem.board.board import Board
from pbem.board.hexes import Hex, distance
from pbem.board.terrain import Terrain
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.features import Features, change_ground, features_in
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.tables import Tables

MF_TO_CLEAR_A_WRECK = 3


def blocks_road(feature: Feature) -> bool:
    return feature.blocks_road or feature.kind is FeatureKind.BLOCK


def capacity(tables: Tables, board: Board, features: Features, hex: Hex, nation: str) -> int:
    wrecks = [wreck.nation for wreck in features_in(features, hex, FeatureKind.WRECK)]
    if not wrecks:
        return tables.limit(nation)
    row = f"{len(wrecks)}-{wrecks[0]}"
    if len(set(wrecks)) > 1 or row not in tables.stacking:
        row = "more-wrecks" if len(wrecks) > 1 else "1-russian"
    return max(tables.limit(nation, row), board.terrain[hex] is Terrain.FORD)


def room_in(field: Field, hex: Hex, unit: Unit) -> int:
    """How many more of a unit's side the hex would hold."""
    limit = capacity(field.tables, field.board, field.state.features, hex, unit.counter.nation)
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

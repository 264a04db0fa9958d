"""Fire that needs no decision of a fire increment: in a contest, or from ambush."""

from collections.abc import Sequence

from pbem.board.hexes import Hex, distance
from pbem.board.terrain import TOWNS
from pbem.model.events import Mode
from pbem.model.orders import Aim
from pbem.model.units import Unit
from pbem.rules.features import fort_in
from pbem.rules.panzerblitz.combat import Shot, Volley, figures, promise
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.firepower import can_assault


def close_volleys(
    field: Field, mode: Mode, hex: Hex, firers: Sequence[Unit], victims: Sequence[Unit]
) -> list[Volley]:
    """Infantry that faces armour uses an assault's figures. The rest join on their best target.

    The victims are spotted as this is fired, so their true figures are no secret.
    """
    sheltered = field.board.terrain[hex] in TOWNS or fort_in(field.state.features, hex)
    armour = sheltered or any(unit.counter.armoured for unit in victims)
    storming = [
        Shot(unit)
        for unit in firers
        if armour and can_assault(unit.counter) and distance(unit.hex, hex) <= 1
    ]
    volleys = [Volley(mode, hex, storming, close=True)] if storming else []
    stormers = {shot.unit.id for shot in storming}
    shots = [Shot(u, u.counter.kind == "mortar") for u in firers if u.id not in stormers]
    if shots:
        whole = all(shot.unit.postures.aim is Aim.HEX for shot in shots)
        options = [Volley(mode, hex, shots, target) for target in ([None] if whole else victims)]
        possible = [volley for volley in options if figures(field, volley)[1] is not None]
        if possible:
            volleys.append(max(possible, key=lambda volley: promise(field, volley)))
    return volleys

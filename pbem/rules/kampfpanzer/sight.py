"""Rule K10.1: the shared spotting, in which firing gives a unit away and disruption shows."""

from dataclasses import replace

from pbem.board.hexes import LENGTH
from pbem.board.sight import in_sight
from pbem.model.events import Change
from pbem.model.units import Unit
from pbem.rules import spotting
from pbem.rules.contacts import report_change
from pbem.rules.kampfpanzer.field import Field


def spot(field: Field) -> None:
    if field.stirred:
        spotting.spot(field)
        _show_disruption(field)
    for outlook in field.outlooks.values():
        outlook.refresh()


def _show_disruption(field: Field) -> None:
    contacts = [(field.sighted(field.units[id]), field.units[id]) for id in field.state.tracks]
    stale = [(contact, unit) for contact, unit in contacts if contact and contact.hits != unit.hits]
    for contact, unit in sorted(stale, key=lambda seen: seen[0].number):
        change = Change.HIT if unit.hits > contact.hits else Change.RECOVERED
        report_change(field, unit, change, replace(contact, hits=unit.hits))


def give_away(field: Field, firers: list[Unit]) -> None:
    for unit in firers:
        unit.fired_at = field.now
    field.state.exposed = tuple(sorted({*field.state.exposed, *(unit.id for unit in firers)}))
    field.stirred = True
    spot(field)


def face_to_face(field: Field, unit: Unit) -> bool:
    """Rule K3.2. It rests on hexes alone, and on none that either side cannot see into."""
    board, reach = field.board, field.setting.spotting[1]
    return unit.hex not in board.cover and any(
        LENGTH[hex - unit.hex] <= reach
        and hex not in board.cover
        and in_sight(board, unit.hex, hex)
        for hex in field.outlooks[unit.side].spotted
    )

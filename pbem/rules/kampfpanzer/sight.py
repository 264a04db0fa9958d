"""Rule K10.1: the shared spotting, in which firing gives a unit away and disruption shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pbem.board.hexes import LENGTH, Hex
from pbem.board.sight import in_sight
from pbem.model.events import Change, Sighting
from pbem.model.units import Unit
from pbem.rules import spotting
from pbem.rules.contacts import report_change
from pbem.rules.kampfpanzer.field import Field


def spot(field: Field) -> None:
    if not field.stirred:
        return
    spotting.spot(field)
    _show_disruption(field, field.units.values())
    for side, outlook in field.outlooks.items():
        outlook.start_afresh()
        field.heard[side] = len(field.events[side])
    field.unsettled.update(field.units)


def spot_near(field: Field, units: Sequence[Unit], *vacated: Hex) -> None:
    """In place of `spot`, when only these units have moved, fired or suffered."""
    hexes = {*vacated, *(unit.hex for unit in units)}
    _show_disruption(field, spotting.spot_near(field, units, hexes))
    field.unsettled.update(unit.id for unit in units)
    for side, outlook in field.outlooks.items():
        for hex in hexes:
            outlook.restack(hex, field.friends_in(hex, side))
        _pass_the_word(field, side)


def _pass_the_word(field: Field, side: str) -> None:
    events, outlook, units = field.events[side], field.outlooks[side], field.units
    news, field.heard[side] = events[field.heard[side] :], len(events)
    changed = {hex for e in news if isinstance(e, Sighting) for hex in outlook.revise(e.contact)}
    for hex in changed:
        alert = field.alert[side].items()
        field.unsettled.update([id for id, far in alert if LENGTH[hex - units[id].hex] <= far])


def _show_disruption(field: Field, units: Iterable[Unit]) -> None:
    contacts = [(field.sighted(unit), unit) for unit in units]
    stale = [(contact, unit) for contact, unit in contacts if contact and contact.hits != unit.hits]
    for contact, unit in sorted(stale, key=lambda seen: seen[0].number):
        change = Change.HIT if unit.hits > contact.hits else Change.RECOVERED
        report_change(field, unit, change, replace(contact, hits=unit.hits))


def give_away(field: Field, firers: list[Unit]) -> None:
    for unit in firers:
        unit.fired_at = field.now
    field.state.exposed = tuple(sorted({*field.state.exposed, *(unit.id for unit in firers)}))
    spot_near(field, firers)


def face_to_face(field: Field, unit: Unit) -> bool:
    """Rule K3.2. It rests on hexes alone, and on none that either side cannot see into."""
    board, reach = field.board, field.setting.spotting[1]
    return unit.hex not in board.cover and any(
        LENGTH[hex - unit.hex] <= reach
        and hex not in board.cover
        and in_sight(board, unit.hex, hex)
        for hex in field.outlooks[unit.side].spotted
    )

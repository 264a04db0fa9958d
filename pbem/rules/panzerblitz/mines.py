"""Rules 6.1 and 6.2: minefields, and clearing them."""

from collections.abc import Iterable

from pbem.board.hexes import Hex
from pbem.model.events import Mode, Note, Roll
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.units import Reaction, Unit
from pbem.rules.features import change_ground, learn_mines, mined
from pbem.rules.panzerblitz.combat import roll_attack
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.odds import HITS
from pbem.rules.spotting import spot
from pbem.rules.strikes import Strike, land

MINE_ODDS = 2
ONES_TO_CLEAR = 4


def notice_mines(field: Field) -> None:
    """A unit that was set up in a minefield, or came on there, knows before it tries to fire."""
    for hex in sorted(field.suspect):
        for unit in field.stacks.get(hex, ()):
            learn_mines(field, unit.side, hex)


def strike_mines(field: Field, entrants: Iterable[Unit]) -> None:
    """For units that have just entered a hex."""
    struck = []
    for unit in entrants:
        if unit.on_map and unit.hex in field.suspect:
            learn_mines(field, unit.side, unit.hex)
            if mined(field.state.features, unit.hex):
                struck.append(unit)
    for unit in struck:
        field.end_step(unit, Outcome.MINEFIELD)
        can_leave = unit.counter.move and unit.came_from
        unit.owed, unit.reaction = 0, Reaction.LEAVING_MINES if can_leave else None
    if struck:
        spot(field)  # so that onlookers see it where it now is
        _attack(field, struck)


def attack_those_in_mines(field: Field) -> None:
    """On each fire increment later than the one on which it entered."""
    hexes = [f.hex for f in field.state.features if f.kind is FeatureKind.MINES]
    units = [
        u for hex in hexes for u in field.stacks.get(hex, ()) if u.id not in field.struck_mines
    ]
    _attack(field, units)


def _attack(field: Field, units: list[Unit]) -> None:
    strikes = []
    for unit in sorted(units, key=lambda unit: unit.id):
        field.struck_mines.add(unit.id)
        [(odds, die, got)] = roll_attack(field, MINE_ODDS, 0, Mode.MINE, unit.side, unit.hex)
        roll = Roll(odds, die, 0, got, HITS[got])
        strikes.append(Strike(Mode.MINE, unit.hex, (), [unit], (roll,), {unit.id: roll.hits}))
    land(field, strikes)


def clear_mines(field: Field, engineer: Unit, hex: Hex) -> bool:
    """Roll once. True if the hex is now clear. They search whether or not it is mined."""
    purpose = ("clearing", engineer.side, hex)
    if field.roll(*purpose, field.count(*purpose)) != 1:
        return False
    clearing = field.forces[engineer.side].clearing
    clearing[hex] = clearing.get(hex, 0) + 1
    if clearing[hex] < ONES_TO_CLEAR:
        field.note(engineer, Note.CLEARING, hex)
        return False
    del clearing[hex]
    field.note(engineer, Note.CLEARED, hex)
    if mined(field.state.features, hex):
        change_ground(field, Feature(hex, FeatureKind.MINES), gone=True)
    for side in field.forces:
        if side == engineer.side or field.sighted(engineer):
            learn_mines(field, side, hex)
    return True

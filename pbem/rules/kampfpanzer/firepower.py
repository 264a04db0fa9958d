"""Rules K4 to K6: an attack's figures, as they are or as a side reckons them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pbem.board.board import Board
from pbem.board.hexes import LENGTH, Hex
from pbem.board.sight import in_sight
from pbem.model.counters import Counter, UnitClass, is_armed
from pbem.model.knowledge import Contact
from pbem.model.units import Unit
from pbem.rules.charts import column, odds_of
from pbem.rules.features import fort_in
from pbem.rules.kampfpanzer.field import Outlook
from pbem.rules.kampfpanzer.tables import BEST_COLUMN, HITS, Table, Tables, Weapon

_RECKONED = {
    None: (4, True),
    UnitClass.TANK: (4, True),
    UnitClass.INFANTRY: (6, False),
    UnitClass.GUN: (4, False),
    UnitClass.TRANSPORT: (2, False),
}


class Mark(NamedTuple):
    """What is attacked."""

    hex: Hex
    defence: int
    armoured: bool
    moved: bool


class Figures(NamedTuple):
    table: Table
    odds: str
    modifier: int


def can_assault(counter: Counter) -> bool:
    return counter.unit_class is UnitClass.INFANTRY and is_armed(counter)


def reckoned(outlook: Outlook, contact: Contact) -> Mark:
    """Rule K9.4: it is taken to be neither entrenched nor, once its class is known, moving."""
    known = contact.counter
    defence, armoured = (known.defence, known.armoured) if known else _RECKONED[contact.unit_class]
    defence = max(defence, fort_in(outlook.force.features, contact.hex))
    return Mark(contact.hex, defence, armoured, moved=not contact.unit_class)


def strength(tables: Tables, unit: Unit, mark: Mark) -> int:
    adjacent = LENGTH[mark.hex - unit.hex] == 1
    return _factor(tables, unit.counter.attack, unit.counter.weapon, mark.armoured, adjacent)


@lru_cache(maxsize=1024)
def _factor(tables: Tables, attack: int, weapon: str, armoured: bool, adjacent: bool) -> int:
    """Rule K5: rounded down by itself, once."""
    times: Weapon = tables.weapons[weapon]
    return int(attack * (times.armoured if armoured else times.soft) * times.adjacent**adjacent)


def can_attack(outlook: Outlook, unit: Unit, mark: Mark, close: bool) -> bool:
    range = LENGTH[mark.hex - unit.hex]
    if close:
        return range == 1 and mark.armoured and can_assault(unit.counter)
    return (
        0 < range <= unit.counter.range
        and is_armed(unit.counter)
        and strength(outlook.tables, unit, mark) > 0
        and in_sight(outlook.board, unit.hex, mark.hex)
    )


def figures(
    tables: Tables, board: Board, units: Sequence[Unit], mark: Mark, close: bool
) -> Figures:
    if close:
        attack = sum(unit.counter.attack for unit in units)
        return Figures(Table.ASSAULT, _odds(attack, mark.defence), 0)
    attack = sum(strength(tables, unit, mark) for unit in units)
    shells = sum(strength(tables, unit, mark) for unit in units if unit.counter.weapon == "H")
    by_movement = Table.H_MOVING if mark.moved else Table.H_STATIONARY
    table = by_movement if 2 * shells > attack else Table.FIRE
    return Figures(table, _odds(attack, mark.defence), int(mark.hex in board.cover))


def _odds(attack: int, defence: int) -> str:
    return odds_of(min(column(attack, defence), BEST_COLUMN)) if attack else "1-4"


def result(tables: Tables, attack: Figures, die: int) -> str:
    return tables.results[attack.table][die + attack.modifier][attack.odds]


class Prospect(NamedTuple):
    chance: float
    """Of any disruption."""
    hits: float
    """Levels of it, on average."""


@lru_cache(maxsize=1024)
def prospect_of(tables: Tables, attack: Figures) -> Prospect:
    hits = [HITS[result(tables, attack, die)] for die in range(1, 7)]
    return Prospect(sum(map(bool, hits)) / 6, sum(hits) / 6)


def prospect(outlook: Outlook, units: Sequence[Unit], mark: Mark, close: bool) -> Prospect:
    tables = outlook.tables
    return prospect_of(tables, figures(tables, outlook.board, units, mark, close))

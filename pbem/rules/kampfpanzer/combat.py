"""Rules K2, K6 and K10.5: making an attack."""

from collections.abc import Sequence

from pbem.model.events import Mode, Note, Roll
from pbem.model.units import Unit
from pbem.rules.casualties import take_hits
from pbem.rules.features import fort_in
from pbem.rules.kampfpanzer.actions import Engage, can_entrench
from pbem.rules.kampfpanzer.field import FIRE_PHASE, Field
from pbem.rules.kampfpanzer.firepower import Figures, Mark, figures, result
from pbem.rules.kampfpanzer.sight import give_away, spot_near
from pbem.rules.kampfpanzer.steps import count_attack, take_stock
from pbem.rules.kampfpanzer.tables import HITS, Table
from pbem.rules.panic import panics
from pbem.rules.strikes import Strike, land

_MINES = Figures(Table.FIRE, "2-1", 0)


def attack(field: Field, action: Engage) -> bool:
    """False if they all panic, so that the enemy notices nothing."""
    ordered = [field.units[id] for id in sorted(action.units)]
    for unit in ordered:
        field.spend(unit)
    firers = [unit for unit in ordered if not panics(field, unit)]
    if not firers:
        return False
    target = _behind(field, firers[0].side, action.contact)
    give_away(field, firers)
    fire = Mode.DIRECT if field.increment == FIRE_PHASE else Mode.OPPORTUNITY
    odds = figures(field.tables, field.board, firers, _mark(field, target), action.close)
    if not _strike(field, Mode.ASSAULT if action.close else fire, firers, target, odds):
        _throw_back(field, firers if action.close else [])
    spot_near(field, [target, *firers])
    count_attack(firers, action.close)
    take_stock(field)
    return True


def strike_mines(field: Field, unit: Unit) -> None:
    _strike(field, Mode.MINE, (), unit, _MINES)
    spot_near(field, [unit])


def _behind(field: Field, side: str, contact: str) -> Unit:
    tracked = (
        field.units[id] for id, known_as in field.state.tracks.items() if known_as == contact
    )
    return next(unit for unit in tracked if unit.side != side)


def _mark(field: Field, unit: Unit) -> Mark:
    counter = unit.counter
    times = field.tables.entrenched if unit.dug_in and can_entrench(counter) else 1
    defence = max(counter.defence * times, fort_in(field.state.features, unit.hex))
    return Mark(unit.hex, defence, counter.armoured, unit.id in field.moved_last_turn)


def _strike(field: Field, mode: Mode, firers: Sequence[Unit], target: Unit, odds: Figures) -> int:
    """Its owner feels every attack on a hex, so counting them makes the die depend on no secret."""
    purpose = ("attack", target.side, target.hex)
    die = field.roll(*purpose, field.count(*purpose))
    got = result(field.tables, odds, die)
    rolls = (Roll(odds.odds, die, odds.modifier, got, HITS[got]),)
    strike = Strike(mode, target.hex, firers, [target], rolls, {target.id: HITS[got]})
    strike.veiled = can_entrench(target.counter) or bool(fort_in(field.state.features, target.hex))
    land(field, [strike])
    return HITS[got]


def _throw_back(field: Field, infantry: list[Unit]) -> None:
    """Rule K6: an assault that fails costs each unit in it D1."""
    for unit in infantry:
        field.note(unit, Note.THROWN_BACK)
    hits = dict.fromkeys((unit.id for unit in infantry), 1.0)
    take_hits(field, hits, hits)

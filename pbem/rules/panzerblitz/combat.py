"""Rules 5.3, 5.5 and 5.8: an attack's figures, as they are or as a side reckons them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pbem.board.board import Board
from pbem.board.hexes import LENGTH, Hex
from pbem.board.terrain import TOWNS
from pbem.model.events import Mode, Roll
from pbem.model.units import Unit
from pbem.rules.charts import column
from pbem.rules.features import fort_in, mined
from pbem.rules.panzerblitz.field import Field
from pbem.rules.panzerblitz.firepower import factor, is_uphill
from pbem.rules.panzerblitz.odds import HITS, RAISED, expectation, result, split_odds
from pbem.rules.panzerblitz.tables import Tables
from pbem.rules.strikes import Strike, land

AT_CLOSE_QUARTERS = -2
"""On the die, for an assault or an overrun."""

_roll = cache(Roll)  # there are few different ones


class Profile(NamedTuple):
    """One defender."""

    defence: int
    armoured: bool


class Defence(NamedTuple):
    strength: int
    armoured: tuple[bool, ...]
    """Both, for a hex with as many of one type as of the other."""
    modifier: int


class Shot(NamedTuple):
    unit: Unit
    indirect: bool = False


@dataclass(slots=True)
class Volley:
    """All that one side throws at one target at one time."""

    mode: Mode
    hex: Hex
    shots: list[Shot]
    target: Unit | None = None
    """None for the whole hex."""
    close: bool = False
    """It uses printed factors, as an assault does."""
    blind: bool = False


def may_fire(field: Field, unit: Unit) -> bool:
    """Not as a passenger, just after springing or suffering an ambush, or from a minefield."""
    ready = unit.on_map and unit.id not in field.ambushers and unit.pinned_until <= field.now
    return ready and not (unit.hex in field.suspect and mined(field.state.features, unit.hex))


def defence_of(
    board: Board, hex: Hex, profiles: Sequence[Profile], fort: int, picked_out: bool
) -> Defence:
    """`picked_out` is for one unit of several that are spotted there."""
    town = board.terrain[hex] in TOWNS
    modifier = 2 if town and picked_out else int(hex in board.cover)
    if fort:
        return Defence(fort, (True,), modifier)
    lead = sum(1 if profile.armoured else -1 for profile in profiles)
    armoured = (True,) if town or lead > 0 else (False,) if lead else (True, False)
    return Defence(sum(profile.defence for profile in profiles), armoured, modifier)


def strength(
    tables: Tables, board: Board, shot: Shot, origin: Hex, hex: Hex, armoured: bool
) -> int:
    uphill = not shot.indirect and is_uphill(board, origin, hex)
    return factor(tables, shot.unit.counter, max(LENGTH[hex - origin], 1), armoured, uphill)


def engineers_lead(attackers: Iterable[Unit]) -> bool:
    """Rule 5.8: one column better with an engineer stacked with other attackers."""
    units = list(attackers)
    return any(
        unit.counter.kind == "engineer" and other is not unit and other.hex == unit.hex
        for unit in units
        for other in units
    )


def figures(field: Field, volley: Volley) -> tuple[list[Unit], int | None, int]:
    """Who is attacked, on which column if any, and with what on the die."""
    hex, attackers = volley.hex, [shot.unit for shot in volley.shots]
    present = field.enemies_in(hex, attackers[0].side)
    fort = fort_in(field.state.features, hex)
    single = volley.target if not fort else None
    targets = [single] if single else present
    picked_out = bool(single) and sum(bool(field.sighted(unit)) for unit in present) > 1
    profiles = [Profile(unit.counter.defence, unit.counter.armoured) for unit in targets]
    defence = defence_of(field.board, hex, profiles, fort, picked_out)
    if volley.close:
        attack = sum(unit.counter.attack for unit in attackers)
        shift = volley.mode is Mode.OVERRUN or engineers_lead(attackers)
        modifier = defence.modifier + AT_CLOSE_QUARTERS
    else:
        attack = min(
            sum(strength(field.tables, field.board, s, s.unit.hex, hex, hard) for s in volley.shots)
            for hard in defence.armoured
        )
        shift, modifier = False, defence.modifier
    odds = column(attack, defence.strength, shift) if attack and targets else None
    return targets, odds, modifier


def promise(field: Field, volley: Volley) -> float:
    """The hits that it would truly score, on average."""
    _, odds, modifier = figures(field, volley)
    return 0 if odds is None else expectation(field.tables, odds, modifier)


def roll_attack(
    field: Field, odds: int, modifier: int, *purpose: str | int
) -> list[tuple[str, int, str]]:
    """Rule 8.3. Units go by their hex here, so that not even the dice depend on a secret id."""
    attack = field.count(*purpose)
    dice = [
        (each, field.roll(*purpose, attack, n)) for n, each in enumerate(split_odds(odds), start=1)
    ]
    return [(each, die, result(field.tables, each, die + modifier)) for each, die in dice]


def attack(field: Field, volleys: Sequence[Volley]) -> None:
    """Roll them all from the same position, and apply them together."""
    ordered = sorted(volleys, key=lambda v: (v.hex, _number_of(field, v.target), v.close))
    strikes = [_strike(field, volley) for volley in ordered]
    for volley, strike in zip(ordered, strikes, strict=True):
        if not volley.close:
            field.damaged_by_fire.update(id for id, hits in strike.hits.items() if hits)
        if volley.mode is not Mode.OVERRUN:
            for unit, _ in volley.shots:
                unit.fired_at, unit.forfeit = field.now, bool(unit.counter.move)  # rule 5.1
                field.last_shot, field.stirred = field.now, True
    land(field, strikes)


def _number_of(field: Field, target: Unit | None) -> int:
    """Rule 8.3: attacks on one hex take their dice in order of contact, never of a secret id."""
    contact = field.sighted(target) if target else None
    return contact.number if contact else 0


def _strike(field: Field, volley: Volley) -> Strike:
    targets, odds, modifier = figures(field, volley)
    attackers = sorted((shot.unit for shot in volley.shots), key=lambda unit: unit.id)
    aim = "close" if volley.close else "unit" if volley.target else "hex"
    kind = "fire" if volley.mode in (Mode.DIRECT, Mode.INDIRECT) else volley.mode
    purpose = (kind, aim, attackers[0].side, volley.hex)
    dice = [] if odds is None else roll_attack(field, odds, modifier, *purpose)
    raised = field.damaged_by_fire if volley.mode is Mode.ASSAULT else ()
    worth = {unit.id: RAISED if unit.id in raised else HITS for unit in targets}
    shown = RAISED if RAISED in worth.values() else HITS
    return Strike(
        volley.mode,
        volley.hex,
        attackers,
        targets,
        rolls=tuple(_roll(each, die, modifier, got, shown[got]) for each, die, got in dice),
        hits={id: sum(table[got] for _, _, got in dice) for id, table in worth.items()},
        whole_hex=not volley.target or len(targets) > 1,
        blind=volley.blind,
    )

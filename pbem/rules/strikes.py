"""Attacks as they land, and rule 8.2: what each seat is told of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbem.board.hexes import Direction, Hex, direction
from pbem.model.events import Attack, Mode, Roll, SecondaryExplosions
from pbem.model.knowledge import Contact
from pbem.model.scenario import REFEREE
from pbem.model.units import HITS_TO_DESTROY, Unit
from pbem.rules.battle import Battle
from pbem.rules.casualties import take_hits
from pbem.rules.features import mined


@dataclass(slots=True)
class Strike:
    """One attack, rolled but not yet applied. With no rolls it came to nothing."""

    mode: Mode
    hex: Hex
    attackers: Sequence[Unit]
    """None for mines."""
    targets: Sequence[Unit]
    rolls: tuple[Roll, ...]
    hits: dict[str, float]
    """For each target."""
    whole_hex: bool = False
    blind: bool = False
    veiled: bool = False
    """Its odds would tell the attacker something of the target that he cannot see."""

    @property
    def side(self) -> str:
        return self.attackers[0].side if self.attackers else ""


def land(battle: Battle, strikes: Sequence[Strike]) -> None:
    """Rule 2.4: tell every seat, and then apply all the hits together."""
    if not strikes:
        return
    battle.events[REFEREE] += [_as_it_was(battle, strike) for strike in strikes]
    for side in battle.forces:
        told = [attack for strike in strikes if (attack := _as_told(battle, side, strike))]
        told.sort(key=lambda attack: (attack.side, attack.hex, attack.targets, attack.attackers))
        battle.events[side] += told
        for hex in sorted({s.hex for s in strikes if s.side == side and _explodes(battle, s)}):
            battle.tell(side, SecondaryExplosions(battle.increment, hex))
    hits: dict[str, float] = {}
    witnessed: dict[str, float] = {}
    for strike in strikes:
        for unit in strike.targets if strike.rolls else ():
            battle.attacked.add(unit.id)
            unit.attacked_on = battle.state.turn
            hits[unit.id] = hits.get(unit.id, 0) + strike.hits[unit.id]
            if _known_to(battle, battle.setting.enemy_of(unit.side), strike):
                witnessed[unit.id] = witnessed.get(unit.id, 0) + strike.hits[unit.id]
    take_hits(battle, hits, witnessed)


def _known_to(battle: Battle, side: str, strike: Strike) -> bool:
    """Whether it is the side's own attack, or that of mines which it knows of."""
    if strike.mode is Mode.MINE:
        return side in battle.forces and mined(battle.forces[side].features, strike.hex)
    return strike.side == side


def _explodes(battle: Battle, strike: Strike) -> bool:
    """Rule 5.11."""
    return any(
        strike.hits[unit.id] and unit.counter.vehicle and not battle.sighted(unit)
        for unit in strike.targets
    )


def _as_it_was(battle: Battle, strike: Strike) -> Attack:
    return Attack(
        battle.increment,
        strike.mode,
        strike.side,
        strike.hex,
        attackers=tuple(unit.id for unit in strike.attackers),
        origins=tuple(unit.hex for unit in strike.attackers),
        targets=tuple(unit.id for unit in strike.targets),
        rolls=strike.rolls,
        hits=_hits(strike, strike.targets),
    )


def _as_told(battle: Battle, side: str, strike: Strike) -> Attack | None:
    if strike.targets and strike.targets[0].side == side:
        return _as_suffered(battle, strike) if strike.rolls else None
    return _as_dealt(battle, strike) if _known_to(battle, side, strike) else None


def _as_dealt(battle: Battle, strike: Strike) -> Attack | None:
    contacts, seen = _in_sight(battle, strike.targets)
    if not strike.attackers and not seen:
        return None
    plain = not (strike.whole_hex or strike.veiled or strike.hex in battle.board.cover)
    return Attack(
        battle.increment,
        strike.mode,
        strike.side,
        strike.hex,
        attackers=tuple(unit.id for unit in strike.attackers),
        origins=tuple(unit.hex for unit in strike.attackers),
        targets=tuple(contact.id for contact in contacts),
        rolls=strike.rolls if plain and _identified(contacts, strike.targets) else None,
        hits=_hits(strike, seen) if seen else None,
    )


def _as_suffered(battle: Battle, strike: Strike) -> Attack:
    contacts, _ = _in_sight(battle, strike.attackers)
    unseen = {direction(strike.hex, u.hex) for u in strike.attackers if not battle.sighted(u)}
    shown = not strike.blind and _identified(contacts, strike.attackers)
    return Attack(
        battle.increment,
        strike.mode,
        strike.side,
        strike.hex,
        attackers=tuple(contact.id for contact in contacts),
        origins=tuple(contact.hex for contact in contacts),
        targets=tuple(unit.id for unit in strike.targets),
        rolls=strike.rolls if shown else None,
        hits=_hits(strike, strike.targets),
        directions=tuple(way for way in Direction if way in unseen),
    )


def _in_sight(battle: Battle, units: Sequence[Unit]) -> tuple[list[Contact], list[Unit]]:
    seen = [(contact, unit) for unit in units if (contact := battle.sighted(unit))]
    seen.sort(key=lambda pair: pair[0].number)
    return [contact for contact, _ in seen], [unit for _, unit in seen]


def _identified(contacts: Sequence[Contact], units: Sequence[Unit]) -> bool:
    return len(contacts) == len(units) and all(contact.counter for contact in contacts)


def _hits(strike: Strike, targets: Sequence[Unit]) -> float:
    most = max((strike.hits[unit.id] for unit in targets), default=0)
    return float(min(most, HITS_TO_DESTROY))

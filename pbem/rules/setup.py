"""Rule 7.2: secret set-up, and reinforcements."""

from collections.abc import Iterable

from pbem.board.hexes import Hex, distance
from pbem.model.events import Note
from pbem.model.orders import Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Status, Unit
from pbem.rules.battle import Battle
from pbem.rules.field import Field
from pbem.rules.ruleset import RuleSet


def deploy(battle: Field, rules: RuleSet) -> None:
    """A unit that was given no hex takes the nearest with room to the scenario's choice."""
    waiting = [u for u in battle.units.values() if u.status is Status.UNDEPLOYED and not u.carrier]
    for unit in sorted(waiting, key=lambda unit: not chosen_hex(unit)):
        chosen = chosen_hex(unit)
        hex = _nearest_free(battle, rules, unit, chosen or unit.hex, unit.zone)
        hex = hex or _nearest_free(battle, rules, unit, unit.hex, battle.board.terrain)
        bring_on(battle, unit, hex or unit.hex, Note.DEPLOYED)
        unit.dug_in &= rules.can_dig_in(battle.setting, unit.counter, unit.hex)
        if chosen:
            battle.end_step(unit, Outcome.DONE if hex == chosen else Outcome.HEX_FULL)


def chosen_hex(unit: Unit) -> Hex | None:
    return unit.steps[0].hexes[0] if unit.steps and unit.steps[0].verb is Verb.DEPLOY else None


def reinforce(battle: Field, rules: RuleSet) -> None:
    """They enter as the turn begins: at their hex, or the nearest free one on the same edge."""
    board = battle.board
    for unit in battle.units.values():
        if unit.status is Status.DUE and unit.due <= battle.state.turn and not unit.carrier:
            edges = set(board.edges(unit.hex))
            near = board.within(unit.hex, 6)
            hexes = [hex for hex in near if not edges or edges.intersection(board.edges(hex))]
            if hex := _nearest_free(battle, rules, unit, unit.hex, hexes):
                bring_on(battle, unit, hex, Note.ENTERED)


def bring_on(battle: Battle, unit: Unit, hex: Hex, note: Note) -> None:
    unit.status, unit.zone = Status.ACTIVE, ()
    if unit.passenger:
        passenger = battle.units[unit.passenger]
        passenger.status, passenger.zone = Status.ACTIVE, ()
    battle.put(unit, hex)
    take_road(battle, unit)
    battle.note(unit, note)


def take_road(battle: Battle, unit: Unit) -> None:
    """Rule 3.4: a vehicle set up on a road hex is on the road."""
    unit.on_road = unit.counter.vehicle and unit.hex in battle.board.roads


def _nearest_free(
    battle: Field, rules: RuleSet, unit: Unit, wanted: Hex, hexes: Iterable[Hex]
) -> Hex | None:
    tables = battle.outlooks[unit.side].tables
    for hex in sorted(hexes, key=lambda hex: (distance(hex, wanted), hex)):
        limit = tables.capacity(battle.board, battle.state.features, hex, unit.counter.nation)
        room = len(battle.stacks.get(hex, ())) < limit and not battle.enemies_in(hex, unit.side)
        if room and rules.can_stand(battle.setting, unit.counter, hex):
            return hex
    return None

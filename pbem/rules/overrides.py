"""A referee's edits, applied together at the start of the open turn, or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbem.board.hexes import Hex, label
from pbem.model import edits as edit
from pbem.model.events import Note, Played
from pbem.model.faults import Fault, RefusedError, refusal
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.outcomes import Outcome
from pbem.model.state import State
from pbem.model.units import HITS_TO_DESTROY, Status, Unit
from pbem.model.wording import LOOSELY, nearest
from pbem.rules import rule_set
from pbem.rules.battle import Battle
from pbem.rules.casualties import dismount, set_hits
from pbem.rules.checks import off_map, placement_faults
from pbem.rules.contacts import find
from pbem.rules.dice import Dice
from pbem.rules.features import change_ground, learn_mines, mined
from pbem.rules.setup import bring_on


def apply_edits(state: State, edits: Sequence[edit.Edit]) -> Played:
    rules = rule_set(state.setting.rules)
    faults = [
        off_map(state.setting, change.hex, change.line)
        for change in edits
        if hasattr(change, "hex") and change.hex not in state.setting.board
    ]
    if faults:
        raise RefusedError(faults)
    battle: Battle = rules.battle(_with_setting(state, edits), Dice(""))
    for change in edits:
        try:
            _apply(battle, change)
        except RefusedError as error:
            faults += [replace(fault, line=change.line) for fault in error.faults]
    if faults := faults or list(_misplaced(battle, edits, state)):
        raise RefusedError(faults)
    if state.turn:
        rules.spot(battle)
    for change in edits:
        if isinstance(change, edit.Reveal) and (unit := battle.units[change.unit]).on_map:
            find(battle, state.setting.enemy_of(unit.side), [unit])
    return battle.played()


def _with_setting(state: State, edits: Sequence[edit.Edit]) -> State:
    setting = state.setting
    for change in edits:
        if isinstance(change, edit.SetSpotting):
            setting = replace(setting, spotting=change.ranges)
        elif isinstance(change, edit.SetTerrain):
            setting = replace(setting, map=setting.map.with_terrain(change.hex, change.terrain))
    return replace(state, setting=setting)


def _apply(battle: Battle, change: edit.Edit) -> None:
    match change:
        case edit.MoveUnit():
            _move(battle, _unit(battle, change.unit), change.hex)
        case edit.SetHits():
            _set_hits(battle, _unit(battle, change.unit), change.hits)
        case edit.AddUnit():
            _add(battle, change)
        case edit.RemoveUnit():
            _remove(battle, _unit(battle, change.unit))
        case edit.SetMines():
            _set_mines(battle, change)
        case edit.Reveal() if not _unit(battle, change.unit).on_map:
            raise refusal(f"{change.unit} is not on the map, so there is nothing to see.")
        case edit.SetTerrain():
            _replan(battle, change.hex)


def _unit(battle: Battle, id: str) -> Unit:
    if id not in battle.units:
        meant = nearest(id, battle.units, LOOSELY)
        raise refusal(f"There is no unit {id}.", f"Did you mean {meant}?" if meant else "")
    return battle.units[id]


def _set_down(battle: Battle, unit: Unit) -> None:
    """Take a passenger off its carrier."""
    if unit.carrier:
        dismount(battle, battle.units[unit.carrier])


def _move(battle: Battle, unit: Unit, hex: Hex) -> None:
    if unit.status is Status.DESTROYED:
        raise refusal(f"{unit.id} is destroyed.", f"Write 'hits {unit.id} 0' first.")
    _set_down(battle, unit)
    battle.end_step(unit, Outcome.OVERRULED)
    unit.dug_in = unit.moving = False
    unit.owed, unit.reaction, unit.trail, unit.came_from = 0, None, (), None
    bring_on(battle, unit, hex, Note.PLACED)


def _set_hits(battle: Battle, unit: Unit, hits: float) -> None:
    if unit.status not in (Status.ACTIVE, Status.DESTROYED):
        raise refusal(f"{unit.id} is not on the map.")
    if unit.status is Status.DESTROYED:
        if hits >= HITS_TO_DESTROY:
            raise refusal(f"{unit.id} is already destroyed.")
        _revive(battle, unit)
    set_hits(battle, unit, hits)


def _revive(battle: Battle, unit: Unit) -> None:
    for feature in battle.state.features:
        wreck = (feature.kind, feature.hex, feature.nation)
        if unit.counter.armoured and wreck == (FeatureKind.WRECK, unit.hex, unit.counter.nation):
            change_ground(battle, feature, gone=True)
            break
    bring_on(battle, unit, unit.hex, Note.PLACED)


def _add(battle: Battle, change: edit.AddUnit) -> None:
    if change.unit in battle.units:
        raise refusal(f"There is already a unit {change.unit}.", "Choose another id.")
    force = battle.forces[change.side]
    unit = battle.units[change.unit] = Unit(change.unit, change.side, change.counter, change.hex)
    force.units = dict(sorted({**force.units, unit.id: unit}.items()))
    bring_on(battle, unit, change.hex, Note.PLACED)


def _remove(battle: Battle, unit: Unit) -> None:
    if not unit.in_play:
        raise refusal(f"{unit.id} is already out of the game.")
    _set_down(battle, unit)
    if unit.passenger:
        dismount(battle, unit)
    battle.end_step(unit, Outcome.OVERRULED)
    battle.lift(unit)
    unit.status = Status.REMOVED
    battle.note(unit, Note.REMOVED)


def _set_mines(battle: Battle, change: edit.SetMines) -> None:
    there = mined(battle.state.features, change.hex)
    if not (there or change.laid):
        raise refusal(f"There are no mines in {label(change.hex)}.")
    if there != change.laid:
        change_ground(battle, Feature(change.hex, FeatureKind.MINES), gone=there)
    for side in battle.forces:
        if side == change.side or not change.laid:
            learn_mines(battle, side, change.hex)


def _replan(battle: Battle, hex: Hex) -> None:
    rules = rule_set(battle.setting.rules)
    for unit in battle.units.values():
        unit.route = ()
        if unit.hex == hex and not rules.can_dig_in(battle.setting, unit.counter, hex):
            unit.dug_in, unit.ambush = False, None


def _misplaced(battle: Battle, edits: Sequence[edit.Edit], before: State) -> Iterator[Fault]:
    """Judged once all are made, so that two units can change places."""
    lines = {}
    dead = {id for id, unit in before.units().items() if unit.status is Status.DESTROYED}
    for change in edits:
        if isinstance(change, edit.MoveUnit | edit.AddUnit | edit.SetTerrain):
            lines[change.hex] = change.line
        elif isinstance(change, edit.SetHits) and change.unit in dead:
            lines[battle.units[change.unit].hex] = change.line
    for hex, line in lines.items():
        for fault in placement_faults(battle.setting, hex, battle.stacks.get(hex, [])):
            yield replace(fault, line=line)

"""Rule 2.3, part 3: fire, then close assaults, then mine attacks, then mine clearing."""

from dataclasses import dataclass, field

from pbem.board.hexes import Hex, distance
from pbem.model.counters import is_armed
from pbem.model.events import Mode
from pbem.model.orders import Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.battle import INCREMENTS
from pbem.rules.intents import aimed_at
from pbem.rules.panic import panics
from pbem.rules.panzerblitz.combat import Shot, Volley, attack, may_fire
from pbem.rules.panzerblitz.field import Field, Outlook
from pbem.rules.panzerblitz.firepower import Gunnery
from pbem.rules.panzerblitz.mines import attack_those_in_mines, clear_mines
from pbem.rules.panzerblitz.targeting import Targeting, wants_to_fire

_TASKS = frozenset({Verb.BOMBARD, Verb.ASSAULT, Verb.CLEAR_MINES})


@dataclass(slots=True)
class _Plan:
    """Both sides' decisions, made from one position."""

    volleys: dict[tuple[str, Hex, str, bool], Volley] = field(default_factory=dict)
    clearing: list[Unit] = field(default_factory=list)
    hindered: dict[str, Outcome] = field(default_factory=dict)
    """Why each unit that has a task cannot get on with it."""

    def add(self, shot: Shot, hex: Hex, target: Unit | None, close: bool) -> Volley:
        """Rule 5.3: all of a side's fire at one target is one attack."""
        key = (shot.unit.side, hex, target.id if target else "", close)
        mode = Mode.ASSAULT if close else Mode.INDIRECT
        volley = self.volleys.setdefault(key, Volley(mode, hex, [], target, close))
        volley.shots.append(shot)
        if not close and not shot.indirect:
            volley.mode = Mode.DIRECT
        return volley


def fire_increment(field: Field) -> None:
    plan = _Plan()
    tasked = [u for u in field.units.values() if u.steps and u.steps[0].verb in _TASKS and u.on_map]
    for outlook in field.outlooks.values():
        _decide(field, outlook.refresh(), tasked, plan)
    attack(field, [volley for volley in plan.volleys.values() if not volley.close])
    assaults = [volley for volley in plan.volleys.values() if volley.close]
    for volley in assaults:
        volley.shots = [s for s in volley.shots if _still_assaults(field, s.unit, volley.hex)]
    attack(field, [volley for volley in assaults if volley.shots])
    attack_those_in_mines(field)
    cleared = _clear_mines(field, plan.clearing)
    for volley in plan.volleys.values():
        for unit, _ in volley.shots:
            if unit.steps and unit.steps[0].verb is Verb.SHOOT:
                unit.progress += 1
                field.reacted.add(unit.id)
    for unit in tasked:
        if unit.steps:
            _count_task(field, unit, plan.hindered.get(unit.id), cleared)


def _clear_mines(field: Field, engineers: list[Unit]) -> set[tuple[str, Hex]]:
    """Gives each hex that is now clear, with the side that cleared it."""
    cleared = set()
    for unit in engineers:
        if unit.on_map:
            hex = unit.steps[0].hexes[0]
            if (unit.side, hex) not in cleared and clear_mines(field, unit, hex):
                cleared.add((unit.side, hex))
    return cleared


def _still_assaults(field: Field, unit: Unit, hex: Hex) -> bool:
    """Rule 2.4: not if fire destroyed it, or all that it meant to attack. An order stands."""
    outlook = field.outlooks[unit.side].refresh()
    ordered = any(s.verb is Verb.ASSAULT and aimed_at(outlook, s) == hex for s in unit.steps[:1])
    return unit.on_map and (ordered or hex in outlook.spotted)


def _decide(field: Field, outlook: Outlook, tasked: list[Unit], plan: _Plan) -> None:
    side = outlook.force.side.name
    tasked = [unit for unit in tasked if unit.side == side]
    if not tasked and not outlook.spotted:
        return
    gunnery = Gunnery(outlook)
    for unit in tasked:
        if outcome := _take_task(field, outlook, gunnery, unit, plan):
            plan.hindered[unit.id] = outcome
    busy = {unit.id for unit in tasked if plan.hindered.get(unit.id) in (None, Outcome.PANIC)}
    willing = [
        unit
        for unit in outlook.force.units.values()
        if may_fire(field, unit)
        and is_armed(unit.counter)
        and unit.id not in busy
        and wants_to_fire(unit, outlook.turn)
    ]
    marks = Targeting(outlook, gunnery).choose(willing)
    if not marks:
        return
    behind = {id: unit for unit, id in field.state.tracks.items() if field.units[unit].side != side}
    chosen = [(option.shot, mark) for mark in marks for option in mark.chosen]
    for shot, mark in sorted(chosen, key=lambda pair: pair[0].unit.id):
        if not panics(field, shot.unit):
            target = None if mark.whole_hex else field.units[behind[mark.contacts[0].id]]
            plan.add(shot, mark.hex, target, mark.close)


def _take_task(
    field: Field, outlook: Outlook, gunnery: Gunnery, unit: Unit, plan: _Plan
) -> Outcome | None:
    """A bombard, assault or clear_mines step goes ahead whatever the `fire` posture."""
    step = unit.steps[0]
    hex = aimed_at(outlook, step)
    if not hex or (hex in outlook.stacks and step.verb is not Verb.CLEAR_MINES):
        return Outcome.FRIENDS_THERE if hex else Outcome.NO_TARGET
    if not may_fire(field, unit):
        return Outcome.UNABLE
    bombards = step.verb is Verb.BOMBARD
    indirect = bombards and gunnery.indirectly(unit.counter, unit.hex, hex)
    if isinstance(indirect, Outcome):
        return indirect
    if not bombards and distance(unit.hex, hex) != 1:
        return Outcome.NOT_ADJACENT
    if step.verb is Verb.CLEAR_MINES:
        plan.clearing.append(unit)
    elif panics(field, unit):
        return Outcome.PANIC
    else:
        plan.add(Shot(unit, indirect), hex, None, not bombards).blind = bombards
    return None


def _count_task(
    field: Field, unit: Unit, hindrance: Outcome | None, cleared: set[tuple[str, Hex]]
) -> None:
    """It ends with its count, or else with the turn. Unseen results never end one."""
    step = unit.steps[0]
    if not hindrance:
        unit.progress += 1
        field.obliged.add(unit.id)
    worked = unit.id in field.obliged
    over = step.verb is Verb.CLEAR_MINES and (unit.side, step.hexes[0]) in cleared
    if over or hindrance is Outcome.NO_TARGET or (step.count and unit.progress >= step.count):
        field.end_step(unit)
    elif field.increment == INCREMENTS and not (worked and step.count):
        field.end_step(unit, Outcome.DONE if worked else hindrance or Outcome.UNABLE)
    else:
        return
    field.obliged.discard(unit.id)

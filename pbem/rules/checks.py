"""What no rule set allows, in orders or in a scenario."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbem.board.hexes import Hex, hex_at, label
from pbem.model.counters import UnitClass
from pbem.model.faults import Fault
from pbem.model.orders import Orders, Postures, Step, UnitOrder, Verb
from pbem.model.scenario import Setting
from pbem.model.state import Position, Scenario
from pbem.model.units import Status, Unit
from pbem.model.wording import LOOSELY, nearest, spoken
from pbem.rules import rule_set
from pbem.rules.issuing import with_orders
from pbem.rules.setup import chosen_hex

_GONE = {
    Status.DESTROYED: "has been destroyed",
    Status.EXITED: "has left the map",
    Status.REMOVED: "has been removed by the referee",
}


def check_orders(position: Position, orders: Orders) -> list[Fault]:
    """From the side's knowledge alone, so an enemy's id is as unknown as any other word."""
    line = orders.lines.get("defaults", 0)
    faults = [replace(fault, line=line) for fault in _posture_faults(position, orders.defaults)]
    broken = set()
    for id, order in orders.units.items():
        for fault in _order_faults(position, id, order):
            faults.append(replace(fault, unit=id, line=fault.line or order.line))
            broken.add(id)
    if len(broken) < len(orders.units) or not faults:
        sound = {id: order for id, order in orders.units.items() if id not in broken}
        rest = Orders(sound) if faults else orders
        faults += _crowding(position, rest)
        faults += rule_set(position.setting.rules).check(position, rest)
    return sorted(dict.fromkeys(faults), key=lambda fault: fault.line)


def off_map(setting: Setting, hex: Hex, line: int = 0) -> Fault:
    last = label(hex_at(setting.board.columns - 1, setting.board.rows - 1))
    return Fault(f"{label(hex)} is not on the map.", f"It runs from A1 to {last}.", line)


def _order_faults(position: Position, id: str, order: UnitOrder) -> Iterator[Fault]:
    if faults := list(_unit_faults(position, id)):
        yield from faults
        return
    yield from _posture_faults(position, order.postures)
    for n, step in enumerate(order.steps or ()):
        faults = list(_step_faults(position, step))
        if step.unit == id:
            faults.append(Fault(f"{id} names itself in '{step.verb}'.", "Name the other unit."))
        if step.verb is Verb.DEPLOY and not faults:
            faults += _deploy_faults(position, position.force.units[id], step.hexes[0], n)
        yield from (replace(fault, line=order.line_of(n)) for fault in faults)


def _unit_faults(position: Position, id: str) -> Iterator[Fault]:
    units = position.force.units
    if id not in units:
        able = [unit.id for unit in units.values() if unit.in_play]
        meant = nearest(id, able, LOOSELY)
        fix = f"Did you mean {meant}?" if meant else f"Yours are {', '.join(able)}."
        yield Fault(f"You have no unit called {id}.", fix)
    elif not units[id].in_play:
        yield Fault(f"{id} {_GONE[units[id].status]}.", "Leave it out of your orders.")


def _step_faults(position: Position, step: Step) -> Iterator[Fault]:
    rules = rule_set(position.setting.rules)
    if step.verb not in rules.verbs:
        yield Fault(f"'{spoken(step.verb)}' is not an order in {rules.title}.")
    for hex in step.hexes:
        yield from _target_faults(position, hex)
    if step.unit:
        yield from _unit_faults(position, step.unit)
    if step.contact:
        yield from _target_faults(position, step.contact)
    if step.postures:
        yield from _posture_faults(position, step.postures)


def _posture_faults(position: Position, postures: Postures) -> Iterator[Fault]:
    rules = rule_set(position.setting.rules)
    for name in postures.given():
        if name not in rules.postures:
            yield Fault(f"'{spoken(name)}' is not a posture in {rules.title}.")
    for target in postures.targets or ():
        yield from _target_faults(position, target)
    for id in postures.combine or ():
        yield from _unit_faults(position, id)
    for trigger in postures.when or ():
        if trigger.condition.enemy_in:
            yield from _target_faults(position, trigger.condition.enemy_in)
        yield from _posture_faults(position, trigger.postures)
        for step in trigger.steps or ():
            yield from _step_faults(position, step)
            if step.verb is Verb.DEPLOY:
                yield Fault("'deploy' cannot wait for a 'when'.", "Make it the unit's first step.")


def _target_faults(position: Position, target: Hex | str) -> Iterator[Fault]:
    if isinstance(target, int):
        if target not in position.setting.board:
            yield off_map(position.setting, target)
    elif target not in UnitClass and target not in position.force.contacts:
        yield Fault(f"You have no {target}.", "Your last report lists your contacts.")


def _deploy_faults(position: Position, unit: Unit, hex: Hex, step: int) -> Iterator[Fault]:
    if unit.status is not Status.UNDEPLOYED:
        why = "it is only for turn 0" if position.turn else "its place is fixed by the scenario"
        yield Fault(f"{unit.id} cannot deploy: {why}.", "Use 'move'.")
    elif unit.carrier:
        yield Fault(f"{unit.id} is aboard {unit.carrier}.", f"Deploy {unit.carrier} instead.")
    elif step:
        yield Fault(f"'deploy' must be the first step of {unit.id}.")
    elif hex not in unit.zone:
        yield Fault(
            f"{label(hex)} is outside the set-up zone of {unit.id}.", "Your map shows the zone."
        )


def _crowding(position: Position, orders: Orders) -> Iterator[Fault]:
    if position.turn:
        return
    stacks: dict[Hex, list[Unit]] = {}
    for unit in with_orders(position.force, orders).units.values():
        if unit.on_map:
            stacks.setdefault(unit.hex, []).insert(0, unit)
        elif hex := chosen_hex(unit):
            stacks.setdefault(hex, []).append(unit)
    for hex, stack in stacks.items():
        for fault in placement_faults(position.setting, hex, stack):
            yield replace(fault, line=orders.units.get(fault.unit, UnitOrder()).line)


def placement_faults(setting: Setting, hex: Hex, stack: Sequence[Unit]) -> Iterator[Fault]:
    """What is wrong with putting these units in one hex."""
    rules, where = rule_set(setting.rules), label(hex)
    for n, unit in enumerate(stack):
        limit = rules.stacking(setting, unit.counter.nation)
        if unit.side != stack[0].side:
            cause = f"{unit.id} would share {where} with an enemy, {stack[0].id}."
        elif n >= limit:
            cause = f"{unit.id} does not fit in {where}: a hex holds {limit} of its side's units."
        elif not rules.can_stand(setting, unit.counter, hex):
            cause = f"{unit.id} cannot stand in {where}: it is {setting.board.terrain[hex].words}."
        else:
            continue
        yield Fault(cause, "Choose another hex.", unit=unit.id)


def check_scenario(scenario: Scenario) -> list[Fault]:
    units = [unit for force in scenario.forces.values() for unit in force.units.values()]
    stacks: dict[Hex, list[Unit]] = {}
    faults: list[Fault] = []
    for unit in units:
        if unit.on_map:
            stacks.setdefault(unit.hex, []).append(unit)
        elif unit.status is Status.DUE and not unit.carrier:
            faults += placement_faults(scenario.setting, unit.hex, [unit])
        faults += _passenger_faults(scenario, unit)
    for hex, stack in stacks.items():
        faults += placement_faults(scenario.setting, hex, stack)
    return faults + list(_zone_faults(scenario.setting, units))


def _passenger_faults(scenario: Scenario, unit: Unit) -> Iterator[Fault]:
    if unit.carrier:
        carrier = scenario.forces[unit.side].units[unit.carrier]
        if not rule_set(scenario.setting.rules).can_carry(carrier.counter, unit.counter):
            cause = f"{carrier.id} ({carrier.counter.name}) cannot carry {unit.id}."
            yield Fault(cause, "Give it a truck, or a hex of its own.", unit=unit.id)


def _zone_faults(setting: Setting, units: Sequence[Unit]) -> Iterator[Fault]:
    """A set-up that could run into the enemy's would give his away."""
    rules = rule_set(setting.rules)
    claimed: dict[str, set[Hex]] = {side: set() for side in setting.nations}
    for unit in units:
        claimed[unit.side].update([unit.hex] if unit.on_map else unit.zone)
    for unit in units:
        if unit.status is not Status.UNDEPLOYED or unit.carrier:
            continue
        if shared := claimed[setting.enemy_of(unit.side)].intersection(unit.zone):
            cause = f"The zone of {unit.id} takes in {label(min(shared))}, which is the enemy's."
            yield Fault(cause, "Keep the two sides' set-ups apart.", unit=unit.id)
        elif not any(rules.can_stand(setting, unit.counter, hex) for hex in unit.zone):
            yield Fault(f"{unit.id} cannot stand anywhere in its zone.", unit=unit.id)

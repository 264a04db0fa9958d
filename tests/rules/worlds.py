"""Random maps, forces and legal orders, for either rule set."""

import json
from functools import cache
from random import Random

from pbem.board.hexes import STEPS, distance, hex_at, label
from pbem.board.terrain import Terrain
from pbem.files.scenario import read_scenario, shipped_scenario, shipped_scenarios
from pbem.model.counters import UnitClass
from pbem.model.faults import RefusedError
from pbem.model.orders import (
    UNLIMITED,
    Aim,
    Condition,
    Fire,
    OnContact,
    Orders,
    Postures,
    Step,
    Trigger,
    UnitOrder,
    Verb,
)
from pbem.rules import rule_set
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from tests.rules.tactics import apt_steps, focus_of

GROUND = "." * 16 + "wwwwttsshhWTgfmp"


@cache
def catalogue(rules):
    shipped = map(shipped_scenario, shipped_scenarios())
    return next(scenario.counters for scenario in shipped if scenario.setting.rules == rules)


def random_scenario(seed, rules="panzerblitz", size=(7, 16)):
    """Small and crowded, so that things happen."""
    chance = Random(seed)
    while True:
        try:
            return read_scenario(json.dumps(_form(chance, rules, size)), "random", check_scenario)
        except RefusedError:
            continue  # such as a tank in a pond


def _form(chance, rules, size):
    columns, rows = chance.randint(*size), chance.randint(*size)
    ground = GROUND + "." * chance.choice([0, 30, 90])
    terrain = {hex_at(c, r): chance.choice(ground) for c in range(columns) for r in range(rows)}
    highway = [hex_at(columns // 2, row) for row in range(rows)]
    terrain |= {hex + STEPS[1]: "w" for hex in chance.sample(highway[1:], 3)}  # to lurk in
    dry = [hex for hex, letter in terrain.items() if letter not in "mp"]
    chance.shuffle(dry)
    pairs = [(hex, hex + chance.choice(STEPS)) for hex in dry[:6]]
    lines = ["".join(terrain[hex_at(c, r)] for c in range(columns)) for r in range(rows)]
    nations = chance.sample(sorted(catalogue(rules)), 2)
    roads = [road for _ in range(3) if (road := _road(chance, terrain))]
    roads.append([label(highway[0]), label(highway[-1])])
    if chance.random() < 0.5:  # a melee, since hexes are handed out from the end
        dry.sort(key=lambda hex: -distance(hex, focus_of(columns, rows)) - 3 * chance.random())
    dry = [hex for hex in dry if hex not in highway]
    entries = chance.sample(highway, 4)
    sides = {
        side: _side(chance, rules, side, nation, dry, [entries.pop(), entries.pop()])
        for side, nation in zip(("blue", "red"), nations, strict=True)
    }
    return {
        "name": "Random",
        "rules": rules,
        "turns": 5,
        "spotting": chance.choice([[15, 10, 5], [9, 6, 3], [3, 2, 1]]),
        "map": {
            "terrain": "\n".join(lines) + "\n",
            "roads": roads,
            "hexsides": {"brown": [f"{label(a)}/{label(b)}" for a, b in pairs if b in terrain]},
        },
        "sides": sides,
    }


def _road(chance, terrain):
    road, step = [chance.choice(list(terrain))], chance.choice(STEPS)
    while road[-1] + step in terrain:
        road.append(road[-1] + step)
    return [label(road[0]), label(road[-1])] if len(road) > 1 else None


def _side(chance, rules, side, nation, free, highway):
    counters = catalogue(rules)[nation]
    # By kind first, so that rare kinds such as engineers and trucks turn up often.
    kinds = sorted({counter.kind for counter in counters.values()})
    kinds += [kind for kind in kinds if kind in ("tank", "truck", "engineer")]
    units = {}
    for kind, hex, letter in zip(("tank", "truck"), highway, "ab", strict=True):
        if kind in kinds and chance.random() < 0.5:
            type = chance.choice([c.type for c in counters.values() if c.kind == kind])
            units[f"{side}9{letter}"] = f"{type} at {label(hex)}"
    for n in range(chance.randint(2, 6)):
        hex = label(free.pop())
        for letter in "ab"[: chance.randint(1, 2)]:
            kind = chance.choice(kinds)
            type = chance.choice([c.type for c in counters.values() if c.kind == kind])
            place = chance.choice([f"at {hex}"] * 30 + [f"at {hex} on turn 2", f"in {hex}"])
            units[f"{side}{n}{letter}"] = f"{type} {place}"
    return {
        "nation": nation,
        "briefing": f"The secret task of {side}.",
        "units": units,
        "mines": [label(free.pop()) for _ in range(chance.randint(0, 3))],
        "blocks": [label(free.pop()) for _ in range(chance.randint(0, 1))],
        "forts": [label(free.pop()) for _ in range(chance.randint(0, 1))],
        "panic": chance.choice([0, 0, 0, 1, 5]),
        "victory": {"hold": {"hexes": label(free.pop()), "points": 3}},
    }


def random_orders(position, seed):
    """Each unit's come from its own stream, so that adding a unit changes no other's."""
    units = {}
    for unit in position.force.units.values():
        chance = Random(f"{seed} {position.turn} {unit.id}")
        for _ in range(
            4 if unit.in_play and chance.random() < (0.2 if unit.ambush else 0.8) else 0
        ):
            order = _order(chance, position, unit)
            if not check_orders(position, Orders({unit.id: order})):
                units[unit.id] = order
                break
    while faults := check_orders(position, Orders(units)):
        del units[faults[0].unit]
    return Orders(units)


def _order(chance, position, unit):
    if chance.random() < 0.6 and (apt := apt_steps(chance, position, unit)):
        return UnitOrder(chance.choice(apt), _postures(chance, position, unit, triggers=False))
    steps, at = [], unit.hex
    for _ in range(chance.choice([1, 1, 2, 3])):
        steps.append(_step(chance, position, unit, at))
        at = steps[-1].hexes[-1] if steps[-1].verb is Verb.MOVE else at
    return UnitOrder(tuple(steps), _postures(chance, position, unit, triggers=True))


def _step(chance, position, unit, at):
    board, force = position.setting.board, position.force
    verbs = sorted(rule_set(position.setting.rules).verbs)
    verb = chance.choice(verbs + [Verb.MOVE] * (len(verbs) // 2))
    near = chance.choice(board.within(at, chance.choice([1, 1, 2, 5])))
    contact = chance.choice([None, *force.contacts.values()])
    friends = [u.id for u in force.units.values() if u.hex == at and u is not unit]
    match verb:
        case Verb.MOVE:
            goal = chance.choice([near, contact.hex if contact else near, *board.roads][:4])
            return Step(verb, (near, goal)[chance.randint(0, 1) :])
        case Verb.WAIT | Verb.WAIT_UNTIL | Verb.SHOOT:
            return Step(verb, count=chance.randint(1, 6))
        case Verb.WAIT_FOR | Verb.FOLLOW | Verb.LOAD:
            return Step(verb, unit=chance.choice(friends or [unit.id]))
        case Verb.POSTURE:
            return Step(verb, postures=Postures(fire=chance.choice(list(Fire))))
        case Verb.OVERRUN | Verb.ASSAULT if contact:
            return Step(verb, contact=contact.id)
        case Verb.BOMBARD | Verb.ASSAULT | Verb.CLEAR_MINES:
            return Step(verb, (near,), count=chance.choice([None, 2, 7]))
        case Verb.AMBUSH | Verb.OVERRUN | Verb.CLEAR_WRECK | Verb.DEPLOY:
            return Step(verb, (near,))
    return Step(verb)


def _postures(chance, position, unit, triggers):
    conditions = [Condition(contact=True, within=3), Condition(attacked=True), Condition(hits=1)]
    trigger = Trigger(chance.choice(conditions), (_step(chance, position, unit, unit.hex),))
    options = {
        "fire": list(Fire),
        "on_contact": list(OnContact),
        "contest": [1, 2, UNLIMITED],
        "targets": [(), (chance.choice(list(UnitClass)).value,)],
        "max_range": [3, UNLIMITED],
        "aim": list(Aim),
        "when": [(trigger,)] if triggers else [],
        "opportunity": [True, False],
    }
    heeded = rule_set(position.setting.rules).postures
    return Postures(
        **{name: chance.choice([None, None, *options[name]]) for name in heeded if name in options}
    )


def random_game(scenario, seed):
    """Yields the state before each turn, both sides' orders, and what was played."""
    state = start(scenario)
    while not state.result:
        orders = {side: random_orders(state.position(side), seed) for side in state.forces}
        played = resolve(state, orders, Dice(str(seed)))
        yield state, orders, played
        state = played.state


def happenings(played):
    """The kind of each attack and note, to count what the games really try."""
    for event in played.events["referee"]:
        if event.kind == "attack":
            yield f"{event.mode} attacks"
        elif event.kind == "note":
            yield f"{event.note} notes"


def dry_hexes(board):
    return [hex for hex, kind in board.terrain.items() if kind not in (Terrain.POND, Terrain.SWAMP)]

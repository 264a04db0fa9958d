"""Rule 8.1, tried by playing a game beside a twin that differs in what blue cannot know."""

import re
from dataclasses import replace
from random import Random

from pbem.model.codec import codec
from pbem.model.events import Event
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.orders import Orders, Step, UnitOrder, Verb
from pbem.model.scenario import REFEREE, Victory
from pbem.model.state import Position, State
from pbem.model.units import Unit
from pbem.report.document import Cover
from pbem.report.receipt import render_receipt
from pbem.report.report import render_report
from pbem.rules.checks import check_orders, check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from pbem.view import forecast, view_of
from tests.rules.worlds import dry_hexes, random_game, random_orders, random_scenario


def twin_of(scenario, seen, chance):
    """Gives the twin, the red units that differ, and the hexes whose mines do."""
    red = scenario.forces["red"].copy()
    counters = list(scenario.counters[red.side.nation].values())
    hexes = dry_hexes(scenario.setting.board)
    unseen = [id for id in red.units if id not in seen]
    ghosts = set(chance.sample(unseen, min(len(unseen), chance.randint(0, 2))))
    for id in sorted(ghosts):
        unit = red.units.pop(id)
        changed = replace(unit, counter=chance.choice(counters), hits=1)
        renamed = replace(unit, id=chance.choice("az") + id)
        for other in chance.choice([[], [changed], [renamed]]):
            red.units[other.id] = other
            ghosts.add(other.id)
    hideouts = sorted(scenario.setting.board.cover) or hexes
    for id in chance.sample(["aaa", "red1c", "zzz"], chance.randint(0, 2)):
        red.units[id] = Unit(id, "red", chance.choice(counters), chance.choice(hideouts))
        ghosts.add(id)
    mines = {Feature(hex, FeatureKind.MINES) for hex in chance.sample(hexes, 2)}
    mines |= {f for f in red.features if f.kind is FeatureKind.MINES and chance.random() < 0.5}
    red.features = tuple(sorted(set(red.features) ^ mines))
    red.units = dict(sorted(red.units.items()))
    red.side = replace(red.side, briefing="Another task.", victory=Victory(bonus=9))
    twin = replace(scenario, forces=scenario.forces | {"red": red})
    return twin, ghosts, {mine.hex for mine in mines}


def events_and_position(view, orders):
    """All that reports are made from."""
    position = view.position
    return {
        "events": codec(tuple[Event, ...]).dump_json(view.events),
        "position": codec(Position).dump_json(position),
        "features": repr(view.features),
        "forecast": repr(forecast(position, orders)),
        "errors": repr(check_orders(position, _probing_orders(position))),
    }


def every_byte(view, orders):
    receipt = render_receipt(view, orders, forecast(view.position, orders), Cover())
    files = {f"receipt/{name}": data for name, data in receipt.files().items()}
    report = render_report(view, Cover())
    return events_and_position(view, orders) | files | report.files() | {"": report.headline}


def _probing_orders(position):
    """Faulty orders, of the kind that a cheat would try for their error messages."""
    hexes = tuple(position.setting.board.terrain)
    steps = [Step(Verb.FOLLOW, unit=id) for id in ("aaa", "red0a", "red1c")]
    orders = {id: UnitOrder((Step(Verb.MOVE, hexes[::7]),)) for id in position.force.units}
    return Orders(orders | {"zzz": UnitOrder(), min(orders): UnitOrder(tuple(steps))})


def compare(seed, rules, received):
    """Gives the turns that could be compared, and the names of what differed in them."""
    scenario = random_scenario(seed, rules, size=(12, 20))
    game = list(random_game(scenario, seed))
    twin, ghosts, mines = twin_of(scenario, game[0][2].state.tracks, Random(seed))
    if not twin.forces["red"].units or check_scenario(twin) or start(twin).turn != game[0][0].turn:
        return 0, []
    other, compared = start(twin), 0
    for before, orders, played in game:
        given = orders | {"red": _for_the_twin(other, orders["red"], ghosts, seed)}
        also = resolve(other, given, Dice(str(seed)))
        if played.state.result or also.state.result:
            break  # at the end both players see everything
        if _stands_in(before, mines) or _shows(played, also, ghosts, mines):
            break
        following = random_orders(played.state.position("blue"), seed)
        first = received(view_of("g", "blue", played.state, before, played.events), following)
        second = received(view_of("g", "blue", also.state, other, also.events), following)
        compared += 1
        if differing := sorted(
            name for name in first | second if first.get(name) != second.get(name)
        ):
            return compared, differing
        other = also.state
    return compared, []


def renaming_shows(seed):
    """Whether blue could ever tell if red's ids came before his own instead of after."""
    scenario = random_scenario(seed)
    red = scenario.forces["red"]
    red.side = replace(red.side, panic=0)  # its dice go by id
    other = _renamed(State, start(scenario))
    for before, orders, played in random_game(scenario, seed):
        also = resolve(other, _renamed(dict[str, Orders], orders), Dice(str(seed)))
        if played.state.result:
            break
        first = view_of("g", "blue", played.state, before, played.events)
        second = view_of("g", "blue", also.state, other, also.events)
        if (first.events, first.position) != (second.events, second.position):
            return True
        other = also.state
    return False


def _renamed(kind, value):
    return codec(kind).validate_json(re.sub(rb'"red(\d)', rb'"a\1', codec(kind).dump_json(value)))


def _for_the_twin(state, orders, ghosts, seed):
    position = state.position("red")
    fresh = random_orders(position, seed).units
    units = {id: fresh[id] for id in sorted(ghosts) if id in fresh}
    units |= {id: order for id, order in orders.units.items() if id not in ghosts}
    while faults := check_orders(position, Orders(units)):
        del units[faults[0].unit]
    return Orders(units)


def _shows(played, also, ghosts, mines):
    """Whether blue may rightly have seen or felt the difference.

    Only red's doings and what touches the difference count as an excuse. Blue's own choices and
    the dice never do, so a leak into either is caught.
    """
    if any(id in state.tracks for state, _ in (played, also) for id in ghosts):
        return True
    blue = played.state.forces["blue"].units
    for event in (*played.events[REFEREE], *also.events[REFEREE]):
        if event.kind == "attack" and ghosts.intersection(event.attackers + event.targets):
            return True
        if event.kind == "attack" and event.mode == "mine" and event.hex in mines:
            return True
        if event.kind == "move" and event.to in mines and event.unit not in ghosts:
            return True
        if event.kind == "note" and event.hex in mines and event.unit in blue:
            return True
    if _stands_in(played.state, mines):
        return True
    return _deeds(played, ghosts) != _deeds(also, ghosts) or _ground(played) != _ground(also)


def _stands_in(state, mines):
    return any(unit.on_map and unit.hex in mines for unit in state.units().values())


def _deeds(played, ghosts):
    """What red's other units chose to do, without how the dice fell."""
    red = played.state.forces["red"].units.keys() - ghosts
    deeds = []
    for event in played.events[REFEREE]:
        if event.kind == "attack" and event.side == "red":
            moment = event.hex if event.mode == "opportunity" else event.increment
            deeds.append((moment, event.mode, event.attackers, event.targets))
        elif event.kind in ("move", "note") and event.unit in red:
            deeds.append(event)
    return deeds


def _ground(played):
    """Red's wrecks are left out: the dice make them."""
    return [e for e in played.events[REFEREE] if e.kind == "feature" and e.gone]

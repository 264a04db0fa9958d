"""Seeded maps and battles to draw."""

from dataclasses import replace
from random import Random

from pbem.board.hexes import STEPS, column_row, distance, hex_at, neighbours, parse_hex, within
from pbem.board.terrain import Colour, Edge, Hexside, Map, Place, Terrain
from pbem.files.scenario import read_scenario
from pbem.model.counters import UnitClass
from pbem.model.knowledge import Contact, Feature, FeatureKind
from pbem.model.orders import Fire, OnContact, Orders, Postures, Step, UnitOrder, Verb
from pbem.model.scenario import REFEREE, Exit, Objective, Side, Victory
from pbem.model.state import Force, Position, Scenario
from pbem.model.units import Status, Unit
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start
from pbem.view import view_from, view_of

_BARE = """
name: The road to Bednost
rules: panzerblitz
turns: 8
map: {terrain: "...."}
sides:
  german: {units: {a: {type: panther, at: A1}}}
  russian: {units: {b: {type: t-34c, at: D1}}}
"""


def countryside(columns, rows, seed=1):
    chance = Random(seed)
    cells = {hex_at(column, row): "." for column in range(columns) for row in range(rows)}
    hexes = list(cells)

    def clump(size):
        found = [chance.choice(hexes)]
        for _ in range(size * 2):
            found.append(chance.choice(neighbours(chance.choice(found))))
        return [hex for hex in found if hex in cells]

    def wander(start, goal):
        way = [start]
        while way[-1] != goal:
            near = [hex for hex in neighbours(way[-1]) if hex in cells]
            way.append(min(near, key=lambda hex: distance(hex, goal) + chance.random()))
        return tuple(way)

    for _ in range(1 + len(cells) // 250):
        top = clump(7)
        ring = [near for hex in top for near in within(hex, 1) if cells.get(near) == "."]
        cells |= dict.fromkeys(ring, "s") | dict.fromkeys(top, "h")
    places = []
    for letter, share, size in (("w", 70, 9), ("t", 300, 4), ("m", 600, 5), ("p", 900, 2)):
        for n in range(1 + len(cells) // share):
            found = clump(size)
            for hex in found:
                on_top = cells[hex] == "h" and letter in "wt"
                cells[hex] = (
                    letter.upper() if on_top else letter if cells[hex] == "." else cells[hex]
                )
            if letter == "t":
                places.append(Place(("Bednost", "Opustoschenia", "Grabyosh")[n % 3], found[0]))
    river = wander(hex_at(columns // 3, 0), hex_at(columns * 2 // 3, rows - 1))
    cells |= {hex: "f" if n % 7 == 3 else "g" for n, hex in enumerate(river)}
    roads = (
        wander(hex_at(0, rows // 3), places[0].hex),
        wander(places[0].hex, hex_at(columns - 1, rows // 2)),
        wander(hex_at(0, rows - 2), places[-1].hex),
    )
    slopes = [hex for hex in hexes if cells[hex] == cells.get(hex + STEPS[2]) == "s"]
    ridges = tuple(Hexside(hex, hex + STEPS[2], Colour.BROWN) for hex in slopes[:3])
    lines = [""] * rows
    for hex in hexes:
        lines[column_row(hex)[1]] += cells[hex]
    return Map(tuple(lines), roads, ridges, tuple(places))


def _army(side, counters, hexes, count, chance):
    armed = [counter for counter in counters.values() if counter.move > 1 or chance.random() < 0.4]
    units = {}
    for n, hex in enumerate(chance.sample(hexes * 2, count)):
        counter = chance.choice(armed)
        id = f"{side[0]}{counter.kind[:3]}{n + 1}"
        units[id] = Unit(id, side, counter, hex)
    return dict(sorted(units.items()))


def scenario(columns=33, rows=31, units=30, seed=1):
    """Two armies that face each other across the middle of the map."""
    chance, shipped = Random(seed), read_scenario(_BARE, "bare")
    setting = replace(shipped.setting, map=countryside(columns, rows, seed))
    board = setting.board
    goal = Objective("the town", (setting.map.places[0].hex,), 5)
    forces = {}
    for side, (west, east) in {"german": (0.15, 0.33), "russian": (0.62, 0.85)}.items():
        ground = [
            hex
            for hex, terrain in board.terrain.items()
            if terrain in ".h" and west * columns <= column_row(hex)[0] <= east * columns
        ]
        army = _army(side, shipped.counters[side], ground, units, chance)
        mines = (Feature(chance.choice(ground), FeatureKind.MINES),)
        forces[side] = Force(Side(side, side, victory=Victory(hold=(goal,))), army, mines)
    return Scenario(setting, forces, shipped.counters)


def advance(position):
    """Everything that can move makes for the middle of the map, firing as it goes."""
    board = position.setting.board
    chance = Random(position.turn)
    clear = sorted(board.hexes_of([Terrain.CLEAR]))
    orders = {}
    for id, unit in position.force.units.items():
        if unit.on_map and unit.counter.move:
            ahead = hex_at(board.columns // 2, column_row(unit.hex)[1]) + chance.randint(-3, 3)
            goal = min(clear, key=lambda hex: distance(hex, ahead))
            orders[id] = UnitOrder((Step(Verb.MOVE, (goal,)),))
    return Orders(orders, Postures(Fire.FREE, OnContact.CONTINUE))


def battle(scenario, turns=2):
    """Each seat's view of the start, and then of each turn."""
    state = start(scenario)
    seats = [*state.forces, REFEREE]
    views = [{seat: view_of("test", seat, state) for seat in seats}]
    for _ in range(turns):
        orders = {side: advance(state.position(side)) for side in state.forces}
        before, (state, events) = state, resolve(state, orders, Dice("maps"))
        views.append({seat: view_of("test", seat, state, before, events) for seat in seats})
    return views


def parade():
    """The German view of a small map with every kind of counter and marker on it."""
    made = scenario(14, 9, 1, seed=5)
    german, russian = made.counters["german"], made.counters["russian"]
    kinds = {counter.kind: counter for counter in (*russian.values(), *german.values())}
    units = [
        Unit(kind[:5] + str(n), "german", counter, hex_at(n % 7, n // 7 * 2 + 1))
        for n, (kind, counter) in enumerate(kinds.items())
    ]
    at = parse_hex
    units += [
        Unit("pz1", "german", german["panther"], at("B7"), hits=1.5),
        Unit("pz2", "german", german["tiger-1"], at("B7")),
        Unit("truck1", "german", german["truck"], at("B7"), passenger="rifle1"),
        Unit("rifle1", "german", german["rifle"], at("B7"), carrier="truck1"),
        Unit("ht1", "german", german["halftrack"], at("F8"), passenger="gun1"),
        Unit("gun1", "german", german["at-50"], at("F8"), carrier="ht1"),
        Unit("stug1", "german", german["stug-3"], at("D7"), dug_in=True, ambush=at("G6")),
        Unit("heavy-tank-platoon-12", "german", german["tiger-2"], at("D9"), hits=0.5),
        Unit("late1", "german", german["puma"], at("A9"), Status.DUE, due=1),
    ]
    t34 = russian["t-34c"]
    contacts = [
        Contact(1, at("L2"), t34.unit_class, t34, hits=2),
        Contact(2, at("L4"), UnitClass.GUN),
        Contact(3, at("L6")),
        Contact(4, at("N2"), t34.unit_class, t34, in_sight=False),
        Contact(5, at("N4"), UnitClass.INFANTRY, in_sight=False),
        Contact(6, at("L6"), UnitClass.TRANSPORT),
    ]
    features = [Feature(hex_at(8 + n, 7), kind) for n, kind in enumerate(FeatureKind)]
    features += [Feature(at("F8"), FeatureKind.WRECK), Feature(at("L4"), FeatureKind.FORT)]
    side = made.forces["german"].side
    side = replace(side, victory=replace(side.victory, exits=(Exit(Edge.EAST, 1),)))
    force = Force(
        side,
        {unit.id: unit for unit in sorted(units, key=lambda unit: unit.id)},
        tuple(sorted(features)),
        {contact.id: contact for contact in contacts},
    )
    return view_from("test", Position(made.setting, 1, force))

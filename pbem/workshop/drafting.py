"""A whole scenario from a seed: the start of a designer's own, or a benchmark's."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby, pairwise
from random import Random

from jinja2 import Environment, StrictUndefined

from pbem.board.board import board_of
from pbem.board.hexes import Hex, column_row, distance, hex_at, label
from pbem.board.terrain import TOWNS, Map, Terrain
from pbem.files.scenario import read_scenario
from pbem.files.scenario.rule_data import RuleData
from pbem.model.counters import Counter, Counters
from pbem.model.faults import refusal
from pbem.model.state import Scenario
from pbem.rules import rule_set
from pbem.rules.checks import check_scenario
from pbem.workshop.landscape import generate_map, mirrored, reflection
from pbem.workshop.muster import Party, muster


def generate_scenario(
    seed: str,
    units: int = 12,
    columns: int = 33,
    rows: int = 31,
    rules: str = "panzerblitz",
    turns: int = 10,
    mirror: bool = False,
) -> Scenario:
    """A meeting engagement of so many `units` a side, for the village in the middle of the map.

    With `mirror`, the sides `east` and `west` have the same force and the same ground.
    """
    text = draft(seed, units, columns, rows, rules, turns, mirror)
    return read_scenario(text, f"generated scenario {seed}", check_scenario)


def draft(
    seed: str, units: int, columns: int, rows: int, rules: str, turns: int, mirror: bool = False
) -> str:
    """The same as a scenario file, with comments for whoever is to edit it."""
    map = generate_map(seed, columns, rows)
    map = mirrored(map) if mirror else map
    counters = RuleData.of(rules).counters
    nations = _nations(counters, seed, mirror)
    first, second = (list(counters[nation].values()) for nation in nations)
    forces = muster(rule_set(rules), first, second, units, seed)
    west = _assembly(map, 0)
    east = [reflection(hex, columns) for hex in west] if mirror else _assembly(map, columns - 1)
    if max(len(forces[0]), len(forces[1])) > min(len(west), len(east)):
        cause = f"A map of {columns} by {rows} has no room for {units} units a side."
        raise refusal(cause, "Ask for a larger map, or fewer units.")
    names = ["west", "east"] if mirror else nations
    prefixes = [name[0] for name in names] if names[0][0] != names[1][0] else ["w", "e"]
    sides = [
        {"name": name, "nation": nation, "edge": edge, "units": list(_roster(prefix, force, hexes))}
        for name, nation, edge, prefix, force, hexes in zip(
            names, nations, ("west", "east"), prefixes, forces, (west, east), strict=True
        )
    ]
    template = (files("pbem_templates") / "workshop" / "scenario.yaml.j2").read_text("utf-8")
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    return environment.from_string(template).render(
        rules=rules,
        turns=turns,
        terrain=map.rows,
        roads=[_bends(road) for road in map.roads],
        places={label(place.hex): place.name for place in map.places},
        village=map.places[0].name,
        houses=[label(hex) for hex in _houses(map)],
        sides=sides,
    )


def _nations(counters: Counters, seed: str, mirror: bool) -> list[str]:
    """Germany and the first of its enemies, or for a mirror any one nation twice."""
    if mirror:
        return [Random(f"nation/{seed}").choice(sorted(counters))] * 2
    return ["german", next(nation for nation in counters if nation != "german")]


def _assembly(map: Map, column: int) -> list[Hex]:
    """Open ground on that side of the map, beginning where the main road comes in."""
    board = board_of(map)
    ends = [hex for hex in board.roads if column_row(hex)[0] == column]
    gate = min(ends, default=hex_at(column, board.rows // 2))
    ground = [
        hex
        for hex in board.hexes_of({Terrain.CLEAR})
        if abs(column_row(hex)[0] - column) < board.columns // 3
    ]
    return sorted(ground, key=lambda a: (distance(a, gate) + abs(column_row(a)[0] - column), a))


def _roster(prefix: str, force: Sequence[Party], hexes: Sequence[Hex]) -> Iterator[str]:
    tally: Tally[str] = Tally()

    def name(counter: Counter) -> str:
        role = counter.unit_class.replace("transport", "truck").replace("infantry", "inf")
        tally[role] += 1
        return f"{prefix}{role}{tally[role]}"

    for party, hex in zip(force, hexes, strict=False):
        id = name(party.counter)
        yield f"{id}: {party.counter.type} at {label(hex)}"
        if party.passenger:
            yield f"{name(party.passenger)}: {party.passenger.type} aboard {id}"


def _bends(road: Sequence[Hex]) -> list[str]:
    legs = groupby(pairwise(road), key=lambda leg: leg[1] - leg[0])
    return [label(road[0]), *(label(list(steps)[-1][1]) for _, steps in legs)]


def _houses(map: Map) -> list[Hex]:
    """Of the village in the middle."""
    board = board_of(map)
    return [hex for hex in board.within(map.places[0].hex, 2) if board.terrain[hex] in TOWNS]

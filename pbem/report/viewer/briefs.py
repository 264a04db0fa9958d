"""All that the rules say of a side's units, worked out here so that the planner need hold none."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pbem.board.board import Board
from pbem.board.hexes import STEPS, Hex, label
from pbem.board.routes import Network
from pbem.board.sight import in_sight
from pbem.files.orders.writing import write_step
from pbem.model.counters import Counter
from pbem.model.orders import Step, Verb
from pbem.model.state import Position
from pbem.model.units import Status, Unit
from pbem.report.viewer.captions import about_unit, badge, condition
from pbem.report.viewer.choices import postures_in_force
from pbem.report.viewer.pages import Json
from pbem.report.viewer.stage import Sprites, flags
from pbem.rules.ruleset import Ability
from pbem.view import View

_BARRED = ord("#")
"""A step's cost is written as the character so far past this one."""


class Briefs:
    """What several units share, a network or an area, is listed once and goes by its number."""

    def __init__(self, view: View, position: Position, sprites: Sprites) -> None:
        self._view, self._position, self._sprites = view, position, sprites
        self._board, self._rules = view.setting.board, view.rules
        self._abilities = self._rules.abilities(position)
        self._areas: dict[frozenset[Hex], int] = {}
        self._numbers: dict[Counter, int] = {}
        features = position.force.features
        self._by_features = {hex for each in features for hex in self._board.within(each.hex, 1)}
        self.networks: dict[str, int] = {}

    def of(self, unit: Unit) -> Json:
        view, rules, force = self._view, self._rules, self._position.force
        armed = bool(unit.counter.weapon)
        where = f"{label(unit.hex)}, {self._board.terrain[unit.hex].words}"
        others = [other for other in force.units.values() if other.in_play and other is not unit]
        network = rules.network(self._position, unit)
        return {
            "id": unit.id,
            "name": unit.counter.name,
            "state": ", ".join(
                ["to be set up" if unit.zone else where, *condition(view, unit)],
            ),
            "about": about_unit(view, unit),
            "sprite": self._sprites.of(view, unit),
            "hits": badge(view, unit),
            "hex": label(unit.hex),
            "start": label(unit.starts_from),
            "absent": unit.status is Status.DUE and unit.due > view.turn,
            "armed": armed,
            "carrier": unit.carrier,
            "passenger": unit.passenger,
            "carries": [o.id for o in others if rules.can_carry(unit.counter, o.counter)],
            "network": self._network_number(unit, network),
            "beats": rules.movement_increments(self._position, unit),
            "abilities": {verb: self._ability(each) for verb, each in self._able(unit).items()},
            "steps": list(_unfinished(unit, network, force.minefields)),
            "postures": postures_in_force(rules, unit.postures, armed),
        }

    def areas(self) -> list[str]:
        return [flags(self._board, area) for area in self._areas]

    def blind_spots(self) -> dict[str, tuple[int, str]]:
        """For the hexes from which a step may need sight: a range, and what is hidden in it."""
        sites: dict[frozenset[Hex], int] = {}
        for unit in self._position.force.units.values():
            for each in self._able(unit).values() if unit.in_play else ():
                if each.sight:
                    where = frozenset({unit.hex}) if each.sites is None else each.sites
                    sites[where] = max(each.sight, sites.get(where, 0))
        ranges: dict[Hex, int] = {}
        for where, range in sorted(sites.items(), key=lambda item: item[1]):
            ranges |= dict.fromkeys(where, range)
        return {
            label(hex): (ranges[hex], _hidden(self._board, hex, ranges[hex]))
            for hex in sorted(ranges)
        }

    def _able(self, unit: Unit) -> dict[Verb, Ability]:
        """Turn 0 is for setting up alone, and no other is."""
        if self._view.turn:
            return {v: each for v, each in self._abilities[unit.id].items() if v is not Verb.DEPLOY}
        if unit.status is not Status.UNDEPLOYED or unit.carrier:
            return {}
        setting, can_stand = self._view.setting, self._rules.can_stand
        zone = frozenset(hex for hex in unit.zone if can_stand(setting, unit.counter, hex))
        return {Verb.DEPLOY: Ability(targets=zone)}

    def _ability(self, ability: Ability) -> Json:
        values = {name: value for name, value in ability._asdict().items() if value}
        for name in ("sites", "targets"):
            if (area := getattr(ability, name)) is not None:
                values[name] = self._areas.setdefault(area, len(self._areas))
        if not ability.range:
            values.pop("nearest", None)
        return values

    def _network_number(self, unit: Unit, network: Network) -> int:
        """Bare ground is the same for many units, so only the hexes by a feature are done anew."""
        if unit.counter not in self._numbers:
            position = self._position
            swept = replace(position, force=replace(position.force, features=()))
            bare = self._rules.network(swept, unit)
            steps = _bare_costs(_Ground(id(bare), bare)) | _costs(network, self._by_features)
            costs = "".join(steps.values())
            self._numbers[unit.counter] = self.networks.setdefault(costs, len(self.networks))
        return self._numbers[unit.counter]


@dataclass(frozen=True)
class _Ground:
    """A network as a cache key."""

    identity: int
    network: Network = field(compare=False)


@lru_cache(maxsize=12)
def _bare_costs(ground: _Ground) -> dict[Hex, str]:
    return _costs(ground.network, ground.network.board.terrain)


def _costs(network: Network, hexes: Iterable[Hex]) -> dict[Hex, str]:
    """Six characters for each hex: the steps to its neighbours, clockwise from north."""
    exits = ((hex, network[hex]) for hex in hexes)
    return {hex: "".join([chr(_BARRED + to.get(hex + s, 0)) for s in STEPS]) for hex, to in exits}


@lru_cache(maxsize=2048)
def _hidden(board: Board, eye: Hex, range: int) -> str:
    return " ".join(label(hex) for hex in board.within(eye, range) if not in_sight(board, eye, hex))


def _unfinished(unit: Unit, network: Network, mines: Collection[Hex]) -> Iterator[Json]:
    """The steps that it carries over: a move for each waypoint, with the way that it will take."""
    here, begun = unit.starts_from, list(unit.route)
    for step in unit.steps:
        if step.verb is not Verb.MOVE:
            yield _plain_step(step)
            begun = []
            continue
        for goal in step.hexes:
            way = begun or ([goal] if goal in network[here] else network.route(here, goal, mines))
            move = {"verb": step.verb, "hex": label(goal)}
            yield move | ({"from": label(here), "path": list(map(label, way))} if way else {})
            here, begun = goal, []


def _plain_step(step: Step) -> Json:
    parts = {
        "verb": step.verb,
        "hex": step.hexes and label(step.hexes[0]),
        "unit": step.unit,
        "contact": step.contact,
        "count": step.count,
        "words": step.postures and write_step(step),
    }
    return {name: value for name, value in parts.items() if value}

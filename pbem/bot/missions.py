"""Where each unit is wanted, by the side's victory conditions."""

from dataclasses import dataclass, field

from pbem.board.hexes import LENGTH, Hex
from pbem.bot.intelligence import Evidence, Intelligence
from pbem.bot.situation import Situation, is_slow, middle
from pbem.bot.ways import Ways
from pbem.model.counters import Mobility, UnitClass
from pbem.model.orders import Verb
from pbem.model.units import Unit

_SCATTER = 4
"""Objective hexes that lie farther apart than this are separate missions."""


@dataclass(eq=False)
class Mission:
    hexes: tuple[Hex, ...]
    points: float = 0
    """For each hex held, or for each unit that leaves. 0 for a hunt."""
    exit: bool = False
    stake: float = 0
    """The points that ride on each unit's getting there in time."""
    ways: dict[Mobility, Ways] = field(default_factory=dict)
    ranges: dict[Hex, int] = field(default_factory=dict)

    def range_from(self, hex: Hex) -> int:
        if hex not in self.ranges:
            self.ranges[hex] = min([LENGTH[hex - goal] for goal in self.hexes])
        return self.ranges[hex]


class Missions:
    def __init__(self, situation: Situation, intelligence: Intelligence) -> None:
        self._situation = situation
        self.unclaimed: dict[Hex, float] = {}
        """The points for each objective hex that no unit has yet been sent to."""
        for goal in situation.victory.hold:
            for hex in goal.hexes if goal.points > 0 else ():
                self.unclaimed[hex] = self.unclaimed.get(hex, 0) + goal.points
        board = situation.board
        self._exits = [
            (way, Mission(hexes, way.points, True, way.points))
            for way in situation.victory.exits
            if way.points > 0
            and (hexes := tuple(hex for hex in board.terrain if way.edge in board.edges(hex)))
        ]
        self._escort = [u for u in situation.units if u.counter.unit_class is UnitClass.TANK]
        self._convoy = [u for u in situation.units if u.counter.unit_class is UnitClass.TRANSPORT]
        self._of: dict[str, Mission] = {}
        holds = [self._hold(hexes) for hexes in _clusters(list(self.unclaimed))]
        self._share_out(holds or [Mission(_quarry(situation, intelligence))])

    def of(self, unit: Unit) -> Mission:
        return self._of[unit.carrier or unit.id]

    def cost(self, mission: Mission, unit: Unit, hex: Hex) -> int:
        """In halves of an MF."""
        situation, mobility = self._situation, unit.counter.mobility
        if mobility not in mission.ways:
            network = situation.rules.network(situation.position, unit)
            goals = [
                goal
                for goal in mission.hexes
                if situation.rules.can_stand(situation.setting, unit.counter, goal)
            ]
            mission.ways[mobility] = Ways(network, goals or mission.hexes, situation.mines)
        cost = mission.ways[mobility].cost(hex)
        return 4 * mission.range_from(hex) if cost is None else cost  # cut off, it can but get near

    def front(self, mission: Mission) -> int:
        """How near to its goal the escort has got, and so how far the way has been tried."""
        ranges = (mission.range_from(tank.hex) for tank in self._escort)
        return min(ranges, default=0)

    def may_leave(self, unit: Unit, hex: Hex) -> bool:
        """The escort stays while there is time, and something to escort."""
        mission = self.of(unit)
        if not mission.exit or hex not in mission.hexes:
            return False
        return unit not in self._escort or not self._convoy or self._situation.turns_left <= 2

    def mines_ahead(self, unit: Unit, hex: Hex) -> list[Hex]:
        """That it could clear from there. Those that guard its own ground are never ahead."""
        situation = self._situation
        if not situation.mines or not situation.can(unit, Verb.CLEAR_MINES):
            return []
        range_from = self.of(unit).range_from
        mined = (near for near in situation.board.neighbours(hex) if near in situation.mines)
        return [near for near in mined if range_from(near) < range_from(hex)]

    def exit_points(self, unit: Unit, mission: Mission) -> float:
        kind = unit.counter.unit_class
        return sum(
            way.points
            for way, by in self._exits
            if by is mission and kind in (way.classes or [kind])
        )

    def _hold(self, hexes: list[Hex]) -> Mission:
        return Mission(tuple(hexes), sum(self.unclaimed[hex] for hex in hexes) / len(hexes))

    def _share_out(self, missions: list[Mission]) -> None:
        """Each objective gets its share of the force, from the units that are nearest to it."""
        units = self._situation.units
        total = sum(mission.points * len(mission.hexes) for mission in missions)
        free = []
        for unit in units:
            if exit := self._best_exit(unit, total / len(units)):
                self._of[unit.id] = exit
            else:
                free.append(unit)
        wanted = {m: len(free) * m.points * len(m.hexes) / total if total else 0 for m in missions}
        pairs = [(mission, unit) for unit in free for mission in missions]
        for mission, unit in sorted(pairs, key=lambda pair: pair[0].range_from(pair[1].hex)):
            slow = is_slow(unit.counter)
            if unit.id not in self._of and (wanted[mission] > 0 or slow or not total):
                self._of[unit.id] = mission
                wanted[mission] -= 1
        for unit in free:
            self._of.setdefault(unit.id, missions[0])
        for mission in missions:
            sent = sum(self._of[unit.id] is mission for unit in free)
            mission.stake = mission.points * len(mission.hexes) / max(sent, 1)

    def _best_exit(self, unit: Unit, rival: float) -> Mission | None:
        """If it pays better than the unit's share of the objectives."""
        if not self._situation.can(unit, Verb.EXIT):
            return None
        party = [unit, *filter(None, [self._situation.passenger(unit)])]
        pays = {by: sum(self.exit_points(each, by) for each in party) for _, by in self._exits}
        best = max(pays, key=pays.__getitem__, default=None)
        return best if best and pays[best] > rival else None


def _clusters(hexes: list[Hex]) -> list[list[Hex]]:
    clusters: list[list[Hex]] = []
    for hex in hexes:
        near = (c for c in clusters if any(LENGTH[hex - other] <= _SCATTER for other in c[::-1]))
        if cluster := next(near, None):
            cluster.append(hex)
        else:
            clusters.append([hex])
    return clusters


def _quarry(situation: Situation, intelligence: Intelligence) -> tuple[Hex, ...]:
    """With no ground to hold: the enemy as last seen, or else somewhere new to look for him."""
    known = [t for t in intelligence.threats if t.contact]
    seen = [t for t in known if t.evidence is Evidence.SEEN]
    if known:
        return tuple(dict.fromkeys(threat.hex for threat in seen or known))
    board = situation.board
    if situation.position.turn <= 2:
        return (middle(board.roads or board.terrain),)
    return (situation.chance.choice(intelligence.gates()),)

"""Choosing the hex in which a unit is to end the turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest
from math import ceil

from pbem.board.hexes import LENGTH, Hex
from pbem.board.routes import Reached
from pbem.board.terrain import Level
from pbem.bot.intelligence import Evidence, Intelligence
from pbem.bot.missions import Mission, Missions
from pbem.bot.prospects import Prospects
from pbem.bot.situation import Situation, is_artillery, is_scout, is_slow
from pbem.bot.tuning import T
from pbem.model.counters import UnitClass
from pbem.model.knowledge import FeatureKind
from pbem.model.orders import Verb
from pbem.model.units import HITS_TO_DESTROY, Unit

_SHORTLIST = 16
_FINALISTS = 4


@dataclass(slots=True)
class Post:
    hex: Hex
    value: float
    unload: bool = False
    exit: bool = False
    route: tuple[Hex, ...] = ()
    """The hexes to enter."""


@dataclass(frozen=True, slots=True)
class Trip:
    """Where a unit can get to, with what is left of its turn."""

    unit: Unit
    passenger: Unit | None
    reach: dict[Hex, Reached]
    clock: tuple[int, ...]
    """For each MF, the increment on which it is spent."""

    def mf_to(self, hex: Hex) -> int:
        return ceil(self.reach[hex].cost / 2)

    def route_to(self, hex: Hex) -> tuple[Hex, ...]:
        route = []
        while (previous := self.reach[hex].previous) != hex:
            route.append(hex)
            hex = previous
        return tuple(route[::-1])


class Posts:
    def __init__(
        self,
        situation: Situation,
        intelligence: Intelligence,
        missions: Missions,
        prospects: Prospects,
    ) -> None:
        self._situation, self._missions, self._prospects = situation, missions, prospects
        self._board, self._barred = situation.board, situation.mines | intelligence.occupied
        self._later = T["later"] * max(len(situation.volleys), 3) * (situation.turns_left > 1)
        """The rounds of fire in turns to come, discounted."""
        self._suspect = {
            t.hex: t.chance for t in intelligence.threats[::-1] if t.evidence is Evidence.HIDDEN
        }
        self._forts = {f.hex for f in situation.force.features if f.kind is FeatureKind.FORT}

    def trip(self, unit: Unit, passenger: Unit | None, start: Hex, spent: int = 0) -> Trip:
        situation = self._situation
        clock = situation.rules.movement_increments(situation.position, unit)[spent:]
        network = situation.rules.network(situation.position, unit)
        reach, barred = {}, self.obstacles()
        for found in network.spread(start, barred):
            if found.cost > 2 * len(clock):
                break
            reach[found.hex] = found
        for hex, cost in network[start].items() if clock else ():
            if hex not in reach and hex not in barred:  # it arrives next turn
                reach[hex] = Reached(hex, cost, start)
        return Trip(unit, passenger, reach, clock)

    def obstacles(self) -> set[Hex]:
        stacks, room = self._situation.stacks, self._situation.stacking
        return self._barred.union(hex for hex, count in stacks.items() if count >= room)

    def set_up(self, unit: Unit) -> Trip:
        rules, setting = self._situation.rules, self._situation.setting
        zone = [hex for hex in unit.zone if rules.can_stand(setting, unit.counter, hex)]
        reach = {hex: Reached(hex, 0, hex) for hex in zone if hex not in self._barred}
        return Trip(unit, self._situation.passenger(unit), reach, ())

    def choose(self, trip: Trip) -> Post | None:
        """None if there is no room anywhere."""
        situation = self._situation
        posts = [post for hex in self._shortlist(trip) for post in self._options(trip, hex)]
        for post in posts:
            post.value += T["whim"] * situation.par * situation.chance.random()
        finalists = nlargest(_FINALISTS, posts, key=lambda post: post.value)
        for post in finalists:
            post.route = trip.route_to(post.hex)
            post.value -= self._gauntlet(trip, post) + T["inertia"] * situation.par * bool(
                post.route
            )
        staying = [p for p in posts if not trip.reach[p.hex].cost and trip.clock]
        return max(finalists + staying, key=lambda post: post.value, default=None)

    def _shortlist(self, trip: Trip) -> list[Hex]:
        """By what is cheap to tell, since lines of sight are not."""
        situation, board, unit = self._situation, self._board, trip.unit
        mission, par = self._missions.of(unit), situation.par
        luck, stacks, room = situation.chance.random, situation.stacks, situation.stacking
        prizes = self._missions.unclaimed
        scores = {
            hex: par * (T["s_cover"] * (hex in board.cover) + T["s_luck"] * luck())
            + par * T["s_hill"] * (board.level[hex] is Level.HILLTOP)
            + prizes.get(hex, 0)
            - self._delay(unit, unit, mission, hex)
            for hex in trip.reach
            if stacks.get(hex, 0) < room
        }
        start = [
            hex for hex in list(trip.reach)[:1] if hex in scores or hex == unit.hex and unit.on_map
        ]
        return list(dict.fromkeys(start + nlargest(_SHORTLIST, scores, key=scores.__getitem__)))

    def _options(self, trip: Trip, hex: Hex) -> Iterable[Post]:
        situation, missions = self._situation, self._missions
        unit, passenger = trip.unit, trip.passenger
        mission, mf = missions.of(unit), trip.mf_to(hex)
        spare = len(trip.clock) - mf
        party = [unit, passenger] if passenger else [unit]
        if mission.exit and hex in mission.hexes and spare >= situation.mf_for(unit, Verb.EXIT):
            points = sum(missions.exit_points(each, mission) for each in party)
            yield Post(hex, points * (2 if situation.turns_left == 1 else 0.5), exit=True)
        shots = self._shots_after(trip, mf)
        value = self._prize(unit, hex) + self._fight(unit, hex, shots, party)
        lead = passenger if passenger and not mission.exit else unit
        delay = self._delay(lead, unit, mission, hex)
        yield Post(hex, value - delay - (passenger is not None) * T["aboard"] * situation.par)
        if passenger and self._can_unload(trip, hex, spare) and not mission.exit:
            shots = self._shots_after(trip, mf + 1)
            value = max(self._prize(unit, hex), self._prize(passenger, hex))
            value += self._fight(unit, hex, shots, [unit])
            value += self._fight(passenger, hex, shots, [passenger])
            yield Post(hex, value - self._delay(passenger, passenger, mission, hex), unload=True)

    def _can_unload(self, trip: Trip, hex: Hex, spare: int) -> bool:
        situation = self._situation
        room = situation.stacks.get(hex, 0) + 2 <= situation.stacking
        able = situation.can(trip.unit, Verb.UNLOAD) and bool(trip.clock)
        return able and room and spare >= situation.mf_for(trip.unit, Verb.UNLOAD)

    def _shots_after(self, trip: Trip, mf: int) -> int:
        volleys = self._situation.volleys
        if mf > len(trip.clock):
            return 0
        return sum(volley >= trip.clock[mf - 1] for volley in volleys) if mf else len(volleys)

    def _fight(self, unit: Unit, hex: Hex, shots: int, party: list[Unit]) -> float:
        gain, danger = self._prospects.at(unit.counter, hex)
        rounds = shots + self._later
        if hex in self._forts:
            danger /= 3
        ground = T["cover"] * (hex in self._board.cover or hex in self._forts)
        ground -= T["crowd"] * self._situation.stacks.get(hex, 0)
        gain = min(gain * (shots + self._later * T["glater"]), T["cap"] * self._situation.par)
        return gain + ground * self._situation.par - self._loss(party, danger * rounds)

    def _loss(self, party: list[Unit], hits: float) -> float:
        worth = self._situation.worth
        return T["caution"] * sum(
            worth(unit.counter) * min(hits / (HITS_TO_DESTROY - unit.hits), 1.5) for unit in party
        )

    def _gauntlet(self, trip: Trip, post: Post) -> float:
        """What it stands to lose on the way."""
        if not post.route:
            return 0
        way = (trip.reach[post.route[0]].previous, *post.route)
        hits = 0.0
        for volley in self._situation.volleys:
            spent = 2 * sum(increment <= volley for increment in trip.clock)
            if spent < trip.reach[post.hex].cost:
                hex = next(hex for hex in way if trip.reach[hex].cost >= spent)
                hits += self._prospects.at(trip.unit.counter, hex).danger
        return self._loss([trip.unit, *filter(None, [trip.passenger])], hits)

    def _prize(self, unit: Unit, hex: Hex) -> float:
        """An objective matters more as the game runs out, and infantry holds it best."""
        points = self._missions.unclaimed.get(hex, 0) * (1 - self._suspect.get(hex, 0))
        if self._situation.turns_left == 1:
            return T["final"] * points
        keen = T["keen_inf"] if unit.counter.unit_class is UnitClass.INFANTRY else T["keen"]
        return points * (keen + T["ramp"] / self._situation.turns_left)

    def _delay(self, unit: Unit, mover: Unit, mission: Mission, hex: Hex) -> float:
        """The price of being so far from its work. `mover` is the unit itself or its carrier."""
        situation, counter = self._situation, unit.counter
        beyond = max(mission.range_from(hex) - _standoff(unit, mission), 0)
        if not mover.counter.move:
            return T["stranded"] * situation.par * min(beyond / 2, 1)
        turns = self._missions.cost(mission, mover, hex) / 2 / mover.counter.move
        share = beyond / max(mission.range_from(hex), 1)
        pull = T["pull"] * situation.par * min(turns * share, situation.turns_left)
        if mission.exit or not (is_artillery(counter) or counter.unit_class is UnitClass.GUN):
            late = turns - T["slack"] * (situation.turns_left - 1)
            pull += T["late"] * mission.stake * min(max(late, 0), 4)
        if not mission.exit and mission.points and is_slow(counter) and not beyond:
            pull += self._to_unclaimed(mission, hex)
        return pull

    def _to_unclaimed(self, mission: Mission, hex: Hex) -> float:
        """Spreads infantry over an objective that it would take several turns to cross."""
        free = [LENGTH[hex - goal] for goal in mission.hexes if goal in self._missions.unclaimed]
        return 0.1 * mission.points * min(free, default=0)


def _standoff(unit: Unit, mission: Mission) -> int:
    """The range from its objective at which a unit is doing its job."""
    counter = unit.counter
    if mission.exit:
        return 0
    if is_artillery(counter):
        return counter.range * 3 // 4
    if counter.kind == "command-post":
        return 6
    if counter.unit_class is UnitClass.INFANTRY:
        return 1
    if counter.unit_class is UnitClass.TRANSPORT:
        return 5
    return 2 if is_scout(counter) else max(int(counter.range * T["standoff"]), 2)

"""Choosing the hex in which a unit is to end the turn."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

from pbem.board.hexes import Hex
from pbem.board.terrain import Level
from pbem.bot.appraisal import Appraisal
from pbem.bot.intelligence import Evidence, Intelligence
from pbem.bot.missions import Mission, Missions
from pbem.bot.situation import Situation, is_slow
from pbem.bot.trips import Trip
from pbem.model.orders import Verb

_FORWARD, _NEARBY = 12, 5
"""How many hexes of each kind are weighed in full."""

# In pars.
_WHIM = 0.05
_INERTIA, _INERTIA_DUG_IN = 0.15, 0.45
_STILL_ABOARD = 0.2


@dataclass(slots=True)
class Post:
    hex: Hex
    value: float = 0
    then: Verb | None = None
    """To unload or exit there."""
    route: tuple[Hex, ...] = ()


class Posts:
    def __init__(
        self,
        situation: Situation,
        intelligence: Intelligence,
        missions: Missions,
        appraisal: Appraisal,
    ) -> None:
        self._situation, self._missions, self._appraisal = situation, missions, appraisal
        self._delays = defaultdict[tuple[Mission, str], dict[Hex, float]](dict)
        hidden = [t for t in intelligence.threats if t.evidence is Evidence.HIDDEN]
        self._suspect = {t.hex: t.chance for t in sorted(hidden, key=lambda t: t.chance)}

    def choose(self, trip: Trip) -> Post:
        situation = self._situation
        posts = [post for hex in self._shortlist(trip) for post in self._options(trip, hex)]
        for post in posts:
            post.value += _WHIM * situation.par * situation.chance.random()
        best, *others = sorted(posts, key=lambda post: -post.value)
        self._allow_for_the_way(trip, best)
        for post in others:
            if post.value <= best.value:  # the way can only take from its value
                break
            self._allow_for_the_way(trip, post)
            best = max(best, post, key=lambda post: post.value)
        return best

    def _shortlist(self, trip: Trip) -> list[Hex]:
        """By what is cheap to tell, since lines of sight are not."""
        situation, unit = self._situation, trip.unit
        board, luck, par = situation.board, situation.chance.random, situation.par
        mission, prizes = self._missions.of(unit), self._missions.unclaimed
        ground = {
            hex: 0.5 * (hex in board.cover)
            + 0.25 * (board.level[hex] is Level.HILLTOP)
            + 0.4 * luck()
            for hex in trip.reach
        }

        # A slow unit's delay turns on which hexes are claimed, so it cannot be kept for the next.
        delays = {} if is_slow(unit.counter) else self._delays[mission, unit.counter.type]

        def forward(hex: Hex) -> float:
            if hex not in delays:
                delays[hex] = self._appraisal.delay(unit, unit, mission, hex)
            return par * ground[hex] + prizes.get(hex, 0) - delays[hex]

        def nearby(hex: Hex) -> float:
            return ground[hex] - trip.reach[hex].cost / (4 * len(trip.clock) + 1)

        best = nlargest(_FORWARD, ground, key=forward) + nlargest(_NEARBY, ground, key=nearby)
        return list(dict.fromkeys([trip.start, *best]))

    def _options(self, trip: Trip, hex: Hex) -> Iterator[Post]:
        unit, passenger = trip.unit, trip.passenger
        mission, appraisal = self._missions.of(unit), self._appraisal
        yield Post(hex, self._holding(trip, hex))
        if self._missions.may_leave(unit, hex) and self._has_time(trip, hex, Verb.EXIT):
            points = sum(self._missions.exit_points(each, mission) for each in trip.party)
            yield Post(hex, points * (2 if self._situation.turns_left == 1 else 0.5), Verb.EXIT)
        room = self._situation.stacks.get(hex, 0) + 2 <= self._situation.stacking
        if passenger and room and not mission.exit and self._has_time(trip, hex, Verb.UNLOAD):
            volleys = self._volleys_after(trip, trip.mf_to(hex) + 1)
            value = max(appraisal.prize(each, hex) for each in trip.party)
            value += sum(appraisal.fight([each], hex, volleys) for each in trip.party)
            value -= appraisal.delay(passenger, passenger, mission, hex)
            yield Post(hex, value, Verb.UNLOAD)

    def _holding(self, trip: Trip, hex: Hex) -> float:
        """The value of stopping there, with any passenger still aboard."""
        unit, appraisal = trip.unit, self._appraisal
        value = appraisal.prize(unit, hex)
        value += appraisal.fight(trip.party, hex, self._volleys_after(trip, trip.mf_to(hex)))
        value -= appraisal.delay(trip.party[-1], unit, self._missions.of(unit), hex)
        return value - _STILL_ABOARD * self._situation.par * bool(trip.passenger)

    def _has_time(self, trip: Trip, hex: Hex, verb: Verb) -> bool:
        if not trip.clock or not self._situation.can(trip.unit, verb):
            return False
        return trip.mf_to(hex) + self._situation.mf_for(trip.unit, verb) <= len(trip.clock)

    def _volleys_after(self, trip: Trip, mf: int) -> int:
        if mf > len(trip.clock):
            return 0
        return sum(not mf or volley >= trip.clock[mf - 1] for volley in self._situation.volleys)

    def _allow_for_the_way(self, trip: Trip, post: Post) -> None:
        post.route = trip.route_to(post.hex)
        if not post.route:
            return
        for hex in post.route[::-1]:
            if chance := self._suspect.get(hex):  # a hidden enemy would stop it one hex short
                short = self._holding(trip, trip.reach[hex].previous)
                post.value -= chance * max(post.value - short, 0)
        inertia = _INERTIA_DUG_IN if trip.unit.dug_in else _INERTIA
        post.value -= self._appraisal.gauntlet(trip, post.route) + inertia * self._situation.par

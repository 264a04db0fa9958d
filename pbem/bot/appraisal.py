"""What a hex is worth to a unit, in victory points.

A weight that is "in pars" is multiplied by `Situation.par`. The weights were found by playing
generated scenarios against the sparring players, so measure again after changing one.
"""

from collections.abc import Sequence

from pbem.board.hexes import LENGTH, Hex
from pbem.bot.missions import Mission, Missions
from pbem.bot.prospects import Prospects
from pbem.bot.situation import Situation, is_artillery, is_scout, is_slow
from pbem.bot.trips import Trip
from pbem.model.counters import Counter, UnitClass
from pbem.model.knowledge import FeatureKind
from pbem.model.units import HITS_TO_DESTROY, Unit

# In pars.
_COVER, _CROWDING, _IN_THE_WAY = 0.2, 0.1, 0.15
_BEST_SHOOTING = 3.6
_TURN_OF_DELAY = 1.8
_STRANDED = 1.5
_AHEAD_OF_ESCORT = 0.1

_CAUTION, _CAUTION_ON_THE_MOVE = 0.45, 1.0
"""The share of an expected loss that it heeds."""
_FORT = 3
"""How many times safer a fort is."""
_PACE = 0.7
"""The share of the turns left that it counts on having for travel."""


class Appraisal:
    def __init__(self, situation: Situation, missions: Missions, prospects: Prospects) -> None:
        self._situation, self._missions, self._prospects = situation, missions, prospects
        self._next_turn = len(situation.volleys) * (situation.turns_left > 1)
        self._volley: float = (5 / len(situation.volleys)) ** 0.4
        """A round of fire counts for more where a turn has few."""
        self._forts = {f.hex for f in situation.force.features if f.kind is FeatureKind.FORT}

    def fight(self, party: Sequence[Unit], hex: Hex, volleys: int) -> float:
        """What the first of the party will inflict there, less what all of it will suffer."""
        situation = self._situation
        gain, danger = self._prospects.at(party[0].counter, hex)
        rounds = (volleys + self._next_turn) * self._volley
        fort = hex in self._forts
        ground = _COVER * (fort or hex in situation.board.cover)
        ground -= _CROWDING * situation.stacks.get(hex, 0)
        ground -= _IN_THE_WAY * (hex in situation.traffic)
        gain = min(gain * rounds, _BEST_SHOOTING * situation.par)
        loss = self._loss(party, danger * rounds / (_FORT if fort else 1))
        return gain + ground * situation.par - _CAUTION * loss

    def gauntlet(self, trip: Trip, route: Sequence[Hex]) -> float:
        """What it stands to lose on the way."""
        way, counter = (trip.start, *route), trip.unit.counter
        hits = 0.0
        for volley in self._situation.volleys:
            spent = 2 * sum(increment <= volley for increment in trip.clock)
            if spent < trip.reach[way[-1]].cost:
                hex = next(hex for hex in way if trip.reach[hex].cost >= spent)
                hits += self._prospects.at(counter, hex).danger
        if len(set(trip.clock)) < len(trip.clock):  # a movement phase, with opportunity fire
            hits += max(self._prospects.at(counter, hex).danger for hex in route[::-2])
        return _CAUTION_ON_THE_MOVE * self._loss(trip.party, hits * self._volley)

    def _loss(self, party: Sequence[Unit], hits: float) -> float:
        worth = self._situation.worth
        return sum(worth(u.counter) * min(hits / (HITS_TO_DESTROY - u.hits), 1.5) for u in party)

    def prize(self, unit: Unit, hex: Hex) -> float:
        """An objective matters more as the game runs out, and infantry holds it best."""
        points, turns = self._missions.unclaimed.get(hex, 0), self._situation.turns_left
        if turns == 1:
            return 2 * points  # the enemy is denied them too
        points *= (1 if unit.counter.unit_class is UnitClass.INFANTRY else 0.5) + 1.2 / turns
        breaches = turns > 3 and self._missions.mines_ahead(unit, hex)
        return points + self._situation.par if breaches else points

    def delay(self, unit: Unit, mover: Unit, mission: Mission, hex: Hex) -> float:
        """The price of being so far from its work. `mover` is the unit itself or its carrier."""
        situation, counter, range = self._situation, unit.counter, mission.range_from(hex)
        beyond = max(range - (0 if mission.exit else _standoff(counter)), 0)
        if not mover.counter.move:
            return _STRANDED * situation.par * min(beyond / 2, 1)
        turns = self._missions.cost(mission, mover, hex) / 2 / mover.counter.move
        urge = _TURN_OF_DELAY if mission.points else _TURN_OF_DELAY / 2
        price = urge * situation.par * min(turns * beyond / max(range, 1), situation.turns_left)
        if mission.exit or not (is_artillery(counter) or counter.unit_class is UnitClass.GUN):
            late = turns - _PACE * (situation.turns_left - 1)
            price += 2 * mission.stake * min(max(late, 0), 4)
        if mission.exit and mover.counter.unit_class is UnitClass.TRANSPORT:
            untried = max(self._missions.front(mission) - range, 0)
            price += _AHEAD_OF_ESCORT * situation.par * untried * (situation.turns_left > 2)
        elif is_slow(counter) and not beyond:
            # Spreads infantry over an objective that it would take several turns to cross.
            free = [LENGTH[hex - h] for h in mission.hexes if h in self._missions.unclaimed]
            price += 0.1 * mission.points * min(free, default=0)
        return price


def _standoff(counter: Counter) -> int:
    """The range from its objective at which a unit is doing its job."""
    if is_artillery(counter):
        return counter.range * 3 // 4
    if is_scout(counter):
        return 2 if counter.attack else 6
    if counter.unit_class is UnitClass.INFANTRY:
        return 1
    return 5 if counter.unit_class is UnitClass.TRANSPORT else max(counter.range // 3, 2)

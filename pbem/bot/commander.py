"""One turn's orders: each unit in turn takes the best post that the others have left."""

from pbem.board.hexes import Hex
from pbem.bot.appraisal import Appraisal
from pbem.bot.duties import Duties
from pbem.bot.fire_plan import FirePlan
from pbem.bot.intelligence import Intelligence
from pbem.bot.missions import Missions
from pbem.bot.posts import Posts
from pbem.bot.prospects import Prospects
from pbem.bot.situation import Situation, is_slow, strength
from pbem.bot.trips import Trip, set_up_trip, trip_from
from pbem.model.counters import UnitClass
from pbem.model.orders import Step, UnitOrder, Verb
from pbem.model.units import Status, Unit

_WALK = 3
"""A unit wants a lift if it is more hexes than this from its work."""
_IDLE = 0.03
"""In pars: a unit whose fire promises less is not worth leaving where it is."""


class Commander:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._intelligence = Intelligence(situation)
        self._missions = Missions(situation, self._intelligence)
        self._prospects = Prospects(situation, self._intelligence)
        appraisal = Appraisal(situation, self._missions, self._prospects)
        self._posts = Posts(situation, self._intelligence, self._missions, appraisal)
        self._steps: dict[str, list[Step]] = {}
        self._at: dict[str, Hex] = {}

    def set_up(self) -> dict[str, UnitOrder]:
        orders = {}
        for unit in sorted(self._situation.units, key=_precedence):
            trip = set_up_trip(self._situation, unit)
            if unit.status is Status.UNDEPLOYED and trip.reach:
                hex = self._posts.choose(trip).hex
                self._claim(unit, hex)
                orders[unit.id] = UnitOrder((Step(Verb.DEPLOY, (hex,)),))
        return orders

    def play(self) -> dict[str, UnitOrder]:
        situation, units = self._situation, self._situation.force.units
        carriers = any(situation.can(unit, Verb.LOAD) for unit in situation.units)
        waiting = [unit for unit in situation.units if carriers and self._wants_lift(unit)]
        for unit in sorted(situation.units, key=lambda unit: (unit in waiting, self._rank(unit))):
            if unit.id not in self._steps:
                situation.stacks[unit.hex] -= unit.on_map
                self._steps[unit.id] = []
                self._move(unit, waiting)
        still = [id for id in self._at if not self._steps[id]]
        plan = FirePlan(situation, self._intelligence, self._prospects, self._at, still)
        duties = Duties(situation, self._intelligence, self._missions, plan, self._at)
        # Where units act in the order listed, the best shots go first.
        listed = sorted(self._steps, key=lambda id: -plan.promise(id))
        return {id: duties.order(units[id], self._steps[id]) for id in listed}

    def _rank(self, unit: Unit) -> tuple[bool, bool, int, float]:
        """Carriers choose after tanks, which need the best ground more.

        The head of a column goes first, or those behind would plan a way round where it stands.
        """
        counter, far = unit.counter, self._missions.of(unit).range_from(unit.hex)
        carrier = counter.unit_class is UnitClass.TRANSPORT
        return not is_slow(counter), carrier, far, -strength(counter)

    def _move(self, unit: Unit, waiting: list[Unit]) -> None:
        situation = self._situation
        trip = trip_from(situation, unit, situation.passenger(unit), unit.starts_from)
        spent = 0
        if fare := self._fare(trip, waiting):
            waiting.remove(fare)
            situation.stacks[fare.hex] -= 1
            self._steps[fare.id] = []
            self._go(unit, trip.route_to(fare.hex), Step(Verb.LOAD, unit=fare.id))
            spent = trip.mf_to(fare.hex) + situation.mf_for(unit, Verb.LOAD)
            trip = trip_from(situation, unit, fare, fare.hex, spent)
        post = self._posts.choose(trip)
        if post.then is Verb.UNLOAD and trip.passenger:
            self._go(unit, post.route, Step(Verb.UNLOAD))
            self._steps[trip.passenger.id] = []
            self._claim(trip.passenger, post.hex)
            spent += trip.mf_to(post.hex) + situation.mf_for(unit, Verb.UNLOAD)
            post = self._posts.choose(trip_from(situation, unit, None, post.hex, spent))
        if post.then is Verb.EXIT:
            self._go(unit, post.route, Step(Verb.EXIT))
        else:
            self._go(unit, post.route)
            self._claim(unit, post.hex)

    def _go(self, unit: Unit, route: tuple[Hex, ...], *then: Step) -> None:
        if route:
            self._situation.traffic.update(route[:-1])
            self._steps[unit.id].append(Step(Verb.MOVE, route))
        self._steps[unit.id] += then

    def _claim(self, unit: Unit, hex: Hex) -> None:
        self._situation.stacks[hex] += 1
        self._missions.unclaimed.pop(hex, None)
        self._at[unit.id] = hex

    def _wants_lift(self, unit: Unit) -> bool:
        counter, mission = unit.counter, self._missions.of(unit)
        if not is_slow(counter) or not unit.on_map or self._situation.turns_left == 1:
            return False
        reach = counter.range if counter.unit_class is UnitClass.GUN else 0
        far = mission.range_from(unit.hex) > max(reach, _WALK if counter.move else 2 * _WALK)
        return far and self._prospects.at(counter, unit.hex).gain < _IDLE * self._situation.par

    def _fare(self, trip: Trip, waiting: list[Unit]) -> Unit | None:
        """The nearest unit that this one could pick up. A tank makes no detour for riders."""
        situation, unit = self._situation, trip.unit
        if trip.passenger or not waiting or not situation.can(unit, Verb.LOAD):
            return None
        spare = len(trip.clock) - situation.mf_for(unit, Verb.LOAD)
        detour = spare if unit.counter.unit_class is UnitClass.TRANSPORT else min(spare, 1)
        fares = [
            fare
            for fare in waiting
            if fare.hex in trip.reach
            and trip.mf_to(fare.hex) <= detour
            and situation.rules.can_carry(unit.counter, fare.counter)
        ]
        fares.sort(key=lambda fare: trip.mf_to(fare.hex))
        return fares[0] if fares else None


def _precedence(unit: Unit) -> tuple[bool, bool, float]:
    """In setting up, the slow choose first, since they have least choice, and then carriers."""
    return not is_slow(unit.counter), not unit.passenger, -strength(unit.counter)

"""One turn's orders: each unit in turn takes the best post that the others have left."""

from pbem.board.hexes import Hex
from pbem.bot.duties import Duties
from pbem.bot.intelligence import Intelligence
from pbem.bot.missions import Missions
from pbem.bot.posts import Post, Posts, Trip
from pbem.bot.prospects import Prospects
from pbem.bot.situation import Situation, is_slow, strength
from pbem.model.counters import UnitClass
from pbem.model.orders import Step, UnitOrder, Verb
from pbem.model.units import Status, Unit

_WALK = 3
"""A unit wants a lift if it is more turns' walk than this from its work."""


class Commander:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._intelligence = Intelligence(situation)
        self._missions = Missions(situation, self._intelligence)
        self._prospects = Prospects(situation, self._intelligence)
        self._posts = Posts(situation, self._intelligence, self._missions, self._prospects)
        self._steps: dict[str, list[Step]] = {}
        self._at: dict[str, Hex] = {}

    def set_up(self) -> dict[str, UnitOrder]:
        orders = {}
        for unit in sorted(self._situation.units, key=_precedence):
            if unit.status is Status.UNDEPLOYED and (
                post := self._posts.choose(self._posts.set_up(unit))
            ):
                self._claim(unit, post.hex)
                orders[unit.id] = UnitOrder((Step(Verb.DEPLOY, (post.hex,)),))
        return orders

    def play(self) -> dict[str, UnitOrder]:
        situation = self._situation
        carriers = any(situation.can(unit, Verb.LOAD) for unit in situation.units)
        waiting = [unit for unit in situation.units if carriers and self._wants_lift(unit)]
        for unit in sorted(situation.units, key=lambda unit: (unit in waiting, _precedence(unit))):
            if unit.id not in self._steps:
                situation.stacks[unit.hex] -= unit.on_map
                self._steps[unit.id] = []
                self._move(unit, waiting)
        duties = Duties(situation, self._intelligence, self._missions, self._prospects, self._at)
        units = situation.force.units
        return {id: duties.order(units[id], steps) for id, steps in self._steps.items()}

    def _move(self, unit: Unit, waiting: list[Unit]) -> None:
        situation, posts = self._situation, self._posts
        trip = posts.trip(unit, situation.passenger(unit), situation.start(unit))
        spent = 0
        if fare := self._fare(trip, waiting):
            waiting.remove(fare)
            situation.stacks[fare.hex] -= 1
            self._steps[fare.id] = []
            self._go(unit, trip.route_to(fare.hex), Step(Verb.LOAD, unit=fare.id))
            spent = trip.mf_to(fare.hex) + situation.mf_for(unit, Verb.LOAD)
            trip = posts.trip(unit, fare, fare.hex, spent)
        post = posts.choose(trip) or Post(next(iter(trip.reach)), 0)
        if post.unload and trip.passenger:
            self._go(unit, post.route, Step(Verb.UNLOAD))
            self._steps[trip.passenger.id] = []
            self._claim(trip.passenger, post.hex)
            spent += trip.mf_to(post.hex) + situation.mf_for(unit, Verb.UNLOAD)
            post = posts.choose(posts.trip(unit, None, post.hex, spent)) or Post(post.hex, 0)
        if post.exit:
            self._go(unit, post.route, Step(Verb.EXIT))
        else:
            self._go(unit, post.route)
            self._claim(unit, post.hex)

    def _go(self, unit: Unit, route: tuple[Hex, ...], *then: Step) -> None:
        if route:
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
        armed = counter.range if counter.unit_class is UnitClass.GUN else 0
        far = mission.range_from(unit.hex) > max(armed, _WALK + 3 * (not counter.move))
        return far and self._prospects.at(counter, unit.hex).gain < 0.03 * self._situation.par

    def _fare(self, trip: Trip, waiting: list[Unit]) -> Unit | None:
        """The nearest unit that this one could pick up. A tank takes riders only where it stands."""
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
            and situation.stacks[fare.hex] < situation.stacking
            and situation.rules.can_carry(unit.counter, fare.counter)
        ]
        return min(fares, key=lambda fare: trip.mf_to(fare.hex), default=None)


def _precedence(unit: Unit) -> tuple[bool, bool, float]:
    """The slow choose first, since they have least choice, and then those who carry them."""
    counter = unit.counter
    return not is_slow(counter), not unit.passenger, -strength(counter)

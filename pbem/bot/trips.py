"""Where a unit can get to with what is left of its turn."""

from dataclasses import dataclass
from math import ceil

from pbem.board.hexes import Hex
from pbem.board.routes import Reached
from pbem.bot.situation import Situation
from pbem.model.units import Unit


@dataclass(frozen=True, slots=True)
class Trip:
    unit: Unit
    passenger: Unit | None
    reach: dict[Hex, Reached]
    """Beginning with where it is."""
    clock: tuple[int, ...]
    """For each MF, the increment on which it is spent."""

    @property
    def party(self) -> list[Unit]:
        return [self.unit, self.passenger] if self.passenger else [self.unit]

    @property
    def start(self) -> Hex:
        return next(iter(self.reach))

    def mf_to(self, hex: Hex) -> int:
        return ceil(self.reach[hex].cost / 2)

    def route_to(self, hex: Hex) -> tuple[Hex, ...]:
        """The hexes to enter."""
        route = []
        while (previous := self.reach[hex].previous) != hex:
            route.append(hex)
            hex = previous
        return tuple(route[::-1])


def trip_from(
    situation: Situation, unit: Unit, passenger: Unit | None, start: Hex, spent: int = 0
) -> Trip:
    """Round known mines, enemies in sight, and hexes that friends will fill."""
    clock = situation.rules.movement_increments(situation.position, unit)[spent:]
    network, barred = situation.rules.network(situation.position, unit), situation.obstacles()
    reach = {}
    for found in network.spread(start, barred):
        if found.cost > 2 * len(clock):
            break
        reach[found.hex] = found
    for hex, cost in network[start].items() if clock else ():
        if hex not in reach and hex not in barred:  # too dear for one turn, but it can begin
            reach[hex] = Reached(hex, cost, start)
    return Trip(unit, passenger, reach, clock)


def set_up_trip(situation: Situation, unit: Unit) -> Trip:
    """On turn 0, all of its zone is at no distance."""
    rules, barred = situation.rules, situation.obstacles()
    zone = [hex for hex in unit.zone if rules.can_stand(situation.setting, unit.counter, hex)]
    reach = {hex: Reached(hex, 0, hex) for hex in zone if hex not in barred}
    return Trip(unit, situation.passenger(unit), reach, ())

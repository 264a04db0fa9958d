"""A position, with what every part of the computer player asks of it."""

from collections import Counter as Tally
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from statistics import fmean

from pbem.board.hexes import LENGTH, Hex
from pbem.model.counters import Counter, Mobility, UnitClass
from pbem.model.orders import Verb
from pbem.model.state import Position
from pbem.model.units import Status, Unit
from pbem.rules import rule_set


def strength(counter: Counter) -> float:
    """A rough figure for how much a unit matters in a fight."""
    return 2 + min(counter.attack, 20) + counter.defence / (1 if counter.armoured else 3)


def is_artillery(counter: Counter) -> bool:
    return counter.kind.endswith(("mortar", "howitzer"))


def is_slow(counter: Counter) -> bool:
    return counter.mobility in (Mobility.FOOT, Mobility.TOWED)


def is_scout(counter: Counter) -> bool:
    light = counter.unit_class is UnitClass.TANK and counter.move >= 10 and counter.attack <= 6
    return light or counter.kind in ("command-post", "armoured-car")


def middle(hexes: Iterable[Hex]) -> Hex:
    """The one that is nearest to all the others."""
    hexes = list(hexes)
    sample = hexes[:: len(hexes) // 24 + 1]
    return min(sample, key=lambda a: sum(LENGTH[a - b] for b in sample))


class Situation:
    def __init__(self, position: Position, seed: str) -> None:
        self.position, self.setting, self.force = position, position.setting, position.force
        self.board, self.rules = self.setting.board, rule_set(self.setting.rules)
        self.victory = self.force.side.victory
        self.chance = Random(f"{seed}/{self.force.side.name}/{position.turn}")
        self.turns_left = self.setting.turns - max(position.turn, 1) + 1
        """This one included."""
        self.volleys = self._volleys()
        self.abilities = self.rules.abilities(position)
        self.mines = self.force.minefields
        self._barred = self.mines | {c.hex for c in self.force.contacts.values() if c.in_sight}
        self.units = [unit for unit in self.force.units.values() if self._is_here(unit)]
        """Those that can be given something to do now, passengers apart."""
        self.stacks = Tally(unit.hex for unit in self.units if unit.on_map)
        """How many will be in each hex, if the orders given so far are carried out."""
        self.traffic: set[Hex] = set()
        """The hexes that those orders send units through."""
        self.stacking = self.rules.stacking(self.setting, self.force.side.nation)
        own = [unit.counter for unit in self.force.units.values()]
        self._mean_strength = fmean(map(strength, own)) if own else 1
        stakes = sum(abs(goal.points) * len(goal.hexes) for goal in self.victory.hold)
        stakes += sum(map(self._kill_points, own))
        stakes += max((way.points for way in self.victory.exits), default=0) * len(own) / 2
        self.par = max(stakes / max(len(own), 1), 0.01)
        """The points that an ordinary unit is playing for. All values are reckoned in points."""

    def _volleys(self) -> list[int]:
        """The increments on which a unit that stays put can fire. A movement phase is not one."""
        any_counter = next(iter(self.force.units.values())).counter
        clock = self._clock(replace(any_counter, move=2))
        beats = self.rules.increments
        return [beat.number for beat in beats if beat.fire and clock.count(beat.number) < 2]

    def can_act(self, counter: Counter, hits: float) -> bool:
        """Where damage stops a unit from moving, it stops it from firing too."""
        return not hits or bool(self._clock(replace(counter, move=1), hits))

    def _clock(self, counter: Counter, hits: float = 0) -> tuple[int, ...]:
        """When a rested unit of that type would spend each MF."""
        unit = Unit("", self.force.side.name, counter, 0, hits=hits)
        return self.rules.movement_increments(self.position, unit)

    def _is_here(self, unit: Unit) -> bool:
        entering = unit.status is Status.DUE and unit.due <= self.position.turn
        return (unit.on_map or entering or unit.status is Status.UNDEPLOYED) and not unit.carrier

    def _kill_points(self, counter: Counter) -> float:
        return max(self.victory.points_for_killing(counter), 0)

    def worth(self, counter: Counter) -> float:
        """Of either side's unit. The enemy is taken to score kills as this side does."""
        future = min(self.turns_left / 3, 1)
        return (
            self._kill_points(counter) + future * self.par * strength(counter) / self._mean_strength
        )

    def can(self, unit: Unit, verb: Verb, at: Hex | None = None) -> bool:
        ability = self.abilities[unit.id].get(verb)
        return bool(ability and (not at or ability.sites is None or at in ability.sites))

    def mf_for(self, unit: Unit, verb: Verb) -> int:
        return self.abilities[unit.id][verb].mf

    def obstacles(self) -> set[Hex]:
        return self._barred.union(hex for hex, n in self.stacks.items() if n >= self.stacking)

    def passenger(self, unit: Unit) -> Unit | None:
        return self.force.units.get(unit.passenger)

"""What one counter can do to another, as the rule set reckons it."""

from dataclasses import replace
from functools import lru_cache

from pbem.board.hexes import LENGTH, Hex
from pbem.model.counters import Counter
from pbem.model.knowledge import Contact
from pbem.model.scenario import Setting, Side
from pbem.model.state import Force, Position
from pbem.model.units import Unit
from pbem.rules import rule_set

GROUP = 3
"""A unit that could not score alone still counts for its share of an attack by so many."""


class Odds:
    """Each figure is asked for once: with a clear line, it turns on range and terrain alone."""

    def __init__(self, setting: Setting) -> None:
        self._rules, self._terrain = rule_set(setting.rules), setting.board.terrain
        self._setting = setting
        self._known: dict[tuple[Counter, Counter], Duel] = {}

    def duel(self, firer: Counter, target: Counter) -> "Duel":
        if (firer, target) not in self._known:
            self._known[firer, target] = Duel(self, firer, target)
        return self._known[firer, target]

    def ask(self, firer: Counter, at: Hex, target: Counter, hex: Hex) -> float:
        side = next(iter(self._setting.nations))
        empty = Position(self._setting, 2, Force(Side(side, firer.nation), {}))
        return share(empty, firer, at, Contact(0, hex, target.unit_class, target))


class Duel:
    def __init__(self, odds: Odds, firer: Counter, target: Counter) -> None:
        self._odds, self._firer, self._target = odds, firer, target
        self._terrain = odds._terrain
        self._known: dict[tuple[int, str, str], float] = {}

    def hits(self, at: Hex, hex: Hex) -> float:
        """From one attack. The two hexes must be in sight of each other."""
        key = (LENGTH[at - hex], self._terrain[at], self._terrain[hex])
        if (hits := self._known.get(key)) is None:
            hits = self._known[key] = self._odds.ask(self._firer, at, self._target, hex)
        return hits


def share(position: Position, firer: Counter, at: Hex, contact: Contact) -> float:
    """Midway between the hits that it scores alone, and its part of a group's."""
    rules, side = rule_set(position.setting.rules), position.force.side.name
    alone, together = (
        rules.expected_hits(position, Unit("", side, counter, at), at, contact)
        for counter in (firer, replace(firer, attack=firer.attack * GROUP))
    )
    return (alone + together / GROUP) / 2


@lru_cache(maxsize=16)
def odds_for(setting: Setting) -> Odds:
    return Odds(setting)

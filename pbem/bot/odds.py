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

_GROUP = 3
"""A unit that could not score alone still counts for its share of an attack by so many."""


def share(position: Position, firer: Counter, at: Hex, target: Counter, hex: Hex) -> float:
    """Midway between the hits that it scores alone, and its part of a group's."""
    rules, side = rule_set(position.setting.rules), position.force.side.name
    contact = Contact(0, hex, target.unit_class, target)

    def hits(counter: Counter) -> float:
        return rules.expected_hits(position, Unit("", side, counter, at), at, contact)

    together = hits(_grouped(firer))
    return together and (hits(firer) + together / _GROUP) / 2


@lru_cache(maxsize=256)
def _grouped(counter: Counter) -> Counter:
    return replace(counter, attack=counter.attack * _GROUP)


class Duel:
    """Each figure is asked for once: with a clear line, it turns on range and terrain alone."""

    def __init__(self, setting: Setting, firer: Counter, target: Counter) -> None:
        self._firer, self._target, self._board = firer, target, setting.board
        nobody = Force(Side(next(iter(setting.nations)), firer.nation), {})
        self._bare_ground = Position(setting, setting.turns, nobody)
        self._known: dict[tuple[int, int, str], float] = {}

    def hits(self, at: Hex, hex: Hex) -> float:
        """From one attack. The two hexes must be in sight of each other."""
        key = (LENGTH[at - hex], self._board.level[at], self._board.terrain[hex])
        if key not in self._known:
            self._known[key] = share(self._bare_ground, self._firer, at, self._target, hex)
        return self._known[key]


class Duels(dict[tuple[Counter, Counter], Duel]):
    """By firer and target."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def __missing__(self, pair: tuple[Counter, Counter]) -> Duel:
        self[pair] = Duel(self._setting, *pair)
        return self[pair]


duels_in = lru_cache(maxsize=16)(Duels)

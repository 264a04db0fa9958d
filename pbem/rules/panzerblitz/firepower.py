"""Rules 5.2, 5.7 and 5.10: who can fire on a hex, and with what strength."""

from functools import cached_property

from pbem.board.board import Board
from pbem.board.hexes import LENGTH, Hex
from pbem.board.lines import passed_through
from pbem.board.sight import in_sight
from pbem.board.terrain import Level
from pbem.model.counters import Counter, Mobility
from pbem.model.outcomes import Outcome
from pbem.model.units import Unit
from pbem.rules.panzerblitz.field import Outlook
from pbem.rules.panzerblitz.tables import Tables


def can_assault(counter: Counter) -> bool:
    return counter.kind in ("infantry", "engineer", "cavalry")


def factor(tables: Tables, counter: Counter, range: int, armoured: bool, uphill: bool) -> int:
    """Rule 5.2: rounded down by itself, once."""
    near, far, other = tables.weapons[counter.weapon]
    times, over = (near if range <= counter.range // 2 else far) if armoured else other
    return counter.attack * times // (over * 2 if uphill else over)


def is_uphill(board: Board, origin: Hex, hex: Hex) -> bool:
    level = board.level[hex]
    return level > board.level[origin] and not (level is Level.SLOPE and LENGTH[hex - origin] == 1)


def fires_indirectly(counter: Counter, range: int) -> bool:
    """Whether it may. A mortar has no other way."""
    howitzer = counter.kind in ("howitzer", "sp-howitzer")
    return counter.kind == "mortar" or (howitzer and range > counter.range // 2)


class Gunnery:
    """Lines of fire and observers, for one side at one moment."""

    def __init__(self, outlook: Outlook) -> None:
        self._board, self._spotting = outlook.board, outlook.setting.spotting[0]
        tables, stacks = outlook.tables, outlook.stacks
        enemy = outlook.setting.nations[outlook.setting.enemy_of(outlook.force.side.name)]
        ours, theirs = tables.limit(outlook.force.side.nation), tables.limit(enemy)
        self._full = {hex for hex, units in stacks.items() if len(units) >= ours}
        self._full |= {hex for hex, seen in outlook.spotted.items() if len(seen) >= theirs}
        self._stacks = stacks
        self._observed: dict[Hex, bool] = {}

    def indirectly(self, counter: Counter, origin: Hex, hex: Hex) -> bool | Outcome:
        """Whether its fire would be indirect, or why it cannot fire there at all."""
        range = LENGTH[hex - origin]
        if range > counter.range:
            return Outcome.OUT_OF_RANGE
        if counter.kind == "mortar":
            return self._is_observed(hex) or self._sees(origin, hex) or Outcome.NO_OBSERVER
        obstacle = self.obstacle(origin, hex)
        if fires_indirectly(counter, range) and (obstacle or is_uphill(self._board, origin, hex)):
            return self._is_observed(hex) or (Outcome.NO_OBSERVER if obstacle else False)
        return obstacle or False

    def obstacle(self, origin: Hex, hex: Hex) -> Outcome | None:
        """To direct fire."""
        if not in_sight(self._board, origin, hex):
            return Outcome.NO_SIGHT
        level, full = self._board.level, self._full
        for offset in passed_through(hex - origin) if full else ():
            if origin + offset in full and level[origin + offset] >= level[origin]:
                return Outcome.LINE_BLOCKED  # rule 5.7
        return None

    def _sees(self, eye: Hex, hex: Hex) -> bool:
        return LENGTH[hex - eye] <= self._spotting and in_sight(self._board, eye, hex)

    @cached_property
    def _observers(self) -> list[Hex]:
        return [hex for hex, units in self._stacks.items() if any(map(_observes, units))]

    def _is_observed(self, hex: Hex) -> bool:
        if hex not in self._observed:
            self._observed[hex] = any(self._sees(eye, hex) for eye in self._observers)
        return self._observed[hex]


def _observes(unit: Unit) -> bool:
    counter = unit.counter
    empty_truck = counter.mobility is Mobility.TRUCK and not unit.passenger
    return counter.kind == "command-post" or (counter.nation == "russian" and not empty_truck)

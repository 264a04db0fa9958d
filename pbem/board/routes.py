"""The quickest way across a board under a given cost."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from pbem.board.board import Board
from pbem.board.hexes import LENGTH, Hex, neighbours

type Cost = Callable[[Hex, Hex], int | None]
"""What a step between adjacent hexes costs, or None where it is barred."""


class Reached(NamedTuple):
    hex: Hex
    cost: int
    previous: Hex


class Network(dict[Hex, dict[Hex, int]]):
    """For each hex, the neighbours that can be entered from it and their costs."""

    def __init__(self, board: Board, cost: Cost, least: int, least_by_road: int) -> None:
        """No step may cost under `least`, or under `least_by_road` where a road joins the two."""
        self.board, self._cost = board, cost
        self._least, self._least_by_road = least, min(least, least_by_road)

    def __missing__(self, hex: Hex) -> dict[Hex, int]:
        costs = ((near, self._cost(hex, near)) for near in self.board.neighbours(hex))
        self[hex] = steps = {near: cost for near, cost in costs if cost is not None}
        return steps

    def altered(self, cost: Cost, hexes: Iterable[Hex]) -> "Network":
        """With a new cost, no lower, that differs from this one only for entering `hexes`."""
        return _Altered(self, cost, {near for hex in hexes for near in neighbours(hex)})

    def route(self, start: Hex, goal: Hex, avoid: Collection[Hex] = ()) -> list[Hex] | None:
        """The hexes to enter, ending with `goal`. It may be one of those to avoid on the way."""
        least, by_road = self._least, self._least_by_road
        to_road = self.board.range_to_road
        last_leg = to_road.get(goal)
        spent = {start: 0}
        previous: dict[Hex, Hex] = {}
        frontier = [(0, 0, start)]
        while frontier:
            total, left, here = heappop(frontier)
            if here == goal:
                return _unwind(previous, start, goal)
            so_far = total - left
            if so_far > spent[here]:
                continue
            for near, cost in self[here].items():
                cost += so_far
                if (near in spent and spent[near] <= cost) or (near in avoid and near != goal):
                    continue
                spent[near], previous[near] = cost, here
                # At best the rest is by road, but for the way to a road and from one.
                hexes = LENGTH[near - goal]
                off_road = hexes if last_leg is None else to_road[near] + last_leg
                left = hexes * by_road + (least - by_road) * min(off_road, hexes)
                heappush(frontier, (cost + left, left, near))
        return None

    def spread(self, start: Hex, avoid: Collection[Hex] = ()) -> Iterator[Reached]:
        """Every hex that can be reached, cheapest first, beginning with `start`."""
        done = set()
        frontier = [(0, start, start)]
        while frontier:
            spent, here, previous = heappop(frontier)
            if here not in done:
                done.add(here)
                yield Reached(here, spent, previous)
                for near, cost in self[here].items():
                    if near not in done and near not in avoid:
                        heappush(frontier, (spent + cost, near, here))


class _Altered(Network):
    """Borrows from its base wherever it can, so that one new wreck does not cost a whole map."""

    def __init__(self, base: Network, cost: Cost, changed: set[Hex]) -> None:
        super().__init__(base.board, cost, base._least, base._least_by_road)
        self._base, self._changed = base, changed

    def __missing__(self, hex: Hex) -> dict[Hex, int]:
        if hex in self._changed:
            return super().__missing__(hex)
        self[hex] = steps = self._base[hex]
        return steps


def _unwind(previous: dict[Hex, Hex], start: Hex, goal: Hex) -> list[Hex]:
    route = []
    while goal != start:
        route.append(goal)
        goal = previous[goal]
    return route[::-1]

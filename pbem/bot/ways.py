"""How far every hex is from a goal."""

from collections.abc import Collection, Iterable
from heapq import heappop, heappush

from pbem.board.hexes import Hex
from pbem.board.routes import Network

_BREACH = 24
"""What a known minefield adds to a way, in halves of an MF."""


class Ways:
    """The cost from any hex to the nearest of some goals, worked out only as far as asked."""

    def __init__(self, network: Network, goals: Iterable[Hex], mines: Collection[Hex]) -> None:
        self._network, self._mines = network, mines
        self._costs: dict[Hex, int] = {}
        self._frontier = [(0, hex) for hex in sorted(goals)]

    def cost(self, hex: Hex) -> int | None:
        """None if it is cut off from them all."""
        costs, frontier, network = self._costs, self._frontier, self._network
        while hex not in costs and frontier:
            spent, here = heappop(frontier)
            if here in costs:
                continue
            costs[here] = spent
            spent += _BREACH * (here in self._mines)
            for near in network[here]:
                if near not in costs and (step := network[near].get(here)):
                    heappush(frontier, (spent + step, near))
        return costs.get(hex)

"""How far a unit can get this turn. With any movement left, it may enter one more hex."""

from collections.abc import Collection
from itertools import takewhile

from pbem.board.hexes import Hex
from pbem.board.routes import Network

_SLACK = 2
"""Another way of the same cost may waste odd halves."""


def within_reach(
    network: Network, start: Hex, halves: int, avoid: Collection[Hex], in_one_go: bool = False
) -> dict[Hex, tuple[Hex, ...]]:
    """Each hex with the waypoints to order, since the cheapest way may not get there this turn.

    `halves` are of an MF. Unless it moves `in_one_go`, one left over is good only for another half.
    """
    found: dict[Hex, tuple[Hex, ...]] = {}
    paths: dict[Hex, tuple[Hex, ...]] = {start: ()}
    gone, costs = {start: 0}, {start: 0}
    for here, so_far, _ in takewhile(lambda at: at.cost < halves, network.spread(start, avoid)):
        for hex, cost in network[here].items() if here in gone else ():
            spent = gone[here] + (0 if in_one_go or cost == 1 else gone[here] % 2)
            total = so_far + cost
            if spent < halves and hex not in avoid and total < costs.get(hex, total + 1):
                gone[hex], costs[hex], paths[hex] = spent + cost, total, (*paths[here], hex)
                close_run = gone[hex] > halves - (0 if in_one_go else _SLACK)
                found[hex] = paths[hex] if close_run else (hex,)
    return found

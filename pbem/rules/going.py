"""Rule 3.2: what a move costs, and so which way is quickest."""

from functools import lru_cache

from pbem.board.board import Board
from pbem.board.hexes import Hex, distance, hexside
from pbem.board.routes import Network
from pbem.board.terrain import Colour, Terrain
from pbem.model.counters import Counter
from pbem.model.knowledge import FeatureKind
from pbem.rules.charts import Charts, Going
from pbem.rules.features import Features, blocks_road, features_in
from pbem.rules.field import Outlook

BY_ROAD = 1
"""A network counts halves of an MF."""


@lru_cache(maxsize=4096)
def terrain_cost(going: Going, out_of: Terrain, into: Terrain, green: bool) -> int | None:
    slopes = (out_of, into).count(Terrain.SLOPE)
    cells = [(going.open, going.on_or_off_slope, going.along_slope)[slopes]]
    if into is Terrain.SWAMP:
        cells.append(going.swamp)
    if into is Terrain.POND:
        cells.append(going.pond)
    if green:
        cells.append(going.green_side)
    if out_of is Terrain.GULLY and into not in (Terrain.GULLY, Terrain.FORD):
        cells.append(going.out_of_gully)
    if "barred" in cells:
        return None
    extras = [cell for cell in cells if cell.startswith("+")]
    in_all = [int(cell) for cell in cells if cell not in extras]
    return max(in_all, default=1) + sum(map(int, extras))


def _off_road(board: Board, going: Going, a: Hex, b: Hex) -> int | None:
    green = Colour.GREEN in board.colours.get(hexside(a, b), ())
    return terrain_cost(going, board.terrain[a], board.terrain[b], green)


def move_cost(
    tables: Charts, board: Board, features: Features, counter: Counter, a: Hex, b: Hex
) -> int | None:
    """In MF, off the road. None where it is barred."""
    cost = _off_road(board, tables.going[counter.mobility], a, b)
    if cost and features and features_in(features, b, FeatureKind.BLOCK):
        return max(cost, counter.move)  # rule 6.4
    return cost


def road_runs(board: Board, features: Features, a: Hex, b: Hex) -> bool:
    return board.joined_by_road(a, b) and not any(map(blocks_road, features_in(features, b)))


def can_stand(tables: Charts, board: Board, counter: Counter, hex: Hex) -> bool:
    going = tables.going[counter.mobility]
    return hex in board.roads or bool(terrain_cost(going, Terrain.CLEAR, board.terrain[hex], False))


def network_for(outlook: Outlook, counter: Counter) -> Network:
    """Over the terrain and the wrecks and blocks that the side knows."""
    return _network(outlook.tables, outlook.board, _Identity(outlook.force.features), counter)


def way_to(
    outlook: Outlook, counter: Counter, start: Hex, goal: Hex, avoid: frozenset[Hex] = frozenset()
) -> tuple[Hex, ...] | None:
    """An adjacent hex is entered directly. A farther one by the quickest way round known mines."""
    tables, board, features = outlook.tables, outlook.board, outlook.force.features
    if distance(start, goal) == 1 and _step_cost(tables, board, features, counter, start, goal):
        return (goal,)
    network = network_for(outlook, counter)
    if not any(goal in network[near] for near in board.neighbours(goal)):
        return () if start == goal else None
    route = network.route(start, goal, outlook.force.minefields | avoid)
    return None if route is None else tuple(route)


def _step_cost(
    tables: Charts, board: Board, features: Features, counter: Counter, a: Hex, b: Hex
) -> int | None:
    if not tables.capacity(board, features, b, counter.nation):
        return None
    if road_runs(board, features, a, b):
        return BY_ROAD
    off_road = move_cost(tables, board, features, counter, a, b)
    return off_road and 2 * off_road


class _Identity:
    """Features as a cache key. They are replaced whole, and hashing each would cost too much."""

    def __init__(self, features: Features) -> None:
        self.features = features

    def __hash__(self) -> int:
        return id(self.features)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.features is self.features


@lru_cache(maxsize=24)
def _bare_network(board: Board, going: Going) -> Network:
    def cost(a: Hex, b: Hex) -> int | None:
        if board.joined_by_road(a, b):
            return BY_ROAD
        off_road = _off_road(board, going, a, b)
        return off_road and 2 * off_road

    costs = [terrain_cost(going, a, b, False) for a in Terrain for b in Terrain]
    return Network(board, cost, 2 * min(filter(None, costs), default=1), BY_ROAD)


@lru_cache(maxsize=64)
def _network(tables: Charts, board: Board, known: _Identity, counter: Counter) -> Network:
    features = known.features
    bare = _bare_network(board, tables.going[counter.mobility])
    obstacles = {f.hex for f in features if f.kind in (FeatureKind.WRECK, FeatureKind.BLOCK)}

    def cost(a: Hex, b: Hex) -> int | None:
        if b not in obstacles:
            return bare[a].get(b)
        return _step_cost(tables, board, features, counter, a, b)

    return bare.altered(cost, obstacles) if obstacles else bare

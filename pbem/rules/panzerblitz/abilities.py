"""Which steps each unit can be given, and what they need and take."""

from collections.abc import Callable

from pbem.model.counters import Counter, Mobility, UnitClass, is_armed
from pbem.model.knowledge import FeatureKind
from pbem.model.orders import Verb
from pbem.rules.panzerblitz.ambush import AMBUSH_RANGE
from pbem.rules.panzerblitz.field import Outlook
from pbem.rules.panzerblitz.firepower import can_assault, fires_indirectly
from pbem.rules.panzerblitz.overrun import can_overrun, is_open
from pbem.rules.panzerblitz.steps import INCREMENTS_OF_WORK
from pbem.rules.panzerblitz.works import MF_TO_CLEAR_A_WRECK
from pbem.rules.ruleset import Ability

type _Who = tuple[Callable[[Counter], object], str]

_MOVES: _Who = (lambda counter: counter.move, "It has to be loaded on a truck or halftrack.")
_FIRES: _Who = (is_armed, "It is unarmed.")
_CARRIES: _Who = (
    lambda counter: counter.unit_class is UnitClass.TRANSPORT
    or counter.mobility is Mobility.TRACKED,
    "Give the order to the carrier: a truck, wagon, halftrack or tank.",
)
WHO_CAN: dict[Verb, _Who] = {
    **dict.fromkeys((Verb.MOVE, Verb.FOLLOW, Verb.TAKE_COVER, Verb.PULL_OFF, Verb.EXIT), _MOVES),
    **dict.fromkeys((Verb.SHOOT, Verb.BOMBARD, Verb.AMBUSH), _FIRES),
    **dict.fromkeys((Verb.LOAD, Verb.UNLOAD), _CARRIES),
    Verb.DIG_IN: (
        lambda counter: counter.vehicle,
        "Only vehicles do. Infantry and guns are already hidden in woods or a town.",
    ),
    Verb.OVERRUN: (can_overrun, "Only armoured vehicles can, and not self-propelled howitzers."),
    Verb.ASSAULT: (can_assault, "Only infantry, engineers and cavalry can."),
    Verb.CLEAR_MINES: (lambda counter: counter.kind == "engineer", "Only engineers can."),
    Verb.CLEAR_WRECK: (
        lambda counter: counter.mobility is Mobility.TRACKED,
        "Only tanks and assault guns can.",
    ),
}


def abilities(outlook: Outlook) -> dict[str, dict[Verb, Ability]]:
    common = _common(outlook)
    units = [unit for unit in outlook.force.units.values() if unit.in_play]
    by_counter = {c: _of_counter(c, common) for c in {unit.counter for unit in units}}
    return {unit.id: by_counter[unit.counter] for unit in units}


def _common(outlook: Outlook) -> dict[Verb, Ability]:
    board, features = outlook.board, outlook.force.features
    edges = frozenset(hex for hex in board.terrain if board.edges(hex))
    open_ground = frozenset(hex for hex in board.terrain if is_open(outlook, hex))
    wrecks = frozenset(feature.hex for feature in features if feature.kind is FeatureKind.WRECK)
    work = Ability(increments=INCREMENTS_OF_WORK, sites=board.cover, where="in woods or a town")
    return dict.fromkeys(Verb, Ability()) | {
        Verb.LOAD: Ability(mf=1),
        Verb.UNLOAD: Ability(mf=1),
        Verb.PULL_OFF: Ability(mf=1, sites=frozenset(board.roads), where="on a road"),
        Verb.EXIT: Ability(mf=1, sites=edges, where="at the edge of the map"),
        Verb.DIG_IN: work,
        Verb.AMBUSH: work,
        Verb.OVERRUN: Ability(range=1, targets=open_ground, through=True),
        Verb.CLEAR_WRECK: Ability(mf=MF_TO_CLEAR_A_WRECK, nearest=0, range=1, targets=wrecks),
        Verb.ASSAULT: Ability(range=1),
        Verb.CLEAR_MINES: Ability(range=1),
    }


def _of_counter(counter: Counter, common: dict[Verb, Ability]) -> dict[Verb, Ability]:
    ambush = min(AMBUSH_RANGE, counter.range)
    direct = sum(not fires_indirectly(counter, n) for n in range(1, counter.range + 1))
    found = common | {
        Verb.AMBUSH: common[Verb.AMBUSH]._replace(range=ambush, sight=ambush),
        Verb.BOMBARD: Ability(range=counter.range, sight=direct),
    }
    return {v: found[v] for v in Verb if v not in WHO_CAN or WHO_CAN[v][0](counter)}

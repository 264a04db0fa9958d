"""Mines, wrecks, blocks and forts: where they are, and which side knows (rule 4.5)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from pbem.board.hexes import Hex
from pbem.model.events import FeatureChanged
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.scenario import REFEREE
from pbem.rules.battle import Battle

type Features = tuple[Feature, ...]
"""Always sorted."""

_hex_of = attrgetter("hex")
_parts_of = attrgetter(*(field.name for field in fields(Feature)))
_MINES = FeatureKind.MINES


def features_in(features: Features, hex: Hex, kind: FeatureKind | None = None) -> list[Feature]:
    first = bisect_left(features, hex, key=_hex_of)
    if first == len(features) or features[first].hex != hex:
        return []
    here = features[first : bisect_left(features, hex + 1, first, key=_hex_of)]
    return [feature for feature in here if kind in (None, feature.kind)]


def mined(features: Features, hex: Hex) -> bool:
    return bool(features and features_in(features, hex, _MINES))


def fort_in(features: Features, hex: Hex) -> int:
    """Its defence factor, or 0."""
    return max((fort.defence for fort in features_in(features, hex, FeatureKind.FORT)), default=0)


def blocks_road(feature: Feature) -> bool:
    return feature.blocks_road or feature.kind is FeatureKind.BLOCK


def change_ground(battle: Battle, feature: Feature, *, gone: bool = False) -> None:
    """Only the referee knows until a side learns or sees it."""
    battle.state.features = _changed(battle.state.features, feature, gone)
    battle.events[REFEREE].append(FeatureChanged(battle.increment, feature, gone))
    battle.stirred = True


def learn(battle: Battle, side: str, feature: Feature, *, gone: bool = False) -> None:
    force = battle.forces[side]
    force.features = _changed(force.features, feature, gone)
    battle.events[side].append(FeatureChanged(battle.increment, feature, gone))
    for unit in force.units.values():
        if feature.hex in unit.route:
            unit.route = ()


def learn_mines(battle: Battle, side: str, hex: Hex) -> None:
    """The side finds out whether or not the hex is mined."""
    truly = mined(battle.state.features, hex)
    if truly != mined(battle.forces[side].features, hex):
        learn(battle, side, Feature(hex, FeatureKind.MINES), gone=not truly)


def unnoticed(battle: Battle, side: str) -> list[Hex]:
    """The hexes where the side is wrong about something that can be seen."""
    truth, known = battle.state.features, battle.forces[side].features
    if truth == known:
        return []
    return sorted({feature[0] for feature, _ in _visible(truth).items() ^ _visible(known).items()})


def survey(battle: Battle, side: str, hexes: Iterable[Hex], sees: Callable[[Hex], bool]) -> None:
    """The side learns all but the mines in those of `hexes` that it sees."""
    for hex in filter(sees, hexes):
        truth = _visible(features_in(battle.state.features, hex))
        known = _visible(features_in(battle.forces[side].features, hex))
        for feature in (known - truth).elements():
            learn(battle, side, Feature(*feature), gone=True)
        for feature in (truth - known).elements():
            learn(battle, side, Feature(*feature))


def _visible(features: Iterable[Feature]) -> Counter[tuple[Any, ...]]:
    """As plain tuples, which hash several times faster."""
    return Counter([_parts_of(feature) for feature in features if feature.kind is not _MINES])


def _changed(features: Features, feature: Feature, gone: bool) -> Features:
    at = bisect_left(features, feature)
    return features[:at] + (features[at + 1 :] if gone else (feature, *features[at:]))

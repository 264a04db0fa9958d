"""What a unit stands to gain and lose by being in a hex."""

from typing import NamedTuple

from pbem.board.hexes import LENGTH, Hex
from pbem.board.sight import in_sight
from pbem.bot.intelligence import Evidence, Intelligence, Threat
from pbem.bot.odds import Duel, duels_in, share
from pbem.bot.situation import Situation, is_artillery, is_scout
from pbem.model.counters import Counter
from pbem.model.orders import Verb

_NEAREST = 9
"""Only so many threats are weighed for one hex."""
_BLIND = 0.8
"""What fire at a suspect hex is worth, beside fire at the same unit in sight."""
_FIRST_SHOT = 1.4
"""Likewise for fire at an enemy who has yet to come, and will be moving when he does."""
_OTHER_TARGETS = 0.25
"""What each target but the best adds to a post."""
_SCOUTING = 0.02
"""In pars, for each suspect hex that a scout can see."""
_HIDDEN, _OBVIOUS, _GIVEN_AWAY = 0.06, 0.35, 0.5
"""The chance of drawing fire in cover: anywhere, on an objective, and once having fired."""


class Prospect(NamedTuple):
    """Each is for one round of fire."""

    gain: float
    """In points."""
    danger: float
    """In hits."""


class Prospects:
    def __init__(self, situation: Situation, intelligence: Intelligence) -> None:
        self._situation, self._threats = situation, intelligence.threats
        self._board, self._odds = situation.board, duels_in(situation.setting)
        self._objectives = situation.victory.objective_hexes
        self._lines: dict[Hex, list[tuple[Threat, int, bool]]] = {}
        self._known: dict[tuple[str, Hex], Prospect] = {}
        self._duels: dict[str, dict[Threat, tuple[Duel, Duel]]] = {}
        self._indirect: dict[tuple[str, Threat, int], float] = {}
        self._blind = _BLIND if Verb.BOMBARD in situation.rules.verbs else 0
        enemies = sum(threat.chance for threat in self._threats)
        armed = sum(bool(unit.counter.attack) for unit in situation.units)
        self._spread = 1 / max(min(armed, 1.6 * max(enemies, 1)), 1)

    def at(self, counter: Counter, hex: Hex) -> Prospect:
        key = (counter.type, hex)
        if key not in self._known:
            self._known[key] = self._weigh(counter, hex)
        return self._known[key]

    def hits(self, counter: Counter, at: Hex, threat: Threat) -> float:
        """What one attack on it would score."""
        range = LENGTH[at - threat.hex]
        if not 0 < range <= counter.range:
            return 0
        if in_sight(self._board, at, threat.hex):
            return self._duels_of(counter)[threat][0].hits(at, threat.hex)
        return self._by_observer(counter, at, threat) if is_artillery(counter) else 0

    def _by_observer(self, counter: Counter, at: Hex, threat: Threat) -> float:
        key = (counter.type, threat, LENGTH[at - threat.hex])
        if key not in self._indirect:
            position = self._situation.position
            self._indirect[key] = share(position, counter, at, threat.counter, threat.hex)
        return self._indirect[key]

    def _duels_of(self, counter: Counter) -> dict[Threat, tuple[Duel, Duel]]:
        if counter.type not in self._duels:
            self._duels[counter.type] = {
                threat: (self._odds[counter, threat.counter], self._odds[threat.counter, counter])
                for threat in self._threats
            }
        return self._duels[counter.type]

    def _lines_from(self, hex: Hex) -> list[tuple[Threat, int, bool]]:
        if hex not in self._lines:
            far = self._situation.setting.spotting[0]
            near = sorted(self._threats, key=lambda threat: LENGTH[threat.hex - hex])[:_NEAREST]
            self._lines[hex] = [
                (threat, range, range <= far and in_sight(self._board, hex, threat.hex))
                for threat in near
                if (range := LENGTH[threat.hex - hex])
            ]
        return self._lines[hex]

    def _weigh(self, counter: Counter, hex: Hex) -> Prospect:
        duels, artillery = self._duels_of(counter), is_artillery(counter)
        scouting = _SCOUTING * self._situation.par if is_scout(counter) else 0
        best = total = danger = 0.0
        for threat, range, clear in self._lines_from(hex):
            ours, theirs = duels[threat]
            gain = 0.0
            if range <= counter.range and clear:
                gain = ours.hits(hex, threat.hex) * threat.prize
            elif range <= counter.range and artillery:
                gain = self._by_observer(counter, hex, threat) * threat.prize
            if threat.evidence is Evidence.HIDDEN and range > 1:
                gain *= self._blind
            elif threat.evidence is Evidence.EXPECTED:
                gain *= _FIRST_SHOT
            if clear and threat.evidence is not Evidence.SEEN:
                gain += scouting
            best, total = max(best, gain * threat.chance), total + gain * threat.chance
            if clear and range <= threat.counter.range:
                hits = self._drawn(theirs.hits(threat.hex, hex))
                danger += hits * threat.menace * self._shows(hex, range)
        return Prospect(best + _OTHER_TARGETS * (total - best), danger)

    def _drawn(self, hits: float) -> float:
        """The enemy's fire is shared among the friends about, but the softest draw the most."""
        return hits * min(self._spread * (1 + 0.7 * hits), 1)

    def _shows(self, hex: Hex, range: int) -> float:
        """How likely a unit there is to draw fire from that range."""
        if hex in self._board.cover and range > 1:
            if not self._blind:  # with no blind fire, a firer has to give itself away
                return _GIVEN_AWAY
            return _OBVIOUS if hex in self._objectives else _HIDDEN
        return 1 if range <= self._situation.setting.spotting[1] else 0.5

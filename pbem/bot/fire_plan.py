"""Who is to fire at what, so that a side's fire falls together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt

from pbem.board.hexes import Hex
from pbem.bot.intelligence import Evidence, Intelligence, Threat
from pbem.bot.prospects import Prospects
from pbem.bot.situation import Situation
from pbem.model.orders import Aim, Step, Verb
from pbem.model.units import HITS_TO_DESTROY, Unit

_TARGETS = 4
_FUTILE = 0.1
"""Hits a round, from all the guns that bear."""
_WORTH_COMBINING = 1.1
_LIGHT_STACK = 1.5
"""A whole hex is attacked if its defence is no more than this many times the target's own."""
_SILENCED = 0.75
"""What a target that cannot answer this turn is worth, beside one that can."""


class FirePlan:
    def __init__(
        self,
        situation: Situation,
        intelligence: Intelligence,
        prospects: Prospects,
        posts: Mapping[str, Hex],
        still: Sequence[str],
    ) -> None:
        """`posts` has the hex where each unit will end the turn, and `still` are there now."""
        self._situation, units, friendly = situation, situation.force.units, set(posts.values())
        marks = [
            threat
            for threat in intelligence.threats
            if threat.evidence is not Evidence.EXPECTED and threat.hex not in friendly
        ]
        self._hits = {
            id: {t: hits for t in marks if (hits := prospects.hits(units[id].counter, hex, t))}
            for id, hex in posts.items()
        }
        self._pooled = dict.fromkeys(marks, 0.0)
        for found in self._hits.values():
            for threat, hits in found.items():
                self._pooled[threat] += hits
        self._hunch = {threat: 1 + situation.chance.random() for threat in marks}
        """It has no memory of what it shelled last turn, so chance moves its fire about."""
        self.partners: dict[str, tuple[str, ...]] = {}
        if "combine" in situation.rules.postures:
            firers = [units[id] for id in still]
            self._combine([u for u in firers if situation.can_act(u.counter, u.hits)])

    def promise(self, id: str) -> float:
        return max((hits * t.chance for t, hits in self._hits.get(id, {}).items()), default=0)

    def targets(self, id: str) -> tuple[str, ...]:
        """What all can hit comes first, since odds grow faster than the guns that make them."""
        hits = self._hits.get(id, {})
        seen = [threat for threat in hits if threat.evidence is Evidence.SEEN]
        seen.sort(key=lambda threat: -hits[threat] * self._appeal(threat))
        return tuple(threat.contact.id for threat in seen[:_TARGETS] if threat.contact)

    def _appeal(self, threat: Threat) -> float:
        urgency = _SILENCED if threat.menace < threat.chance else 1
        return urgency * threat.prize * sqrt(min(self._pooled[threat], 2))

    def aim(self, targets: Sequence[str]) -> Aim:
        """At the whole hex, where all in it can be hit for little loss of odds."""
        if not targets:
            return Aim.UNIT
        first = self._situation.force.contacts[targets[0]]
        stack = [t for t in self._pooled if t.evidence is Evidence.SEEN and t.hex == first.hex]
        own = next(t.counter.defence for t in stack if t.contact is first)
        light = own < sum(t.counter.defence for t in stack) <= _LIGHT_STACK * own
        return Aim.HEX if light else Aim.UNIT

    def shelling(self, id: str, least_chance: float) -> list[Step]:
        """All rank the suspect hexes alike, and shift together when the first has had enough."""

        def rank(threat: Threat) -> float:
            return -threat.chance * self._hunch[threat] * min(self._pooled[threat], 1.5)

        hidden = [t for t in self._hits[id] if t.evidence is Evidence.HIDDEN]
        suspects = [t for t in hidden if t.chance >= least_chance and self._pooled[t] > _FUTILE]
        if not suspects:
            return []
        first = min(suspects, key=rank)
        second = min((t for t in suspects if t.hex != first.hex), key=rank, default=None)
        enough = int(HITS_TO_DESTROY / self._pooled[first]) + 1
        if not second or enough >= len(self._situation.volleys):
            return [Step(Verb.BOMBARD, (first.hex,))]
        return [Step(Verb.BOMBARD, (first.hex,), count=enough), Step(Verb.BOMBARD, (second.hex,))]

    def _combine(self, firers: list[Unit]) -> None:
        """Where each attack is separate unless ordered otherwise, join those that gain by it."""
        situation, groups = self._situation, dict[str, list[Unit]]()
        for unit in firers:
            for target in self.targets(unit.id)[:1]:
                groups.setdefault(target, []).append(unit)

        def hits(party: list[Unit], target: str) -> float:
            lead, attack = party[0], sum(unit.counter.attack for unit in party)
            as_one = replace(lead, counter=replace(lead.counter, attack=attack))
            contact = situation.force.contacts[target]
            return situation.rules.expected_hits(situation.position, as_one, lead.hex, contact)

        for target, group in groups.items():
            while len(group) > 1:
                parties = [group[:size] for size in range(1, min(len(group), 4) + 1)]
                party = max(parties, key=lambda p: hits(p, target) / len(p))
                apart = sum(hits([unit], target) for unit in party)
                if hits(party, target) > _WORTH_COMBINING * apart:
                    self.partners[party[0].id] = tuple(unit.id for unit in party[1:])
                group = group[len(party) :]

"""What a unit does once it is at its post."""

from collections.abc import Mapping
from dataclasses import replace

from pbem.board.hexes import LENGTH, Hex
from pbem.board.sight import in_sight
from pbem.bot.intelligence import Evidence, Intelligence, Threat
from pbem.bot.missions import Missions
from pbem.bot.prospects import Prospects
from pbem.bot.situation import Situation, is_scout
from pbem.bot.tuning import T
from pbem.model.counters import UnitClass
from pbem.model.orders import (
    Condition,
    Fire,
    OnContact,
    Postures,
    Step,
    Trigger,
    UnitOrder,
    Verb,
)
from pbem.model.units import HITS_TO_DESTROY, Unit

_TARGETS = 4


class Duties:
    def __init__(
        self,
        situation: Situation,
        intelligence: Intelligence,
        missions: Missions,
        prospects: Prospects,
        posts: Mapping[str, Hex],
    ) -> None:
        """`posts` has the hex of each unit that will be on the map as the turn ends."""
        self._situation, self._missions, self._prospects = situation, missions, prospects
        self._threats, self._posts = intelligence.threats, posts
        units, friendly = situation.force.units, set(posts.values())
        marks = [
            threat
            for threat in self._threats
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
        self._luck = {threat: 1 + situation.chance.random() for threat in marks}

    def order(self, unit: Unit, steps: list[Step]) -> UnitOrder:
        postures = self._postures(unit)
        if (hex := self._posts.get(unit.id)) is None:
            return UnitOrder(tuple(steps), postures)
        seen = [t for t in self._hits[unit.id] if t.evidence is Evidence.SEEN]
        seen.sort(key=lambda threat: -self._priority(unit, threat))
        targets = tuple(threat.contact.id for threat in seen[:_TARGETS] if threat.contact)
        postures = replace(postures, targets=targets if T["targets"] > 1 else ())
        if self._digs_in(unit, hex, bool(steps), bool(seen)):
            steps.append(Step(Verb.DIG_IN))
        if seen:
            return UnitOrder(tuple(steps), postures)
        if work := self._clear_mines(unit, hex) or self._ambush(unit, hex):
            steps.append(work)
        elif shelling := self._shell(unit):
            # A target in sight is worth more than a guess, so it breaks off for one.
            sighted = Condition(contact=True, within=max(int(unit.counter.range * T["break"]), 1))
            breaks_off = Postures(when=(Trigger(sighted, (Step(Verb.STOP),)),))
            if "when" in self._situation.rules.postures:
                steps.append(Step(Verb.POSTURE, postures=breaks_off))
            steps += shelling
        return UnitOrder(tuple(steps), postures)

    def _postures(self, unit: Unit) -> Postures:
        last_dash = self._situation.turns_left == 1 or self._missions.of(unit).exit
        wary = is_scout(unit.counter) and not last_dash
        reaction = OnContact.WITHDRAW if wary and T["wary"] > 1 else OnContact.CONTINUE
        when: tuple[Trigger, ...] = ()
        if (
            T["trig"] > 0.1
            and not last_dash
            and not wary
            and unit.counter.unit_class is UnitClass.TANK
        ):
            close = Condition(contact=True, within=max(int(unit.counter.range * T["trig"]), 1))
            when = (Trigger(close, None, Postures(Fire.FREE)),)
        return Postures(Fire.STOPPED, reaction, targets=(), when=when)

    def _priority(self, unit: Unit, threat: Threat) -> float:
        """What all can hit comes first, since odds grow faster than the guns that make them."""
        return self._hits[unit.id][threat] * threat.prize * min(self._pooled[threat], 2) ** 0.5

    def _digs_in(self, unit: Unit, hex: Hex, moves: bool, engaged: bool) -> bool:
        if not self._situation.can(unit, Verb.DIG_IN, hex) or (unit.dug_in and not moves):
            return False
        # Where digging takes the place of firing, only the idle do it.
        return bool(self._situation.abilities[unit.id][Verb.DIG_IN].increments) or not (
            engaged or moves
        )

    def _clear_mines(self, unit: Unit, hex: Hex) -> Step | None:
        """Only mines that lie between it and its goal, so never those that guard its own."""
        situation, mission = self._situation, self._missions.of(unit)
        if not situation.can(unit, Verb.CLEAR_MINES):
            return None
        ahead = [
            near
            for near in situation.board.neighbours(hex)
            if near in situation.mines and mission.range_from(near) < mission.range_from(hex)
        ]
        best = max(ahead, key=lambda near: situation.force.clearing.get(near, 0), default=None)
        return Step(Verb.CLEAR_MINES, (best,)) if best else None

    def _ambush(self, unit: Unit, hex: Hex) -> Step | None:
        """On the road by which the enemy is expected, if he is not thought to be here already."""
        situation, board = self._situation, self._situation.board
        if (
            not situation.can(unit, Verb.AMBUSH, hex)
            or unit.counter.unit_class is UnitClass.TRANSPORT
        ):
            return None
        if any(threat.chance > T["ambush"] for threat in self._hits[unit.id]):
            return None
        reach = situation.abilities[unit.id][Verb.AMBUSH].range
        coming = [t.hex for t in self._threats if t.evidence is not Evidence.HIDDEN]
        roads = [
            near
            for near in board.within(hex, reach)
            if near in board.roads
            and near not in self._posts.values()
            and in_sight(board, hex, near)
        ]
        if not roads or not coming:
            return None
        return Step(Verb.AMBUSH, (min(roads, key=lambda a: min(LENGTH[a - b] for b in coming)),))

    def _shell(self, unit: Unit) -> list[Step]:
        """All rank the suspect hexes alike, so that their fire falls together."""
        if not self._situation.can(unit, Verb.BOMBARD):
            return []
        suspects = [t for t in self._hits[unit.id] if t.evidence is Evidence.HIDDEN]
        suspects.sort(key=lambda t: -t.chance * self._luck[t] * min(self._pooled[t], 1.5))
        if not suspects or self._pooled[suspects[0]] < 0.1:
            return []
        first = suspects[0]
        others = [threat for threat in suspects if threat.hex != first.hex]
        enough = round(HITS_TO_DESTROY * T["enough"] / self._pooled[first]) + 1
        if enough >= len(self._situation.volleys) or not others:
            return [Step(Verb.BOMBARD, (first.hex,))]
        return [
            Step(Verb.BOMBARD, (first.hex,), count=enough),
            Step(Verb.BOMBARD, (others[0].hex,)),
        ]

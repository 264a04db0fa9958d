"""A unit's postures, and what it does once it is at its post."""

from collections.abc import Mapping

from pbem.board.hexes import LENGTH, Hex
from pbem.board.sight import in_sight
from pbem.bot.fire_plan import FirePlan
from pbem.bot.intelligence import Evidence, Intelligence
from pbem.bot.missions import Missions
from pbem.bot.situation import Situation, is_artillery, is_scout
from pbem.model.counters import UnitClass
from pbem.model.orders import Condition, Fire, OnContact, Postures, Step, Trigger, UnitOrder, Verb
from pbem.model.units import Unit

_WORTH_SHELLING = 0.08
"""The least chance that a hex holds an enemy."""
_FEEBLE = 2
"""A scout with no more attack than this runs from what it finds."""


class Duties:
    def __init__(
        self,
        situation: Situation,
        intelligence: Intelligence,
        missions: Missions,
        plan: FirePlan,
        posts: Mapping[str, Hex],
    ) -> None:
        self._situation, self._missions, self._plan = situation, missions, plan
        self._posts, self._friendly = posts, set(posts.values())
        self._coming = [t.hex for t in intelligence.threats if t.evidence is not Evidence.HIDDEN]

    def order(self, unit: Unit, journey: list[Step]) -> UnitOrder:
        hex, targets = self._posts.get(unit.id), self._plan.targets(unit.id)
        steps = list(journey)
        if hex:
            steps += self._settle_in(unit, hex, bool(journey), bool(targets))
            steps += [] if targets else self._work(unit, hex)
        return UnitOrder(tuple(steps), self._postures(unit, targets))

    def _postures(self, unit: Unit, targets: tuple[str, ...]) -> Postures:
        counter = unit.counter
        dashing = self._situation.turns_left == 1 or self._missions.of(unit).exit
        timid = is_scout(counter) and counter.attack <= _FEEBLE
        reaction, when = OnContact.CONTINUE, list[Trigger]()
        if timid and not dashing:
            reaction = OnContact.WITHDRAW
        elif counter.unit_class is UnitClass.TANK and not dashing:
            when.append(Trigger(_in_range(unit), None, Postures(Fire.FREE)))
        partners = self._plan.partners.get(unit.id, ())
        aim = self._plan.aim(targets)
        return Postures(
            Fire.STOPPED, reaction, targets=targets, aim=aim, when=tuple(when), combine=partners
        )

    def _settle_in(self, unit: Unit, hex: Hex, moves: bool, engaged: bool) -> list[Step]:
        situation, steps = self._situation, []
        in_the_way = unit.counter.vehicle and (moves or unit.on_road) and hex in situation.traffic
        if in_the_way and situation.can(unit, Verb.PULL_OFF, hex):
            steps.append(Step(Verb.PULL_OFF))
        if situation.can(unit, Verb.DIG_IN, hex) and (moves or not unit.dug_in):
            # Where digging takes the place of a whole turn's fire, only the idle do it.
            quick = situation.abilities[unit.id][Verb.DIG_IN].increments
            steps += [Step(Verb.DIG_IN)] if quick or not (engaged or moves) else []
        return steps

    def _work(self, unit: Unit, hex: Hex) -> list[Step]:
        """For a unit with no enemy in sight."""
        situation = self._situation
        if mines := self._missions.mines_ahead(unit, hex):
            begun = max(mines, key=lambda mined: situation.force.clearing.get(mined, 0))
            return [Step(Verb.CLEAR_MINES, (begun,))]
        if situation.can(unit, Verb.BOMBARD) and (
            shelling := self._plan.shelling(unit.id, _WORTH_SHELLING)
        ):
            # A target in sight is worth more than a guess, so it breaks off for one.
            breaks_off = Postures(when=(Trigger(_in_range(unit), (Step(Verb.STOP),)),))
            return [Step(Verb.POSTURE, postures=breaks_off), *shelling]
        return self._ambush(unit, hex)

    def _ambush(self, unit: Unit, hex: Hex) -> list[Step]:
        """On the road by which the enemy is expected."""
        situation, board = self._situation, self._situation.board
        unfit = unit.counter.unit_class is UnitClass.TRANSPORT or is_artillery(unit.counter)
        if unfit or not self._coming or not situation.can(unit, Verb.AMBUSH, hex):
            return []
        roads = [
            near
            for near in board.within(hex, situation.abilities[unit.id][Verb.AMBUSH].range)
            if near in board.roads and near not in self._friendly and in_sight(board, hex, near)
        ]
        roads.sort(key=lambda road: min(LENGTH[road - enemy] for enemy in self._coming))
        return [Step(Verb.AMBUSH, (road,)) for road in roads[:1]]


def _in_range(unit: Unit) -> Condition:
    return Condition(contact=True, within=max(unit.counter.range, 1))

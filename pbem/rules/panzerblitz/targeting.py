"""Rule 9.1: who fires at what, decided from a side's knowledge alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pbem.board.hexes import LENGTH, Hex
from pbem.model.counters import UnitClass
from pbem.model.knowledge import Contact
from pbem.model.orders import UNLIMITED, Aim, Fire, Target, Verb
from pbem.model.outcomes import Outcome
from pbem.model.units import HITS_TO_DESTROY, Unit
from pbem.rules.charts import column
from pbem.rules.features import fort_in
from pbem.rules.panzerblitz.combat import (
    AT_CLOSE_QUARTERS,
    Defence,
    Profile,
    Shot,
    defence_of,
    engineers_lead,
    strength,
)
from pbem.rules.panzerblitz.field import Outlook
from pbem.rules.panzerblitz.firepower import Gunnery, can_assault
from pbem.rules.panzerblitz.odds import expectation
from pbem.rules.steps import move_left

_RECKONED = {
    None: Profile(10, True),
    UnitClass.TANK: Profile(10, True),
    UnitClass.INFANTRY: Profile(8, False),
    UnitClass.GUN: Profile(2, False),
    UnitClass.TRANSPORT: Profile(2, False),
}


@dataclass(slots=True, eq=False)
class Mark:
    """Something to attack, with the defence that the side expects of it."""

    hex: Hex
    contacts: Sequence[Contact]
    whole_hex: bool
    close: bool
    defence: Defence
    chosen: list["Option"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Option:
    shot: Shot
    mark: Mark
    strengths: list[int]
    """Against each type that the mark may count as."""


def wants_to_fire(unit: Unit, turn: int) -> bool:
    if unit.steps and unit.steps[0].verb is Verb.SHOOT:
        return True
    match unit.postures.fire:
        case Fire.STOPPED:
            return not unit.owed and not move_left(unit)
        case Fire.RETURN:
            return unit.was_attacked_lately(turn)
    return unit.postures.fire is Fire.FREE


class Targeting:
    """The attacks open to one side at one moment."""

    def __init__(self, outlook: Outlook, gunnery: Gunnery) -> None:
        self._outlook, self._gunnery = outlook, gunnery
        self._marks: dict[tuple[Hex, bool, bool], list[Mark]] = {}

    def options(self, unit: Unit, origin: Hex, among: dict[Hex, list[Contact]]) -> Iterator[Option]:
        outlook, counter, limit = self._outlook, unit.counter, unit.postures.max_range
        reach = min(counter.range, UNLIMITED if limit is None else limit)
        for hex in [hex for hex in among if LENGTH[hex - origin] <= reach]:
            if LENGTH[hex - origin] == 1 and can_assault(counter):
                [mark] = self._marks_in(hex, among[hex], True, True)
                yield Option(Shot(unit), mark, [counter.attack])
            indirect = self._gunnery.indirectly(counter, origin, hex)
            if isinstance(indirect, Outcome):
                continue
            shot = Shot(unit, indirect)
            for mark in self._marks_in(hex, among[hex], unit.postures.aim is Aim.HEX, False):
                strengths = [
                    strength(outlook.tables, outlook.board, shot, origin, hex, armoured)
                    for armoured in mark.defence.armoured
                ]
                if any(strengths):
                    yield Option(shot, mark, strengths)

    def expected(self, options: Sequence[Option]) -> float:
        """Hits, if all of these join in against their one mark."""
        mark = options[0].mark
        if len(options) == 1:
            attack, shift = min(options[0].strengths), False
        else:
            attack = min(map(sum, zip(*[option.strengths for option in options], strict=True)))
            shift = mark.close and engineers_lead(option.shot.unit for option in options)
        if not attack:
            return 0
        odds = column(attack, mark.defence.strength, shift)
        modifier = mark.defence.modifier + (AT_CLOSE_QUARTERS if mark.close else 0)
        return expectation(self._outlook.tables, odds, modifier)

    def choose(self, units: Sequence[Unit]) -> list[Mark]:
        """A unit fires if it can score, alone or with the others that in the end join it."""
        spotted = self._outlook.spotted
        undecided = [found for u in units if (found := list(self.options(u, u.hex, spotted)))]
        while undecided:
            pooled = self._pooled(undecided)
            undecided = [
                kept for found in undecided if (kept := [o for o in found if pooled[o.mark]])
            ]
            wishes = self._wishes(undecided, pooled)
            joining = self._joining(wishes)
            if wishes and not joining:
                # Each hoped for help that went elsewhere, so all mass on one.
                best = max(wishes, key=lambda option: pooled[option.mark]).mark
                joining = [option for found in undecided for option in found if option.mark is best]
            for option in joining:
                option.mark.chosen.append(option)
            decided = {option.shot.unit.id for option in joining}
            undecided = [found for found in undecided if found[0].shot.unit.id not in decided]
        return [mark for marks in self._marks.values() for mark in marks if mark.chosen]

    def _pooled(self, undecided: Sequence[Sequence[Option]]) -> dict[Mark, float]:
        pools: dict[Mark, list[Option]] = {}
        for found in undecided:
            for option in found:
                pools.setdefault(option.mark, []).append(option)
        return {mark: self.expected(mark.chosen + pool) for mark, pool in pools.items()}

    def _joining(self, wishes: list[Option]) -> list[Option]:
        scores = self._pooled([wishes])
        return [option for option in wishes if scores[option.mark]]

    def _wishes(self, undecided: list[list[Option]], pooled: dict[Mark, float]) -> list[Option]:
        """In order of id. More fire cannot hurt a mark that is already expected to be destroyed."""
        wishes: dict[Mark, list[Option]] = {}
        doomed: set[Mark] = set()
        for found in undecided:
            options = _wanted(found)
            wish = self._best([o for o in options if o.mark not in doomed] or options, pooled)
            wishes.setdefault(wish.mark, []).append(wish)
            if pooled[wish.mark] == HITS_TO_DESTROY == self.expected(wishes[wish.mark]):
                doomed.add(wish.mark)
        return [wish for group in wishes.values() for wish in group]

    def _best(self, options: list[Option], pooled: dict[Mark, float]) -> Option:
        if len(options) == 1:
            return options[0]
        return max(
            options,
            key=lambda option: (
                self.expected([option]),
                pooled[option.mark],
                not option.mark.close,
                -option.mark.hex,
                -option.mark.contacts[0].number,
            ),
        )

    def _marks_in(self, hex: Hex, contacts: list[Contact], whole: bool, close: bool) -> list[Mark]:
        key = (hex, whole, close)
        if key not in self._marks:
            fort = fort_in(self._outlook.force.features, hex)
            if fort and not whole:
                return self._marks_in(hex, contacts, True, close)
            picked_out = not whole and len(contacts) > 1
            self._marks[key] = [
                Mark(hex, group, whole, close, self._defence(hex, group, fort, picked_out))
                for group in ([contacts] if whole else [[contact] for contact in contacts])
            ]
        return self._marks[key]

    def _defence(self, hex: Hex, group: list[Contact], fort: int, picked_out: bool) -> Defence:
        profiles = [
            Profile(c.counter.defence, c.counter.armoured) if c.counter else _RECKONED[c.unit_class]
            for c in group
        ]
        return defence_of(self._outlook.board, hex, profiles, fort, picked_out)


def _wanted(options: list[Option]) -> list[Option]:
    """Those against the first of the unit's `targets` that it can hurt, or else all."""
    for target in options[0].shot.unit.postures.targets or ():
        if wanted := [option for option in options if _is_wanted(option.mark, target)]:
            return wanted
    return options


def _is_wanted(mark: Mark, target: Target) -> bool:
    return any(contact.fits(target) for contact in mark.contacts)

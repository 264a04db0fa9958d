"""Two matched forces of any size, drawn from a rule set's counters."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from pbem.bot.situation import is_artillery, is_scout, strength
from pbem.model.counters import Counter, Mobility, UnitClass
from pbem.rules.ruleset import RuleSet

_ROLES: dict[str, Callable[[Counter], bool]] = {
    "tank": lambda c: c.mobility is Mobility.TRACKED and c.weapon == "A" and not is_scout(c),
    "scout": lambda c: is_scout(c) and c.vehicle,
    "carrier": lambda c: c.unit_class is UnitClass.TRANSPORT and c.move > 3,
    "infantry": lambda c: c.kind == "infantry",
    "gun": lambda c: c.unit_class is UnitClass.GUN and c.weapon == "A",
    "artillery": lambda c: c.unit_class is UnitClass.GUN and is_artillery(c) and c.attack > 3,
}
_ORDER_OF_MARCH = (
    "tank tank carrier+infantry tank scout carrier+gun tank carrier+infantry carrier+artillery tank"
)


class Party(NamedTuple):
    """A unit, and its passenger if it has one."""

    counter: Counter
    passenger: Counter | None = None


def muster(
    rules: RuleSet, first: Sequence[Counter], second: Sequence[Counter], units: int, seed: str
) -> tuple[list[Party], list[Party]]:
    """`units` a side, passengers included. The second side matches each choice of the first."""
    chance = Random(f"forces/{seed}")
    ours = {role: chance.choices(_fit_for(role, first), k=2) for role in _ROLES}
    theirs = {
        role: [_match(counter, _fit_for(role, second)) for counter in counters]
        for role, counters in ours.items()
    }
    return list(_parties(rules, ours, units)), list(_parties(rules, theirs, units))


def _fit_for(role: str, counters: Sequence[Counter]) -> list[Counter]:
    """A nation that has nothing for the role sends another tank."""
    fit = [counter for counter in counters if _ROLES[role](counter)]
    return fit or [counter for counter in counters if counter.unit_class is UnitClass.TANK]


def _match(counter: Counter, choices: Sequence[Counter]) -> Counter:
    if counter in choices:
        return counter
    return min(choices, key=lambda other: abs(strength(other) - strength(counter)))


def _parties(rules: RuleSet, types: dict[str, list[Counter]], units: int) -> Iterator[Party]:
    next_of = {role: cycle(counters) for role, counters in types.items()}
    for roles in cycle(_ORDER_OF_MARCH.split()):
        if not units:
            return
        party = [next(next_of[role]) for role in roles.split("+")]
        if len(party) == 2 and (units == 1 or not rules.can_carry(*party)):
            party = party[1:] if party[1].move else [next(next_of["tank"])]
        units -= len(party)
        yield Party(*party)

"""An attack in one sentence: who, on whom, with what result, and the dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from pbem.board.hexes import label
from pbem.model.events import Attack, Change, Damaged, Event, Mode, Roll, Sighting
from pbem.model.scenario import REFEREE
from pbem.model.units import HITS_TO_DESTROY
from pbem.model.wording import listed
from pbem.report.page.blocks import Line, Tone, strong
from pbem.report.words.phrases import FEW, capital, grouped, named, side_name
from pbem.view import View

VERBS = {
    Mode.DIRECT: "fired on",
    Mode.INDIRECT: "shelled",
    Mode.AMBUSH: "ambushed",
    Mode.CONTEST: "fired point-blank on",
    Mode.ASSAULT: "close assaulted",
    Mode.OVERRUN: "overran",
    Mode.MINE: "went off under",
    Mode.OPPORTUNITY: "took opportunity fire at",
}
_MOST_PLACED = 3
"""Of more attackers than this, only the names are given."""


class Harm(NamedTuple):
    """What a unit or contact has come to."""

    id: str
    hits: float
    destroyed: bool


def harm_in(event: Event) -> Harm | None:
    if isinstance(event, Damaged):
        return Harm(event.unit, event.hits, event.destroyed)
    if isinstance(event, Sighting) and event.change in (Change.HIT, Change.DESTROYED):
        return Harm(event.contact.id, event.contact.hits, event.change is Change.DESTROYED)
    return None


def causes(events: Sequence[Event]) -> dict[int, int]:
    """For the index of each harm that an attack did, the index of that attack."""
    latest: dict[tuple[int, str], int] = {}
    found = {}
    for index, event in enumerate(events):
        if isinstance(event, Attack) and event.hits:
            latest |= {(event.increment, id): index for id in event.targets}
        elif (harm := harm_in(event)) and (event.increment, harm.id) in latest:
            found[index] = latest.pop((event.increment, harm.id))
    return found


def attack_line(view: View, attack: Attack, harms: list[Harm], name: Callable[[str], str]) -> Line:
    hex = label(attack.hex)
    target = f"{listed(map(name, attack.targets))} at {hex}" if attack.targets else hex
    words = f"{_attackers(view, attack, name)} {VERBS[attack.mode]} {target}"
    if attack.targets or attack.side == view.seat:
        words += f": {_effect(view, attack, harms)}"
    elif view.seat == REFEREE:
        words += ": nothing was there"
    return Line(capital(words) + ".", _tone(view, attack, harms), dice(attack.rolls or ()))


def _attackers(view: View, attack: Attack, name: Callable[[str], str]) -> str:
    if attack.mode is Mode.MINE:
        return "mines"
    if len(attack.attackers) > _MOST_PLACED:
        parties = [named(attack.attackers)]
    else:
        call = name if len(attack.attackers) < _MOST_PLACED else strong
        stacks = grouped(zip(attack.attackers, attack.origins, strict=True), lambda pair: pair[1])
        parties = [
            listed(call(id) for id, _ in stack) + f" at {label(hex)}" * (hex != attack.hex)
            for hex, stack in stacks.items()
        ]
    if attack.directions:
        unseen = "unseen enemies" if len(attack.directions) > 1 else "an unseen enemy"
        bearing = f"{unseen} to the {listed(attack.directions)}"
        parties = [f"{listed(parties)}, with {bearing}," if parties else bearing]
    side = f"{side_name(attack.side)} " if view.seat == REFEREE else ""
    return side + (listed(parties) or "an unseen enemy")


def _effect(view: View, attack: Attack, harms: list[Harm]) -> str:
    if attack.hits is None or not attack.targets:
        return "effect not observed"
    if not attack.hits:
        return "no effect"
    effect = view.rules.damage(attack.hits)
    destroyed = list(dict.fromkeys(harm.id for harm in harms if harm.destroyed))
    if len(attack.targets) > 1:
        each = f"up to {effect} each" if attack.mode is Mode.ASSAULT else f"{effect} each"
        return each + (f", {strong('destroying')} {named(destroyed)}" * bool(destroyed))
    if destroyed:
        more = " more" * (attack.hits < HITS_TO_DESTROY)
        return f"{effect}{more}, {strong('destroying it')}"
    if harms and harms[-1].hits > attack.hits:
        return f"{effect} ({view.rules.damage(harms[-1].hits)} in all)"
    return effect


def _tone(view: View, attack: Attack, harms: list[Harm]) -> Tone:
    if not attack.hits:
        return Tone.ROUTINE
    if not any(harm.destroyed for harm in harms):
        return Tone.PLAIN
    return Tone.GAIN if attack.side == view.seat else Tone.LOSS


def dice(rolls: Sequence[Roll]) -> str:
    """As in "odds 4-1, die +1, rolled 3 6 = X DD; odds 2-1, die +1, rolled 6 = miss"."""
    parts = []
    for (odds, modifier), alike in groupby(rolls, lambda roll: (roll.odds, roll.modifier)):
        modified = f"die {modifier:+}, " if modifier else ""
        parts.append(f"odds {odds}, {modified}{_thrown(list(alike))}")
    return "; ".join(parts)


def _thrown(rolls: list[Roll]) -> str:
    results = ["miss" if roll.result == "-" else roll.result for roll in rolls]
    if len(rolls) > FEW:
        totals = ", ".join(f"{n} {result}" for result, n in Counter(results).most_common())
        return f"{len(rolls)} rolls = {totals}"
    faces = " ".join(str(roll.die) for roll in rolls)
    return f"rolled {faces} = {' '.join(results)}"

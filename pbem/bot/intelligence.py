"""Where the enemy is, was, or is likely to be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pbem.board.hexes import LENGTH, Hex, hex_at
from pbem.board.sight import in_sight
from pbem.bot.situation import Situation, is_artillery, middle, strength
from pbem.model.counters import Counter, UnitClass
from pbem.model.knowledge import Contact
from pbem.model.units import HITS_TO_DESTROY

_FADING = (0.8, 0.4, 0.15)
"""How likely a contact is to be where it was lost, by the turns since."""
_DEFENDED, _BEATEN_TO_IT, _GARRISON = 0.9, 0.05, 0.7
"""That an objective hex hides an enemy: on turn 1 in his half, on turn 1 elsewhere, and later."""
_SNIPER, _PASSING = 0.3, 0.55
"""That unseen fire came from a given hex, and that the enemy will pass a watched one."""
_VICTIMS, _SNIPING = 3, 6
"""For how many units, and out to what range, the source of unseen fire is looked for."""
_WATCHED = (1, 3, 6)
"""How far out from its ground a side watches each approach."""


class Evidence(Enum):
    SEEN = auto()
    HIDDEN = auto()
    """Suspected in cover, where only blind fire can reach it."""
    EXPECTED = auto()
    """Not there yet, but likely to pass through the open."""


@dataclass(slots=True, eq=False)
class Threat:
    hex: Hex
    counter: Counter
    chance: float
    evidence: Evidence
    prize: float
    """Points for each hit on it."""
    menace: float
    """The chance that it is there and able to fire."""
    contact: Contact | None = None


class Intelligence:
    def __init__(self, situation: Situation) -> None:
        self._situation, self._board = situation, situation.board
        own = sorted((unit.counter for unit in situation.force.units.values()), key=strength)
        self._own = [counter for counter in own if not is_artillery(counter)] or own
        self._eyes = sorted({unit.hex for unit in situation.units if unit.on_map})
        self._contacts = [c for c in situation.force.contacts.values() if not c.destroyed]
        self._home = middle(unit.hex for unit in situation.units)
        self._typical = self._guess(None)
        self.threats = [*self._known()]
        self._unaccounted = self._share_unaccounted()
        self.threats += self._garrisons()
        self.threats += self._snipers()
        self.threats += self._expected()

    def _guess(self, unit_class: UnitClass | None) -> Counter:
        """A type already met, or else one like the side's own."""
        met = [c.counter for c in self._situation.force.contacts.values() if c.counter]
        for counters in (met, self._own):
            alike = [c for c in counters if c.unit_class is (unit_class or UnitClass.TANK)]
            if alike:
                return sorted(alike, key=strength)[len(alike) // 2]
        return self._own[len(self._own) * 3 // 4]

    def _threat(
        self, hex: Hex, chance: float, evidence: Evidence, contact: Contact | None = None
    ) -> Threat:
        counter = (contact.counter or self._guess(contact.unit_class)) if contact else self._typical
        needed = max(HITS_TO_DESTROY - (contact.hits if contact else 0), 2)
        prize = self._situation.worth(counter) / needed
        stunned = contact and not self._situation.can_act(counter, contact.hits)
        return Threat(
            hex, counter, chance, evidence, prize, chance * (0.3 if stunned else 1), contact
        )

    def _known(self) -> Iterator[Threat]:
        for contact in self._contacts:
            age = self._situation.position.turn - 1 - contact.seen_on
            if contact.in_sight:
                yield self._threat(contact.hex, 1, Evidence.SEEN, contact)
            elif age < len(_FADING):
                chance = _FADING[max(age, 0)]
                if hex := self._hiding_place(contact.hex):
                    yield self._threat(hex, chance, Evidence.HIDDEN, contact)
                elif contact.hex not in self._eyes:
                    yield self._threat(contact.hex, chance / 2, Evidence.EXPECTED, contact)

    def _hiding_place(self, last_seen: Hex) -> Hex | None:
        """A contact that vanished beside cover most likely went into it, objectives first."""
        near = [last_seen, *self._board.neighbours(last_seen)]
        cover = [hex for hex in near if hex in self._board.cover and hex not in self._eyes]
        if not cover or cover[0] == last_seen:
            return cover[0] if cover else None
        holds = self._situation.victory.hold
        prized = [hex for hex in cover if any(hex in goal.hexes for goal in holds)]
        return self._situation.chance.choice(prized or cover)

    def _share_unaccounted(self) -> float:
        """Of an enemy taken to be as numerous as this side."""
        contacts = self._situation.force.contacts.values()
        accounted = sum(c.in_sight or c.destroyed for c in contacts)
        return max(1 - accounted / len(self._situation.force.units), 0.15)

    def _garrisons(self) -> Iterator[Threat]:
        situation = self._situation
        taken = {threat.hex for threat in self.threats}.union(self._eyes)
        # Ground that the side reached first is less likely to be held against it.
        for goal in situation.victory.hold:
            ours = sum(hex in self._eyes for hex in goal.hexes) / len(goal.hexes)
            chance = _GARRISON * self._unaccounted * (1 - ours) ** 2
            if situation.position.turn == 1:
                chance = _BEATEN_TO_IT if self._is_a_race(goal.hexes[0]) else _DEFENDED * (1 - ours)
            hexes = [hex for hex in goal.hexes if hex in self._board.cover and hex not in taken]
            for hex in hexes[:: len(hexes) // 8 + 1] if situation.position.turn else ():
                yield self._threat(hex, chance, Evidence.HIDDEN)

    def _snipers(self) -> Iterator[Threat]:
        """A unit was fired on last turn with no enemy in sight, so the cover near it is suspect."""
        situation, board = self._situation, self._board
        taken = {threat.hex for threat in self.threats}.union(self._eyes)
        units = situation.force.units.values()
        victims = {u.hex for u in units if u.attacked_on == situation.position.turn - 1}
        for victim in sorted(victims - situation.mines)[:_VICTIMS]:
            if any(t.chance > 0.5 and LENGTH[t.hex - victim] <= _SNIPING for t in self.threats):
                continue
            cover = [hex for hex in board.within(victim, _SNIPING) if hex in board.cover]
            cover = [hex for hex in cover if hex not in taken and in_sight(board, victim, hex)]
            for hex in sorted(cover, key=lambda hex: LENGTH[hex - victim])[:3]:
                taken.add(hex)
                yield self._threat(hex, _SNIPER, Evidence.HIDDEN)

    def _is_a_race(self, goal: Hex) -> bool:
        """Ground that lies well within the enemy's half of the map is probably his already."""
        return self._remoteness(goal) < 1.4 * LENGTH[goal - self.gates()[0]]

    def _expected(self) -> Iterator[Threat]:
        holds = self._situation.victory.hold
        ground = middle(max(holds, key=lambda goal: goal.points).hexes) if holds else self._home
        spots = [hex for gate in self.gates() for hex in self._approach(ground, gate)]
        for hex in dict.fromkeys(spots):
            yield self._threat(hex, _PASSING * self._unaccounted, Evidence.EXPECTED)

    def gates(self) -> list[Hex]:
        """Where the enemy is likely to come from: where he was seen, or the far ends of roads."""
        board = self._board
        ends = [hex for hex in board.roads if board.edges(hex)]
        columns, rows = board.columns - 1, board.rows - 1
        sides = [(0, rows // 2), (columns, rows // 2), (columns // 2, 0), (columns // 2, rows)]
        ends = sorted(ends or [hex_at(*side) for side in sides], key=self._remoteness)
        far = [hex for hex in ends if self._remoteness(hex) >= 0.6 * self._remoteness(ends[-1])]
        seen = [middle(c.hex for c in self._contacts)] if self._contacts else []
        return [*seen, *far[::-1]][:2]

    def _remoteness(self, hex: Hex) -> int:
        return LENGTH[hex - self._home]

    def _approach(self, ground: Hex, gate: Hex) -> Sequence[Hex]:
        situation = self._situation
        fastest = max(situation.units, key=lambda unit: unit.counter.move)
        route = situation.rules.network(situation.position, fastest).route(ground, gate) or []
        open_ground = [hex for hex in route if hex not in self._board.cover]
        return [open_ground[n] for n in _WATCHED if n < len(open_ground)]

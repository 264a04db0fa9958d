"""What the rest of the program may ask of a rule set."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from pbem.board.hexes import Hex
from pbem.board.routes import Network
from pbem.model.counters import Counter
from pbem.model.faults import Fault
from pbem.model.knowledge import Contact
from pbem.model.orders import Orders, Verb
from pbem.model.scenario import Setting
from pbem.model.state import Position, State
from pbem.model.units import Unit
from pbem.rules.battle import Battle
from pbem.rules.dice import Dice
from pbem.rules.sitting import Sitting


@dataclass(frozen=True, slots=True)
class Increment:
    """One beat of a turn. A rule set without increments lists its phases."""

    number: int
    name: str
    """As a heading: "Increment 4", "Movement phase"."""
    short: str
    """To follow "on": "4", "the movement phase"."""
    fire: bool
    """It gets a snapshot in the report."""
    in_turns: bool = False
    """What happens in it happens one thing after another, not all at once."""

    @property
    def when(self) -> str:
        """To follow a verb: "on 4", "in the movement phase"."""
        return f"{'on' if self.short.isdigit() else 'in'} {self.short}"


class Ability(NamedTuple):
    """What a step needs and takes, for a page that holds no rules."""

    mf: int = 0
    increments: int = 0
    """It takes so many MF, or else so many increments. Both are 0 if that cannot be foretold."""
    sites: frozenset[Hex] | None = None
    where: str = ""
    """The only hexes in which it can be done, and the same in words: "on a road"."""
    nearest: int = 1
    range: int = 0
    """Of the hex that it is aimed at."""
    sight: int = 0
    """Up to this range, that hex must be in sight."""
    targets: frozenset[Hex] | None = None
    """The only hexes that it can be aimed at."""
    through: bool = False
    """It passes straight through that hex, to the one beyond."""


class RuleSet[B: Battle = Any](Protocol):
    """Whatever takes a `Position` answers from that side's knowledge alone."""

    title: str
    increments: tuple[Increment, ...]
    verbs: frozenset[Verb]
    postures: tuple[str, ...]
    """The fields of `Postures` that it heeds."""

    def battle(self, state: State, dice: Dice) -> B:
        """A working copy of the state, with whatever else this rule set keeps during a turn."""

    def play(self, battle: B, orders: Mapping[str, Orders]) -> None:
        """Play one turn. The units already have their steps and postures from `orders`."""

    def sit(self, state: State, dice: Dice, given: Mapping[str, Orders]) -> Sitting:
        """Play one turn at the terminal. Each side that is not `given` is asked."""

    def spot(self, battle: B) -> None:
        """Bring both sides' contacts up to date."""

    def check(self, position: Position, orders: Orders) -> list[Fault]:
        """What makes these orders impossible. Their units, hexes and contacts all exist."""

    def advise(self, position: Position, orders: Orders) -> list[Fault]:
        """What makes these legal orders futile."""

    def abilities(self, position: Position) -> dict[str, dict[Verb, Ability]]:
        """For each unit in play, the steps that it could ever be given."""

    def damage(self, hits: float) -> str:
        """In words: "1½ hits", "D2"."""

    def can_stand(self, setting: Setting, counter: Counter, hex: Hex) -> bool:
        """Whether the terrain lets such a unit be placed there."""

    def can_dig_in(self, setting: Setting, counter: Counter, hex: Hex) -> bool:
        """Whether such a unit may be dug in there."""

    def stacking(self, setting: Setting, nation: str) -> int:
        """How many units an unobstructed hex holds."""

    def can_carry(self, carrier: Counter, passenger: Counter) -> bool: ...

    def network(self, position: Position, unit: Unit) -> Network:
        """The steps that the unit can take, costed in halves of an MF."""

    def movement_increments(self, position: Position, unit: Unit) -> tuple[int, ...]:
        """For each MF that it can spend on new moves this turn, the increment when it does."""

    def expected_hits(self, position: Position, unit: Unit, at: Hex, contact: Contact) -> float:
        """From one attack by the unit alone, if it stood `at` a hex. 0 if it could make none."""

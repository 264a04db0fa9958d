"""What can happen to a game. The live game and `pbem verify` take the same steps from here."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pbem.model.edits import Edit
from pbem.model.events import Played
from pbem.model.orders import Orders
from pbem.model.state import State
from pbem.rules.dice import Dice
from pbem.rules.overrides import apply_edits
from pbem.rules.turn import resolve
from pbem.rules.victory import conclude


@dataclass(frozen=True, slots=True)
class Started:
    kind: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class TurnPlayed:
    orders: dict[str, Orders]
    kind: Literal["turn"] = "turn"


@dataclass(frozen=True, slots=True)
class Edited:
    edits: tuple[Edit, ...]
    kind: Literal["edit"] = "edit"


@dataclass(frozen=True, slots=True)
class RolledBack:
    turn: int
    reroll: bool
    kind: Literal["rollback"] = "rollback"


@dataclass(frozen=True, slots=True)
class Ended:
    reason: str
    winner: str | None = None
    by_score: bool = False
    by_referee: bool = False
    kind: Literal["end"] = "end"


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the referee did without changing the position."""

    text: str
    kind: Literal["remark"] = "remark"


type Entry = Started | TurnPlayed | Edited | RolledBack | Ended | Remark


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def dice_for(seed: str, turn: int, rollbacks: Iterable[RolledBack]) -> Dice:
    """A reroll changes the dice of its turn and of all later ones, and of no earlier one."""
    rerolls = sum(undo.reroll and undo.turn <= turn for undo in rollbacks)
    return Dice(f"{seed}/reroll-{rerolls}" if rerolls else seed)


def advance(state: State, entry: TurnPlayed | Edited | Ended, dice: Dice) -> Played:
    match entry:
        case TurnPlayed():
            return resolve(state, entry.orders, dice)
        case Edited():
            return apply_edits(state, entry.edits)
        case Ended():
            return Played(conclude(state, entry.reason, entry.winner, entry.by_score), {})

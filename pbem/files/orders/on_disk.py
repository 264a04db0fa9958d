"""Order files that are played or checked without mail."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from pbem.files import limits
from pbem.files.orders.reading import read_orders
from pbem.files.orders.writing import write_orders
from pbem.files.text import read_file
from pbem.model.faults import Fault, RefusedError, refusal
from pbem.model.orders import Orders
from pbem.model.scenario import Setting
from pbem.model.wording import shown, suggestion


@dataclass(frozen=True, slots=True)
class OrderFile:
    source: str
    orders: Orders

    @classmethod
    def read(cls, path: Path) -> "OrderFile":
        return cls(str(path), read_orders(read_file(path), str(path)))

    def refusal(self, header: str, cause: str, fix: str = "") -> RefusedError:
        return refusal(cause, fix, self.orders.lines.get(header, 0), self.source)

    def mismatches(self, **headers: object) -> list[Fault]:
        """Where it is headed otherwise than the report that it answers."""
        return [
            Fault(
                f"These orders are for {key} {given}, but the report calls for {key} {wanted}.",
                "Mend this line, or use the report that they answer.",
                self.orders.lines.get(key, 0),
            )
            for key, wanted in headers.items()
            if (given := getattr(self.orders, key)) not in (None, wanted)
        ]


def refuse_all(refusals: Sequence[RefusedError]) -> None:
    """As one refusal, in which each fault still names its own file."""
    if refusals:
        raise RefusedError(Fault(line) for error in refusals for line in str(error).splitlines())


class OrderFiles:
    """Every file given for a game. Nothing depends on the order in which they were listed."""

    def __init__(self, paths: Iterable[Path], setting: Setting, first_turn: int) -> None:
        self._setting, self._first_turn = setting, first_turn
        self._sets: dict[tuple[int, str], list[OrderFile]] = {}
        self._named: OrderFile | None = None
        refusals = []
        for path in sorted(set(paths)):
            try:
                self._add(OrderFile.read(path))
            except RefusedError as error:
                refusals.append(error)
        refuse_all(refusals)

    @property
    def game(self) -> str:
        if self._named and self._named.orders.game:
            return self._named.orders.game
        words = re.findall(r"[^\W_]+", self._setting.name.lower())
        return "-".join(words)[: limits.NAME].strip("-") or "game"

    @property
    def last_turn(self) -> int:
        """-1 if there are no files."""
        return max((turn for turn, _ in self._sets), default=-1)

    def orders(self, turn: int, check: Callable[[str, Orders], list[Fault]]) -> dict[str, Orders]:
        """By side, for those that gave any."""
        merged, refusals = {}, []
        for side in self._setting.nations:
            if files := self._sets.get((turn, side)):
                # Sorted by what they say, since that decides the order in which units are listed.
                sets = sorted((file.orders for file in files), key=write_orders)
                merged[side] = reduce(Orders.amended, sets)
                faults = check(side, merged[side])
                refusals += [RefusedError([fault], _blamed(fault, files)) for fault in faults]
        refuse_all(refusals)
        return merged

    def _add(self, file: OrderFile) -> None:
        key = self._turn_of(file), self._side_of(file)
        if file.orders.game:
            named = self._named = self._named or file
            if file.orders.game != named.orders.game:
                cause = f"This is for the game {shown(file.orders.game)}, but {named.source} is"
                raise file.refusal("game", f"{cause} for {shown(named.orders.game)}.")
        for other in self._sets.setdefault(key, []):
            if (clash := _clash(other.orders, file.orders)) is not None:
                cause = f"{other.source} gives other orders for {clash} on the same turn."
                line = file.orders.units[clash].line if clash in file.orders.units else 0
                fix = "Put them in one file."
                raise refusal(cause, fix, line or file.orders.lines["turn"], file.source)
        self._sets[key].append(file)

    def _side_of(self, file: OrderFile) -> str:
        side, sides = file.orders.side, self._setting.nations
        if side is None:
            fix = "Add " + " or ".join(f"'side: {name}'" for name in sides) + "."
            raise file.refusal("side", "This does not say which side it is for.", fix)
        if side not in sides:
            cause = f"{shown(side)} is not a side of this scenario."
            raise file.refusal("side", cause, suggestion(side, sides))
        return side

    def _turn_of(self, file: OrderFile) -> int:
        turn, first, last = file.orders.turn, self._first_turn, self._setting.turns
        if turn is None:
            cause = "This does not say which turn it is for."
            raise file.refusal("turn", cause, f"Add a line such as 'turn: {first}'.")
        if not first <= turn <= last:
            cause = f"This scenario has no turn {turn}."
            raise file.refusal("turn", cause, f"It runs from turn {first} to turn {last}.")
        return turn


def _clash(one: Orders, other: Orders) -> str | None:
    """What would come out differently, were the two to amend each other the other way round."""
    forth, back = one.amended(other), other.amended(one)
    if forth.defaults != back.defaults:
        return "defaults"
    return next((id for id, order in forth.units.items() if order != back.units[id]), None)


def _blamed(fault: Fault, files: list[OrderFile]) -> str:
    def fits(file: OrderFile) -> tuple[bool, bool]:
        order = file.orders.units.get(fault.unit)
        lines = (order.line, *order.step_lines) if order else file.orders.lines.values()
        return fault.line in lines, order is not None

    return max(files, key=fits).source

"""Playing a record again, on a player's own machine, to see whether it holds."""

import codecs
import json
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from pbem.files.saved_report import SavedReport
from pbem.game import record
from pbem.game.journal import Remark, RolledBack, Started, TurnPlayed, advance, dice_for, seed_hash
from pbem.game.journal_words import overrides_in, stage, verdict
from pbem.game.record import Record, Step
from pbem.model.codec import codec
from pbem.model.events import Played
from pbem.model.faults import RefusedError, refusal
from pbem.model.state import Position, Result, Scenario, State
from pbem.rules.checks import check_orders
from pbem.rules.turn import start

MAX_RECORD_BYTES = 100_000_000


def verify(
    data: bytes, hash: str | None, reports: Mapping[str, bytes], seal: str | None = None
) -> list[str]:
    """Returns what was found, or raises `RefusedError` at the first difference.

    `reports` are a player's own `report.json` files by name, which the replay must pass through.
    """
    raw, game = _read(data)
    _check_seed(game, hash)
    actual = record.scenario_seal(game.scenario, game.salt)
    if seal is not None and seal.strip().lower() != actual:
        raise refusal(f"The scenario's seal is {actual}, but you were sent {seal}.")
    unmatched = {name: _position_in(name, report) for name, report in reports.items()}
    for state in _replay(game):
        sides = [state.position(side) for side in state.forces]
        unmatched = {name: seen for name, seen in unmatched.items() if seen not in sides}
    _check_seals(raw, game)
    if not state.result:
        raise refusal("The record stops before the end of the game.")
    if unmatched:
        name, seen = next(iter(unmatched.items()))
        raise refusal(f"{name} shows a position before turn {seen.turn} that the record never had.")
    return [
        f"The record of {game.game} is verified.",
        *_promise(f"The seed's SHA-256 is {game.seed_sha256}.", hash is not None),
        *_promise(f"The scenario's seal is {actual}.", seal is not None),
        *_findings(game, state.result, len(reports)),
    ]


def _promise(stated: str, checked: bool) -> list[str]:
    return [
        stated,
        f"{'It matches' if checked else 'Compare it with'} the one in your opening report.",
    ]


def _findings(game: Record, result: Result, reports: int) -> list[str]:
    played = [step for step in game.steps if isinstance(step.entry, TurnPlayed)]
    rolls = sum(line.startswith("increment") for step in played for line in step.outcome)
    overrides = [
        f"{_where(step)}: {line}" for step in game.steps for line in overrides_in(step.entry)
    ]
    lines = [
        "The host chose the seed, and could have tried it out." if game.seed_chosen else "",
        f"Turns replayed: {len(played)}. Attack rolls checked: {rolls}.",
        f"Reports of yours that agree with it: {reports}." if reports else "",
        f"At its end, {verdict(result)}.",
        "The referee's overrides:" if overrides else "The referee made no overrides.",
        *(f"  {line}" for line in overrides),
    ]
    return [line for line in lines if line]


def _read(data: bytes) -> tuple[dict[str, Any], Record]:
    if len(data) > MAX_RECORD_BYTES:
        raise refusal(f"This is over a record's limit of {MAX_RECORD_BYTES // 10**6} MB.")
    try:
        raw = codec(dict[str, Any]).validate_json(data.removeprefix(codecs.BOM_UTF8))
        if isinstance(found := raw.get("format"), int) and found > record.FORMAT:
            raise refusal(f"This record is in format {found}.", "Upgrade pbem to read it.")
        return raw, codec(Record).validate_json(json.dumps(raw))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"][:3]))
        cause = f"This is not a game record: {where}{': ' if where else ''}{first['msg']}."
        raise refusal(cause, "Use the file attached to the 'Game over' mail.") from None


def _position_in(name: str, report: bytes) -> Position:
    try:
        return SavedReport.parse(report).position
    except ValueError:
        raise refusal(f"{name} is not a player's report.json.") from None


def _check_seed(game: Record, hash: str | None) -> None:
    actual = seed_hash(game.seed)
    for claimed, whose in ((game.seed_sha256, "the record states"), (hash, "you were sent")):
        if claimed is not None and claimed.strip().lower() != actual:
            raise refusal(f"The seed's SHA-256 is {actual}, but {whose} {claimed}.")


def _where(step: Step) -> str:
    return stage(step.turn, step.revision)


def _replay(game: Record) -> Iterator[State]:
    if not game.steps or not isinstance(game.steps[0].entry, Started):
        raise refusal("The record does not begin with the start of the game.")
    replay = _Replay(game)
    for step in game.steps:
        try:
            played = replay.take(step)
        except RefusedError as error:
            raise refusal(f"{_where(step)} cannot be replayed: {error.faults[0].cause}") from None
        except Exception as error:  # a changed record can hold anything
            cause = f"{_where(step)} cannot be replayed: it makes no sense to the rules"
            raise refusal(f"{cause} ({type(error).__name__}).") from error
        if played:
            _compare(game, step, record.outcome(played))
            yield played.state


class _Replay:
    def __init__(self, game: Record) -> None:
        self._game = game
        self._states: dict[int, State] = {}
        """Each turn as it last stood while open."""
        self._rollbacks: list[RolledBack] = []
        self._state: State | None = None

    def take(self, step: Step) -> Played | None:
        entry, state = step.entry, self._state
        if isinstance(entry, Remark):
            return None
        if state is None:
            scenario = codec(Scenario).validate_json(json.dumps(self._game.scenario))
            played = Played(start(scenario), {})
        elif isinstance(entry, RolledBack):
            self._rollbacks.append(entry)
            played = Played(self._states[entry.turn], {})
        elif isinstance(entry, Started) or state.result or step.turn != state.turn:
            raise refusal("It is out of its place.")
        else:
            if isinstance(entry, TurnPlayed):
                for side, orders in entry.orders.items():
                    if faults := check_orders(state.position(side), orders):
                        raise RefusedError(faults)
            played = advance(state, entry, dice_for(self._game.seed, state.turn, self._rollbacks))
        self._state = played.state
        if not played.state.result:
            self._states[played.state.turn] = played.state
        return played


def _compare(game: Record, step: Step, replayed: list[str]) -> None:
    for stated, found in zip_longest(step.outcome, replayed, fillvalue="nothing more"):
        if stated != found:
            where = "The start" if isinstance(step.entry, Started) else _where(step)
            raise refusal(
                f"{where} differs. The record says '{stated}', but replay gives '{found}'.",
                f"It was written by {game.program}; another release may rule otherwise.",
            )


def _check_seals(raw: dict[str, Any], game: Record) -> None:
    parts = ["The scenario or the heading", *(_where(step) for step in game.steps)]
    for part, stated, found in zip_longest(parts, game.seals, record.seals(raw)):
        if stated != found:
            raise refusal(f"{part or 'Its end'} has been changed since the record was written.")

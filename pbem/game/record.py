"""The record of a finished game: all that is needed to play it again, and what came of it."""

import hashlib
import hmac
import json
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

from pbem.board.hexes import label
from pbem.game.journal import Entry, Remark, seed_hash
from pbem.game.moments import events_at, state_at
from pbem.model.codec import codec
from pbem.model.events import Attack, Played
from pbem.model.scenario import REFEREE
from pbem.store import Game, Store, unpack

FORMAT = 1
_SEAL_DIGITS = 48  # so that it cannot be taken for the seed's hash


@dataclass(frozen=True, slots=True)
class Step:
    turn: int
    revision: int
    entry: Entry
    outcome: tuple[str, ...]
    """Every roll, and where everything then stood."""


@dataclass(frozen=True, slots=True)
class Record:
    format: int
    program: str
    game: str
    seed: str
    seed_sha256: str
    seed_chosen: bool
    salt: str
    steps: tuple[Step, ...]
    scenario: dict[str, Any]
    """Just as it was stored and sealed, whichever release writes the record."""
    seals: tuple[str, ...] = ()
    """They show a change that replay would not, such as to a briefing or a remark."""


def file_name(game: str) -> str:
    return f"{game}-record.json"


def of_game(store: Store, game: Game, last_moment: int) -> Record:
    steps = []
    for moment in store.moments.all(game=game.id):
        if moment.id <= last_moment:
            entry, lines = unpack(Entry, moment.entry), []
            if not isinstance(entry, Remark):
                lines = outcome(Played(state_at(store, moment.id), events_at(store, moment.id)))
            turn = moment.next_turn if moment.kind == "start" else moment.turn
            steps.append(Step(turn, moment.revision, entry, tuple(lines)))
    return Record(
        format=FORMAT,
        program=f"pbem {version('pbem')}",
        game=game.name,
        seed=game.seed,
        seed_sha256=seed_hash(game.seed),
        seed_chosen=game.seed_chosen,
        salt=game.salt,
        steps=tuple(steps),
        scenario=scenario_data(store, game),
    )


def scenario_data(store: Store, game: Game) -> dict[str, Any]:
    data: dict[str, Any] = unpack(dict[str, Any], store.scenarios[game.id])
    return data


def scenario_seal(scenario: dict[str, Any], salt: str) -> str:
    """It binds the host to the scenario from the start, and tells nothing without the salt."""
    text = json.dumps(scenario, sort_keys=True)
    return hmac.digest(salt.encode(), text.encode(), "sha256").hex()[:_SEAL_DIGITS]


def outcome(played: Played) -> list[str]:
    state = played.state
    lines = [
        f"increment {event.increment}: {', '.join(event.attackers) or 'mines'} attack "
        f"{', '.join(event.targets) or label(event.hex)} at {roll.odds}, "
        f"die {roll.die}{roll.modifier:+}, {roll.result}"
        for event in played.events.get(REFEREE, ())
        if isinstance(event, Attack)
        for roll in event.rolls or ()
    ]
    lines += [
        f"{id} is in {label(unit.hex)}, {unit.status}, with {unit.hits:g} hits"
        for id, unit in state.units().items()
    ]
    if result := state.result:
        totals = ", ".join(f"{side} {result.total(side):g}" for side in result.scores)
        lines.append(f"the winner is {result.winner or 'nobody'} ({totals}): {result.reason}")
    return lines


def seals(data: dict[str, Any]) -> list[str]:
    """A chain of hashes over the record as JSON: first all but its steps, then each step."""
    head = {name: value for name, value in data.items() if name not in ("steps", "seals")}
    chain = [""]
    for part in (head, *data["steps"]):
        text = chain[-1] + json.dumps(part, sort_keys=True)
        chain.append(hashlib.sha256(text.encode()).hexdigest())
    return chain[1:]


def write(record: Record) -> bytes:
    data = json.loads(codec(Record).dump_json(record))
    return codec(Record).dump_json(replace(record, seals=tuple(seals(data))), indent=1)

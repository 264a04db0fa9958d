"""The last mail of a game: the result, both briefings, the true maps, the seed and the record."""

from dataclasses import replace

from pbem.game import record
from pbem.game.journal import seed_hash
from pbem.game.journal_words import verdict
from pbem.game.letters import Disclosure, indented, quoted
from pbem.game.moments import state_at, view_at
from pbem.model.scenario import REFEREE
from pbem.model.state import Result, State
from pbem.model.wording import unwrapped
from pbem.report.document import Document
from pbem.report.maps import overview
from pbem.report.notice import render_notice
from pbem.report.words.phrases import side_name
from pbem.store import Game, Letter, Store


def disclosure(store: Store, game: Game, letter: Letter, content: Disclosure) -> Document:
    files = {}
    for id in content.maps:
        moment = store.moments[id]
        name = f"turn-{moment.turn:02}" if moment.kind == "turn" else "start"
        files[f"true-map-{name}.png"] = overview(view_at(store, game, moment, REFEREE)).data
    state = state_at(store, letter.moment)
    parts = ["The true map of each turn is attached."]
    if content.first and state.result:
        name = record.file_name(game.name)
        files[name] = record.write(record.of_game(store, game, letter.moment))
        parts = [*_outcome(state, state.result), *parts, *_proof(game.seed, name)]
    return replace(render_notice(letter.headline, "\n\n".join(parts)), attachments=files)


def _outcome(state: State, result: Result) -> list[str]:
    parts = [f"The game is over, and {verdict(result)}."]
    for side, force in state.forces.items():
        scores = [f"{score.points:5g}  {score.reason}" for score in result.scores[side]]
        parts += [
            f"The {side_name(side)} score: {result.total(side):g}",
            indented("\n".join(scores)),
        ]
        parts += [
            f"The {side_name(side)} briefing:",
            quoted(unwrapped(force.side.briefing) or "None."),
        ]
    return [part for part in parts if part]


def _proof(seed: str, name: str) -> list[str]:
    return [
        "The dice came from this seed:",
        indented(seed),
        "Its SHA-256 should be the one in your opening report:",
        indented(seed_hash(seed)),
        "The record of the game is attached too. To replay it, check every roll and list the "
        "referee's overrides, take the hash and the seal from your opening report and run:",
        indented(f"pbem verify {name} --hash HASH --seal SEAL"),
    ]

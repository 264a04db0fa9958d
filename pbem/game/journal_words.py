"""The journal in words, for the history, the archive and `pbem verify`."""

from pbem.board.hexes import label
from pbem.game.journal import Edited, Ended, Entry, Remark, RolledBack
from pbem.model import edits
from pbem.model.state import Result
from pbem.report.words.phrases import side_name


def stage(turn: int, revision: int) -> str:
    return f"Turn {turn}" + (f", revision {revision}" if revision > 1 else "")


def verdict(result: Result) -> str:
    outcome = f"the {side_name(result.winner)} side wins" if result.winner else "it is a draw"
    return f"{outcome}: {result.reason}"


def overrides_in(entry: Entry) -> list[str]:
    """What the referee did, in words. Not for a player while the game runs."""
    match entry:
        case Edited():
            return [_write_edit(edit) for edit in entry.edits]
        case RolledBack():
            return [f"rollback {entry.turn}{' reroll' if entry.reroll else ''}"]
        case Ended(by_referee=True):
            return [f"end {entry.winner or ('' if entry.by_score else 'draw')}".rstrip()]
        case Remark():
            return [entry.text]
    return []


def _write_edit(edit: edits.Edit) -> str:
    """As the referee's command."""
    match edit:
        case edits.MoveUnit():
            return f"move {edit.unit} {label(edit.hex)}"
        case edits.SetHits():
            return f"hits {edit.unit} {edit.hits:g}"
        case edits.AddUnit():
            return f"add {edit.side} {edit.unit} {edit.counter.type} {label(edit.hex)}"
        case edits.RemoveUnit() | edits.Reveal():
            return f"{edit.kind} {edit.unit}"
        case edits.SetTerrain():
            return f"terrain {label(edit.hex)} {edit.terrain.words}"
        case edits.SetMines():
            return f"mine {label(edit.hex)} {edit.side if edit.laid else 'off'}".rstrip()
        case edits.SetSpotting():
            return f"spotting {'-'.join(map(str, edit.ranges))}"

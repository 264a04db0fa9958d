"""The referee's hand in a game: edits, rollback, and pausing."""

from collections.abc import Sequence
from datetime import datetime

from pbem.game import filing, timetable
from pbem.game.journal import Edited, Remark, RolledBack
from pbem.game.match import Match, open_match
from pbem.game.moments import state_at
from pbem.game.turns import open_turn, send_report
from pbem.model.edits import Edit
from pbem.model.events import Played
from pbem.model.faults import refusal
from pbem.store import Moment, Phase, Store


def edit(match: Match, edits: Sequence[Edit]) -> list[str]:
    """Returns the sides whose picture changed. The other hears nothing."""
    match.must_be_in_play()
    game, before = match.game, match.state
    played = match.advance(Edited(tuple(edits)))
    headline = f"Turn {game.turn}: the position has changed"
    changed = [
        seat
        for seat in match.players
        if played.events.get(seat.name)
        or played.state.position(seat.name) != before.position(seat.name)
    ]
    for seat in changed:
        note = f"The referee has changed the position at the start of turn {game.turn}."
        send_report(match, seat, headline, note, filing.drop_impossible(match, seat))
    send_report(match, match.referee, headline)
    return [seat.name for seat in changed]


def roll_back(match: Match, turn: int, reroll: bool) -> None:
    """Open a turn again as it stood just before it ran, with any edits made until then."""
    game, store = match.game, match.store
    undone = _first_to_undo(match, turn)
    revision = undone.revision if undone else game.revision
    drafts = {seat.name: filing.filed(match, seat, turn, revision) for seat in match.players}
    state = state_at(store, undone.parent) if undone else match.state
    if undone:
        store.moments.discard_from(undone)
        for seat in match.seats.values():
            match.cancel_letters(seat, lambda one: one.moment >= undone.id and one.kind != "notice")
    match.record(RolledBack(turn, reroll), Played(state, {}), reopens=True)
    revealed = game.phase is Phase.OVER
    if revealed:
        game.phase = Phase.RUNNING
    open_turn(match)
    notes = [
        f"The referee has rolled the game back: turn {turn} is open again, as revision "
        f"{game.revision}. The dice will be {'rolled anew' if reroll else 'the same'}.",
        "The game had ended, so its seed and secrets may be known to all." if revealed else "",
    ]
    for seat in match.seats.values():
        draft = drafts.get(seat.name)
        if draft and seat.address:
            filing.keep(match, seat, draft)
        kept = (
            "Your orders for it are on file as a draft, which 'status' shows. Amend them, or "
            "reply with the one word 'ready' to let them stand."
        )
        send_report(match, seat, f"Turn {turn} rolled back", *notes, kept if draft else "")


def _first_to_undo(match: Match, turn: int) -> Moment | None:
    game = match.game
    moments = match.store.moments.all(game=game.id, discarded=False)
    closings = [one for one in moments if one.kind in ("turn", "end")]
    if game.phase is Phase.INVITED or (game.phase is Phase.OVER and not match.state.result):
        raise refusal("The game has not begun.")
    undone = next((one for one in closings if one.turn == turn), None)
    if undone is None and (turn != game.turn or game.phase is Phase.OVER):
        first = closings[0].turn if closings else game.turn
        last = closings[-1].turn if game.phase is Phase.OVER else game.turn
        fix = f"Name one from {first} to {last}."
        raise refusal(f"Turn {turn} has not been played, so it cannot be rolled back.", fix)
    return undone


def pause(match: Match, why: str = "The referee has paused the game.", advice: str = "") -> None:
    match.must_be_in_play()
    if match.game.phase is Phase.PAUSED:
        raise refusal("The game is already paused.")
    match.game.phase, match.game.forced = Phase.PAUSED, False
    match.record(Remark(why))
    effect = "Orders are still taken, but no turn runs and no deadline passes until it is resumed."
    match.tell(match.players, "Paused", f"{why} {effect}", advice)


def pause_all(store: Store, now: datetime, why: str) -> list[str]:
    """Returns the names of the games that were running."""
    games = store.games.all(phase=Phase.RUNNING)
    for game in games:
        with open_match(store, game.id, now) as match:
            advice = (
                f"Turn {game.turn} is open, and anything later may be lost. Write 'status' to see "
                "what is on file, and 'resend' for the report."
            )
            pause(match, why, advice)
            match.tell([match.referee], "Paused", why, advice, "To go on, write 'resume'.")
    return [game.name for game in games]


def resume(match: Match) -> None:
    match.must_be_in_play()
    if match.game.phase is not Phase.PAUSED:
        raise refusal("The game is not paused.")
    match.game.phase, match.game.trouble = Phase.RUNNING, ""
    match.record(Remark("The referee has resumed the game."))
    timetable.restart_clock(match)
    for seat in match.players:
        due = timetable.due_sentence(match)
        match.tell([seat], "Resumed", "The game goes on.", filing.standing(match, seat), due)

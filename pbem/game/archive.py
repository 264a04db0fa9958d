"""A game's history, in the form from which its static site is made."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from pbem.files.orders.writing import write_orders
from pbem.game import history, record
from pbem.game.drawing import Press
from pbem.game.journal import Entry, TurnPlayed, seed_hash
from pbem.game.journal_words import overrides_in
from pbem.game.match import Match, game_named
from pbem.game.moments import view_at
from pbem.model.faults import refusal
from pbem.model.scenario import REFEREE
from pbem.report.viewer.archive import write_archive
from pbem.report.viewer.history import Chapter, History
from pbem.store import Letter, Moment, Phase, Seat, unpack


def write_site(press: Press, now: datetime, names: list[str], seat: str | None, out: Path) -> Path:
    """Of the games named, or else of all that have ended. Returns the page to open."""
    store = press.store
    games = [game_named(store, name) for name in names] or store.games.all(phase=Phase.OVER)
    matches = [Match(store, game, now) for game in games]
    histories = [_history(one, press, seat) for one in matches if names or _is_disclosed(one)]
    if not histories:
        raise refusal("No game has ended yet.", "For a running one, give --game and --seat.")
    return write_archive(out, histories)


def _is_disclosed(match: Match) -> bool:
    return match.game.phase is Phase.OVER and match.state.result is not None


def _history(match: Match, press: Press, seat: str | None) -> History:
    """Of every seat once the game is over. Until then, of the one seat named."""
    game = match.game
    facts = {"Seed's SHA-256": seed_hash(game.seed)}
    if _is_disclosed(match):
        data = record.write(record.of_game(match.store, game, game.moment))
        chapters = _chapters(match, press, list(match.seats.values()))
        facts["Seed"] = game.seed
        return History(game.name, chapters, facts, {record.file_name(game.name): data})
    if seat is None:
        fix = f"Name one with --seat: {', '.join(match.seats)}."
        raise refusal(f"{game.name} has not ended, so its archive holds one seat's view.", fix)
    reader = match.referee if seat.lower() == REFEREE else match.player(seat)
    if match.hidden_from(reader):
        raise refusal(f"The referee of {game.name} also plays, so he gets no true view.")
    return History(game.name, _chapters(match, press, [reader]), facts, _open_orders(match, reader))


def _open_orders(match: Match, reader: Seat) -> dict[str, bytes]:
    """They belong to no chapter yet."""
    game = match.game
    return {
        f"{game.name}-{seat.name}-turn-{game.turn}-orders.txt": versions.encode()
        for seat in (match.players if reader is match.referee else [reader])
        if (versions := _versions(match, seat, game.turn, game.revision))
    }


def _versions(match: Match, seat: Seat, turn: int, revision: int) -> str:
    filings = match.store.filings.all(seat=seat.id, turn=turn, revision=revision)
    return "\n\n".join(history.write_filing(match, filed) for filed in filings)


def _chapters(match: Match, press: Press, seats: list[Seat]) -> Iterator[Chapter]:
    sees_all = match.referee in seats
    letters: dict[int, dict[str, Letter]] = {}
    for seat in seats:
        for moment, letter in history.reports(match, seat):
            letters.setdefault(moment.id, {}).setdefault(seat.name, letter)
    overrides: list[str] = []
    for moment in match.store.moments.all(game=match.game.id):
        entry = unpack(Entry, moment.entry)
        if sees_all or moment.kind == "rollback":
            overrides += overrides_in(entry)
        sent = letters.get(moment.id, {})
        # An edit that a side did not see sent it no report, and leaves no trace in its archive.
        if sent or (sees_all and moment.kind == "end"):
            names = [seat.name for seat in seats]
            yield Chapter(
                views={name: view_at(match.store, match.game, moment, name) for name in names},
                reports={name: press.document(letter).files() for name, letter in sent.items()},
                orders=_orders(match, moment, entry, match.players if sees_all else seats),
                overrides=tuple(overrides) or _unexplained(moment),
                revision=moment.revision if moment.kind == "turn" else moment.next_revision,
                discarded=moment.discarded,
            )
            overrides = []


def _unexplained(moment: Moment) -> tuple[str, ...]:
    words = {"edit": "The referee changed the position.", "end": "The players ended the game."}
    return (words[moment.kind],) if moment.kind in words else ()


def _orders(match: Match, moment: Moment, entry: Entry, seats: list[Seat]) -> dict[str, str]:
    """Every version that was on file for the turn that this moment closed, played or not."""
    if moment.kind not in ("turn", "rollback", "end"):
        return {}
    texts = {}
    for seat in seats:
        versions = _versions(match, seat, moment.turn, moment.revision)
        if isinstance(entry, TurnPlayed):
            texts[seat.name] = versions or write_orders(entry.orders[seat.name])
        elif versions:
            texts[seat.name] = f"# These were never played.\n{versions}"
    return texts

"""The referee's edits. Each adds to the session's, which apply together."""

from pbem.board.hexes import Hex, parse_hex
from pbem.board.terrain import Terrain
from pbem.files.mistakes import MistakeError
from pbem.files.text import folded, keyword
from pbem.files.vocabulary import checked_name
from pbem.game.starting import scenario_of
from pbem.inbox.registry import WORD, Role, Trait, command
from pbem.inbox.session import Session
from pbem.model import edits
from pbem.model.faults import refusal
from pbem.model.units import HITS_TO_DESTROY
from pbem.model.wording import shown, suggestion

_EDIT = Trait.EDIT | Trait.TRUE_VIEW
_HEX = r"([a-z]{1,2}\d{1,3})"


def _hex(text: str) -> Hex:
    if (hex := parse_hex(text)) is None:
        raise refusal(f"{shown(text)} is not a hex.")
    return hex


@command("move UNIT HEX", Role.REFEREE, rf" {WORD} (?:to )?{_HEX}", "move pz1 D4", _EDIT)
def move(session: Session, unit: str, hex: str) -> None:
    """Puts a unit in that hex."""
    session.edits.append(edits.MoveUnit(folded(unit), _hex(hex), session.line))


@command(
    "hits UNIT N", Role.REFEREE, rf" {WORD} (\d{{1,2}}(?:\.\d{{1,3}})?)", "hits pz1 1.5", _EDIT
)
def hits(session: Session, unit: str, count: str) -> None:
    """Sets a unit's hits. 4 destroys it, and fewer brings a destroyed one back."""
    if float(count) > HITS_TO_DESTROY or float(count) % 0.5:
        raise refusal(f"A unit cannot have {count} hits.", "Give 0 to 4, in halves.")
    session.edits.append(edits.SetHits(folded(unit), float(count), session.line))


@command(
    "add SIDE UNIT TYPE HEX",
    Role.REFEREE,
    rf" {WORD} {WORD} {WORD} (?:at |in )?{_HEX}",
    "add german pz9 panther A1",
    _EDIT,
)
def add(session: Session, side: str, unit: str, type: str, hex: str) -> None:
    """Brings in a new unit, under an id that is not in use."""
    match = session.match
    side = match.player(side).name
    nation = match.state.setting.nations[side]
    counters = scenario_of(match.store, match.game).counters[nation]
    if folded(type) not in counters:
        raise refusal(f"{shown(type)} is not a {nation} type.", suggestion(folded(type), counters))
    try:
        id = checked_name(unit)
    except MistakeError as mistake:
        raise refusal(mistake.cause, mistake.fix) from None
    session.edits.append(edits.AddUnit(id, side, counters[folded(type)], _hex(hex), session.line))


@command("remove UNIT", Role.REFEREE, f" {WORD}", "remove pz1", _EDIT)
def remove(session: Session, unit: str) -> None:
    """Takes a unit out of the game. It scores for nobody."""
    session.edits.append(edits.RemoveUnit(folded(unit), session.line))


@command("terrain HEX KIND", Role.REFEREE, rf" {_HEX} (\S+(?: \S+)?)", "terrain D4 woods", _EDIT)
def terrain(session: Session, hex: str, kind: str) -> None:
    """Changes the map: clear, woods, town, slope, hilltop, hilltop woods, hilltop town, gully,
    ford, swamp or pond."""
    found = Terrain.__members__.get(keyword(kind).upper())
    if found is None:
        fix = suggestion(folded(kind), (terrain.words for terrain in Terrain))
        raise refusal(f"{shown(kind)} is not a kind of terrain.", fix)
    session.edits.append(edits.SetTerrain(_hex(hex), found, session.line))


@command("mine HEX [SIDE|off]", Role.REFEREE, rf" {_HEX}(?: {WORD})?", "mine D3 russian", _EDIT)
def mine(session: Session, hex: str, side: str | None) -> None:
    """Lays a minefield that only that side knows of, or neither. 'off' lifts one."""
    laid = (side or "").lower() != "off"
    told = session.match.player(side).name if side and laid else ""
    session.edits.append(edits.SetMines(_hex(hex), laid, told, session.line))


@command("reveal UNIT", Role.REFEREE, f" {WORD}", "reveal gun1", _EDIT | Trait.CONFIRMED)
def reveal(session: Session, unit: str) -> None:
    """Shows the enemy that unit's type and hex."""
    session.edits.append(edits.Reveal(folded(unit), session.line))


@command(
    "spotting A-B-C",
    Role.REFEREE,
    r" (\d\d?) ?[-/, ] ?(\d\d?) ?[-/, ] ?(\d\d?)",
    "spotting 10-6-3",
    Trait.EDIT,
)
def spotting(session: Session, movement: str, unit_class: str, type: str) -> None:
    """Sets the ranges at which movement, class and type are made out."""
    ranges = (int(movement), int(unit_class), int(type))
    if not ranges[0] >= ranges[1] >= ranges[2]:
        raise refusal("The longest range must come first.", "For example: spotting 15-10-5")
    session.edits.append(edits.SetSpotting(ranges, session.line))

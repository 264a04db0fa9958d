"""What a side is fighting for, and how it came out."""

from collections.abc import Iterator

from pbem.board.hexes import label
from pbem.model.counters import UnitClass
from pbem.model.scenario import REFEREE, Objective
from pbem.model.state import Force, Result
from pbem.model.wording import counted, listed, unwrapped
from pbem.report.page.blocks import (
    Block,
    Callout,
    Heading,
    Line,
    Paragraph,
    Points,
    Quotation,
    Tallies,
    Tally,
    Tone,
    plain,
    strong,
)
from pbem.report.words.phrases import FEW, area, side_name
from pbem.view import View

_CLASSES: dict[str, str] = {
    UnitClass.TANK: "tank",
    UnitClass.TRANSPORT: "transport",
    UnitClass.INFANTRY: "infantry unit",
    UnitClass.GUN: "gun",
}


def situation(view: View) -> Iterator[Block]:
    """What both sides know from the start."""
    setting = view.setting
    yield Heading("The battle")
    if setting.description.strip():
        yield _prose(setting.description)
    size = f"{setting.board.columns} by {setting.board.rows} hexes"
    length = counted(setting.turns, "turn")
    yield Paragraph(f"{view.rules.title} rules, for {length}, on a map of {size}.")


def _prose(text: str) -> Quotation:
    return Quotation(unwrapped(plain(text).strip()))


def briefing(view: View, force: Force) -> Iterator[Block]:
    side = force.side
    yield Heading(f"{side_name(side.name)} task" if view.seat == REFEREE else "Your task")
    if side.briefing.strip() and view.turn <= 1:
        yield _prose(side.briefing)
    yield Points(list(_conditions(force)))
    small_print = ["The higher score wins, and no score is shown before the end."]
    if side.victory.hold:
        small_print.append("A hex is held by the side that last began or ended a turn in it.")
        small_print.append("A side left alone on the field holds them all.")
    if view.seat != REFEREE:
        small_print.append("The enemy's conditions are secret, and may differ.")
    if view.turn <= 1:
        yield Paragraph(" ".join(small_print), small=True)


def _points(points: float) -> str:
    return counted(points, "point")


def _conditions(force: Force) -> Iterator[Line]:
    victory = force.side.victory
    for objective in victory.hold:
        yield _objective(force, objective)
    for exit in victory.exits:
        who = listed((_CLASSES[unit_class] for unit_class in exit.classes), "or") or "unit"
        words = f"{_points(exit.points)} for each {who} that leaves by the {exit.edge} edge."
        yield Line(words, label="Break through")
    if any(victory.kills.values()):
        yield Line(_kills(victory.kills), label="Destroy the enemy")
    if victory.bonus:
        yield Line(f"{_points(victory.bonus)} from the start.", label="Handicap")
    if force.side.panic:
        words = f"level {force.side.panic} of 5. A unit may fail to move or fire as ordered."
        yield Line(words, Tone.ALERT, label="Panic")


def _objective(force: Force, objective: Objective) -> Line:
    hexes = objective.hexes
    where = listed(map(label, hexes)) if len(hexes) <= FEW else area(hexes)
    each = "each hex of " if len(hexes) > FEW else "each of " if len(hexes) > 1 else ""
    words = f"{_points(objective.points)} for {each}{where}, if held at the end."
    manned = {unit.hex for unit in force.units.values() if unit.on_map}
    if held := [label(hex) for hex in hexes if hex in manned]:
        words += f" Occupied now: {listed(held)}."
    return Line(words, label=f"Hold {objective.name}".strip())


def _kills(kills: dict[str, float]) -> str:
    names = {**_CLASSES, "any": "other unit" if len(kills) > 1 else "unit"}
    ranked = sorted(kills, key=lambda what: (what == "any", what in names, -kills[what], what))
    return (
        listed(f"{_points(kills[what])} for each {names.get(what, what)}" for what in ranked) + "."
    )


def verdict(view: View, result: Result) -> str:
    if result.winner is None:
        return "a draw"
    if view.seat == REFEREE:
        return f"{side_name(result.winner)} victory"
    return "victory" if result.winner == view.seat else "defeat"


def outcome(view: View, result: Result) -> Iterator[Block]:
    tone = {view.seat: Tone.GAIN, None: Tone.PLAIN}.get(result.winner, Tone.LOSS)
    words = f"The {side_name(result.winner)} side wins." if result.winner else "Neither side wins."
    words = f"{strong(words)} The game is over: {result.reason}."
    yield Callout(words, Tone.PLAIN if view.seat == REFEREE else tone)
    sides = sorted(result.scores, key=lambda side: (side != view.seat, side))
    if sides:
        yield Heading("Final score")
        yield Tallies([Tally(f"{result.total(s):g}", f"{side_name(s)} points") for s in sides])
    lines = [
        Line(f"{_points(score.points)} ({score.reason}).", label=f"{side_name(side)} side")
        for side in sides
        for score in result.scores[side]
    ]
    if lines:
        yield Points(lines)

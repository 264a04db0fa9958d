"""Draws attacks: a burst on each hex that was struck, and a line from each gun."""

from typing import NamedTuple

from pbem.board.hexes import STEPS, Direction, Hex, distance, label
from pbem.model.events import Attack, Mode
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.action import Action
from pbem.report.maps.grid import Point, bearing, polar
from pbem.report.maps.liveries import Livery
from pbem.report.maps.sheet import Sheet

_TAG = 17


class Shot(NamedTuple):
    attacker: str
    """Empty for unseen fire, whose `origin` only stands for its direction."""
    origin: Hex
    target: Hex
    ink: inks.Ink
    lobbed: bool


def _shots(attack: Attack, ink: inks.Ink) -> list[Shot]:
    guns = list(zip(attack.attackers, attack.origins, strict=True))
    guns += [("", attack.hex + 2 * STEPS[list(Direction).index(way)]) for way in attack.directions]
    lobbed = attack.mode is Mode.INDIRECT
    return [Shot(gun, hex, attack.hex, ink, lobbed) for gun, hex in guns if hex != attack.hex]


def _keeping_right(sheet: Sheet, shot: Shot) -> tuple[Point, Point]:
    """So that fire and its answer lie side by side."""
    start, end = sheet.at(shot.origin), sheet.at(shot.target)
    aside, right = 0.15 * sheet.grid.radius, bearing(start, end) + 90
    return polar(aside, right, start), polar(aside, right, end)


class Gunfire:
    def __init__(self, action: Action, liveries: dict[str, Livery]) -> None:
        self._hurt = dict.fromkeys(action.explosions, True)
        self._kind = "some_fire" if action.thin else "fire"
        shots = []
        for attack in action.attacks:
            self._hurt[attack.hex] = self._hurt.get(attack.hex, False) or bool(attack.hits)
            shots += _shots(attack, liveries[attack.side].line if attack.side else inks.BLACK)
        self._shots = list(dict.fromkeys(shots))

    def draw_under(self, sheet: Sheet, occupied: set[Hex]) -> None:
        """Most of it goes beneath the counters, so that their names can still be read."""
        for hex, hurt in self._hurt.items():
            sheet.shown.add("hit" if hurt else "miss")
            size = 1.35 if hex in occupied else 0.65
            sheet.mark(marks.burst(round(sheet.grid.radius * size), hurt), hex)
        for shot in self._shots:
            sheet.shown.add("indirect" if shot.lobbed else self._kind)
            if distance(shot.origin, shot.target) > 1:
                start, end = _keeping_right(sheet, shot)
                sheet.fire(start, end, shot.ink, shot.lobbed)
                sheet.arrow(start, end, shot.ink, 1.2)

    def draw_over(self, sheet: Sheet) -> None:
        for shot in self._shots:
            if distance(shot.origin, shot.target) == 1:
                sheet.arrow(*_keeping_right(sheet, shot), shot.ink, 0.75)
            elif not shot.attacker:
                sheet.shown.add("unseen")
                (x, y), (to_x, to_y) = sheet.at(shot.origin), sheet.at(shot.target)
                # Between two hexes, so that it is not taken for the gun's position.
                point = x + (to_x - x) / 4, y + (to_y - y) / 4
                sheet.put(marks.tag("?", max(sheet.size.band, 9), shot.ink), point)

    def name_far_ends(self, sheet: Sheet) -> None:
        """Where a line of fire runs off the sheet, say what is at its other end."""
        placed: list[Point] = []
        for shot in self._shots:
            start, end = sheet.at(shot.origin), sheet.at(shot.target)
            incoming = sheet.inside.holds(end)
            if not shot.attacker or incoming == sheet.inside.holds(start):
                continue
            if incoming:
                point, words = sheet.exit(end, start), f"from {label(shot.origin)}"
            else:
                point, words = sheet.exit(start, end), f"to {label(shot.target)}"
            if all(
                abs(point[0] - x) > 5 * _TAG or abs(point[1] - y) > 1.5 * _TAG for x, y in placed
            ):
                placed.append(point)
                sheet.label(marks.tag(words, _TAG, shot.ink), point)

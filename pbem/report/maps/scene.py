"""Puts one moment of a battle on a sheet, from the ground up."""

from collections import Counter, defaultdict
from operator import attrgetter

from pbem.board.hexes import Hex
from pbem.model.knowledge import FeatureKind
from pbem.model.units import Status
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.action import Action
from pbem.report.maps.counters import Piece
from pbem.report.maps.gunfire import Gunfire
from pbem.report.maps.pieces import Tray
from pbem.report.maps.sheet import Sheet
from pbem.view import Frame, View

_EXTRAS = ("hits", "passenger", "dug_in", "destroyed")
_BESIDE = ((0, 0.72), (-0.8, 0.3), (0.8, 0.3), (-0.8, -0.3))
"""Where features go, in turn, when the middle of their hex is taken."""


class Scene:
    def __init__(self, view: View, frame: Frame, action: Action) -> None:
        self._frame, self._action, self._tray = frame, action, Tray(view)
        self._gunfire = Gunfire(action, self._tray.liveries)
        self.stacks: dict[Hex, list[Piece]] = defaultdict(list)
        self._shown: set[str] = set()
        self._gather_contacts()
        self._gather_units(view.turn if frame is view.end else 0)
        pieces = [piece for pieces in self.stacks.values() for piece in pieces]
        self._shown.update(name for name in _EXTRAS if any(map(attrgetter(name), pieces)))

    def _gather_contacts(self) -> None:
        for id, contact in self._frame.contacts.items():
            if not contact.destroyed or id in self._action.fallen:
                self.stacks[contact.hex].append(self._tray.contact(contact))
                self._shown.add(contact.detail.name.lower())
                if not contact.in_sight and not contact.destroyed:
                    self._shown.add("lost")

    def _gather_units(self, next_turn: int) -> None:
        for id, unit in self._frame.units.items():
            if unit.carrier:
                continue
            if unit.status is Status.DUE and unit.due <= next_turn:
                piece = self._tray.unit(unit)._replace(faded=True, factors=(), note="due")
                self.stacks[unit.hex].append(piece)
                self._shown.add("due")
            elif unit.status in (Status.ACTIVE, Status.UNDEPLOYED) or id in self._action.fallen:
                self.stacks[unit.hex].append(self._tray.unit(unit))

    def draw(self, sheet: Sheet) -> None:
        self.draw_ground(sheet)
        self.draw_forces(sheet)

    def draw_close_up(self, sheet: Sheet) -> None:
        self.draw(sheet)
        self._gunfire.name_far_ends(sheet)

    def draw_ground(self, sheet: Sheet) -> None:
        """What lies under the counters."""
        for side, hexes in self._action.trails:
            sheet.shown.add("path")
            sheet.path(hexes, self._tray.liveries[side].line)
        for side, hexes in self._action.trails:
            sheet.mark(marks.dot(sheet.grid.radius, self._tray.liveries[side].line), hexes[0])
        for unit in self._frame.units.values():
            if unit.ambush and unit.on_map:
                sheet.shown.add("ambush")
                sheet.mark(marks.crosshair(sheet.grid, inks.PURPLE), unit.ambush)
                sheet.sight_line(unit.hex, unit.ambush, inks.PURPLE)
        self._gunfire.draw_under(sheet, {*self.stacks, *(f.hex for f in self._frame.features)})
        self._features(sheet, beside=False)

    def draw_forces(self, sheet: Sheet) -> None:
        sheet.shown |= self._shown
        for hex in sorted(self.stacks, key=lambda hex: sheet.at(hex)[::-1]):
            pieces = self.stacks[hex]
            sheet.stack(sorted(pieces, key=lambda piece: not piece.faded), hex)
        self._features(sheet, beside=True)
        self._gunfire.draw_over(sheet)

    def _features(self, sheet: Sheet, beside: bool) -> None:
        """One lies in the middle of an empty hex. The rest are drawn small, around it."""
        taken = Counter(dict.fromkeys(self.stacks, 1))
        for feature in self._frame.features:
            hex, kind, place = feature.hex, feature.kind, taken[feature.hex]
            if kind is FeatureKind.WRECK and any(p.destroyed for p in self.stacks.get(hex, ())):
                continue
            taken[hex] += 1
            sheet.shown.add(kind.value)
            if beside and 0 < place <= len(_BESIDE):
                sheet.mark(marks.feature(kind, sheet.grid.radius // 2), hex, _BESIDE[place - 1])
            elif not beside and not place:
                sheet.mark(marks.feature(kind, sheet.grid.radius), hex, (0, 0.12))

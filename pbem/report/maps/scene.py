"""Puts one moment of a battle on a sheet, from the ground up."""

from collections import Counter, defaultdict

from pbem.board.hexes import Direction, Hex, label
from pbem.model.events import Attack, Mode
from pbem.model.knowledge import FeatureKind
from pbem.model.units import Status
from pbem.report.maps import marks
from pbem.report.maps import palette as inks
from pbem.report.maps.action import Action
from pbem.report.maps.counters import Piece
from pbem.report.maps.grid import Point, polar
from pbem.report.maps.pieces import Tray
from pbem.report.maps.sheet import Sheet
from pbem.view import Frame, View

_BESIDE = ((-0.8, 0.42), (-0.85, -0.2), (0.85, 0.0), (0, 0.75))
"""Where features go, in turn, when the middle of their hex is taken."""


class Scene:
    def __init__(self, view: View, frame: Frame, action: Action) -> None:
        self._view, self._frame, self._action, self._tray = view, frame, action, Tray(view)
        self.stacks: dict[Hex, list[Piece]] = defaultdict(list)
        self._shown: set[str] = set()
        self._gather_contacts()
        self._gather_units()

    def _gather_contacts(self) -> None:
        for id, contact in self._frame.contacts.items():
            if not contact.destroyed or id in self._action.fallen:
                self.stacks[contact.hex].append(self._tray.contact(contact))
                self._shown.add(contact.detail.name.lower())
                if not contact.in_sight and not contact.destroyed:
                    self._shown.add("lost")

    def _gather_units(self) -> None:
        for id, unit in self._frame.units.items():
            if unit.carrier:
                continue
            piece = self._tray.unit(unit)
            if unit.status is Status.DUE and unit.due <= self._view.turn:
                self.stacks[unit.hex].append(piece._replace(faded=True, factors=(), note="due"))
                self._shown.add("due")
            elif unit.status in (Status.ACTIVE, Status.UNDEPLOYED) or id in self._action.fallen:
                self.stacks[unit.hex].append(piece)

    def draw(self, sheet: Sheet) -> None:
        self.draw_ground(sheet)
        self.draw_forces(sheet)

    def draw_ground(self, sheet: Sheet) -> None:
        """What lies under the counters."""
        for side, hexes in self._action.trails:
            sheet.shown.add("path")
            ink = self._tray.liveries[side].line
            sheet.path(hexes, ink)
            sheet.mark(marks.dot(sheet.grid.radius, ink), hexes[0])
        self._features(sheet, beside=False)
        for unit in self._frame.units.values():
            if unit.ambush and unit.on_map:
                sheet.shown.add("ambush")
                sheet.mark(marks.crosshair(sheet.grid, inks.PURPLE), unit.ambush)
                sheet.sight_line(unit.hex, unit.ambush, inks.PURPLE)
        for attack in self._action.attacks:
            for origin in self._origins(sheet, attack):
                sheet.shown.add("indirect" if attack.mode is Mode.INDIRECT else "fire")
                sheet.fire(
                    origin, sheet.at(attack.hex), self._ink(attack), attack.mode is Mode.INDIRECT
                )

    def draw_forces(self, sheet: Sheet) -> None:
        sheet.shown |= self._shown
        for hex in sorted(self.stacks, key=lambda hex: sheet.at(hex)[::-1]):
            self._stack(sheet, hex)
        self._features(sheet, beside=True)
        for attack in self._action.attacks:
            for origin in self._origins(sheet, attack):
                sheet.arrow(origin, sheet.at(attack.hex), self._ink(attack), 1.05)
        self._bursts(sheet)

    def _stack(self, sheet: Sheet, hex: Hex) -> None:
        pieces = sorted(self.stacks[hex], key=lambda piece: (not piece.faded, not piece.destroyed))
        for piece in pieces:
            sheet.shown.update(
                name
                for name in ("hits", "passenger", "dug_in", "destroyed")
                if getattr(piece, name)
            )
        sheet.stack(pieces, hex)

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

    def _ink(self, attack: Attack) -> inks.Ink:
        return self._tray.liveries[attack.side].line if attack.side else inks.BLACK

    def _origins(self, sheet: Sheet, attack: Attack) -> list[Point]:
        """Unseen fire starts a little way off, in the direction from which it came."""
        known = [sheet.at(hex) for hex in dict.fromkeys(attack.origins) if hex != attack.hex]
        target, far = sheet.at(attack.hex), 2.7 * sheet.grid.radius
        turns = [60 * list(Direction).index(direction) for direction in attack.directions]
        return [*known, *(polar(far, turn, target) for turn in turns)]

    def _bursts(self, sheet: Sheet) -> None:
        hurt = dict.fromkeys(self._action.explosions, True)
        for attack in self._action.attacks:
            hurt[attack.hex] = hurt.get(attack.hex, False) or bool(attack.hits)
            for origin in self._origins(sheet, attack)[len(set(attack.origins) - {attack.hex}) :]:
                sheet.shown.add("unseen")
                sheet.put(marks.tag("?", sheet.size.band, self._ink(attack)), origin)
        for hex, hit in hurt.items():
            sheet.shown.add("hit" if hit else "miss")
            if hex in self.stacks:
                sheet.mark(marks.burst(round(sheet.grid.radius * 0.4), hit), hex, (0.92, 0.42))
            else:
                sheet.mark(marks.burst(round(sheet.grid.radius * 0.65), hit), hex)

    def draw_close_up(self, sheet: Sheet) -> None:
        """Where a line of fire runs off the sheet, say what is at its other end."""
        self.draw(sheet)
        placed: list[Point] = []
        for attack in self._action.attacks:
            for attacker, origin in zip(attack.attackers, attack.origins, strict=True):
                start, end = sheet.at(origin), sheet.at(attack.hex)
                incoming = sheet.inside.holds(end)
                if incoming == sheet.inside.holds(start):
                    continue
                point = sheet.exit(end, start) if incoming else sheet.exit(start, end)
                words = (
                    f"from {attacker.replace('contact-', '#')}"
                    if incoming
                    else f"to {label(attack.hex)}"
                )
                if all(abs(point[0] - x) > 80 or abs(point[1] - y) > 26 for x, y in placed):
                    placed.append(point)
                    sheet.label(marks.tag(words, 18, self._ink(attack)), point)

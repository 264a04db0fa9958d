"""One side of a scenario: its units, works and victory conditions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pbem.board.hexes import Hex, label
from pbem.files.mistakes import Faults, MistakeError
from pbem.files.scenario.areas import Bounds, Corners
from pbem.files.scenario.forms import HoldForm, SideForm, UnitForm, VictoryForm
from pbem.files.scenario.rule_data import RuleData
from pbem.files.yaml_reader import Node
from pbem.model.counters import UnitClass
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.scenario import Exit, Objective, Side, Victory
from pbem.model.state import Force
from pbem.model.units import Status, Unit
from pbem.model.wording import shown, suggestion


@dataclass(frozen=True)
class ForceBuilder:
    name: str
    form: SideForm
    node: Node
    bounds: Bounds
    data: RuleData
    turns: int
    faults: Faults

    @property
    def nation(self) -> str:
        return self.form.nation or self.name

    def build(self, enemy_nation: str) -> Force:
        form = self.form
        victory = self._victory(form.victory, enemy_nation) if form.victory else Victory()
        side = Side(self.name, self.nation, form.briefing, victory, form.panic, form.attacker)
        return Force(side, self._units(), self._works())

    @contextmanager
    def _blamed_on(self, *path: str) -> Iterator[None]:
        try:
            yield
        except MistakeError as mistake:
            mistake.line = self.node.find(*path).line
            raise

    def _area(self, area: tuple[Corners, ...], *path: str | int) -> tuple[Hex, ...]:
        with self.faults.at(self.node.find(*path).line):
            return self.bounds.hexes(area)
        return ()

    def _units(self) -> dict[str, Unit]:
        units: dict[str, Unit] = {}
        zone = self._area(self.form.zone, "zone")
        carriers_first = sorted(self.form.units.items(), key=lambda item: bool(item[1].aboard))
        for id, form in carriers_first:
            with self.faults.at(self.node.find("units", id).line):
                if form.aboard:
                    self._embark(id, form, units)
                elif zone or not self.form.zone:
                    units[id] = self._placed(id, form, zone)
        return dict(sorted(units.items()))

    def _unit(self, id: str, form: UnitForm, hex: Hex) -> Unit:
        with self._blamed_on("units", id, "type"):
            counter = self.data.counter(self.nation, form.type)
        return Unit(id, self.name, counter, hex, hits=form.hits, dug_in=form.dug_in)

    def _placed(self, id: str, form: UnitForm, side_zone: tuple[Hex, ...]) -> Unit:
        zone = self.bounds.hexes(form.zone) or (() if form.at or form.enters else side_zone)
        hex = form.at or next(iter(zone), None)
        if hex is None:
            fix = "Give it 'at' and a hex, 'zone' and some hexes, or 'aboard' and a carrier."
            raise MistakeError(f"{id} has no place to start.", fix)
        unit = self._unit(id, form, hex)
        with self._blamed_on("units", id, "at"):
            self.bounds.checked(hex)
        if form.enters:
            self._check_reinforcement(id, form, form.enters)
            return replace(unit, status=Status.DUE, due=form.enters)
        if zone and hex not in zone:
            raise MistakeError(f"{id} is at {label(hex)}, outside its zone.")
        return replace(unit, status=Status.UNDEPLOYED, zone=zone) if zone else unit

    def _check_reinforcement(self, id: str, form: UnitForm, turn: int) -> None:
        if turn > self.turns:
            raise MistakeError(f"{id} enters on turn {turn}, but the last turn is {self.turns}.")
        if form.zone or form.dug_in:
            cause = f"{id} is a reinforcement, so it has no zone and is not dug in."
            raise MistakeError(cause, "Give it 'at' and the hex where it enters.")

    def _embark(self, id: str, form: UnitForm, units: dict[str, Unit]) -> None:
        carriers = [other for other, found in self.form.units.items() if not found.aboard]
        if form.aboard not in carriers:
            cause = f"{id} is aboard {shown(form.aboard)}, which is no carrier of this side."
            raise MistakeError(cause, suggestion(form.aboard, carriers))
        carrier = units.get(form.aboard)
        if carrier is None:  # its own fault has been noted
            return
        elsewhere = form.at not in (None, carrier.hex) or form.enters not in (None, carrier.due)
        if elsewhere or form.zone or form.dug_in:
            cause = f"{id} is a passenger, so it goes where and when {carrier.id} does."
            raise MistakeError(cause, "Give it only 'type' and 'aboard'.")
        if carrier.passenger:
            raise MistakeError(f"{carrier.id} already carries {carrier.passenger}.")
        units[id] = replace(
            self._unit(id, form, carrier.hex),
            carrier=carrier.id,
            status=carrier.status,
            zone=carrier.zone,
            due=carrier.due,
        )
        carrier.passenger = id

    def _works(self) -> tuple[Feature, ...]:
        mines, blocks = self._area(self.form.mines, "mines"), self._area(self.form.blocks, "blocks")
        works = [Feature(hex, FeatureKind.MINES) for hex in mines]
        works += [Feature(hex, FeatureKind.BLOCK) for hex in blocks]
        forts: dict[Hex, Feature] = {}
        for n, fort in enumerate(self.form.forts):
            for hex in self._area(fort.at, "forts", n):
                if hex in forts:
                    line = self.node.find("forts", n).line
                    self.faults.add(f"{label(hex)} has two forts.", "Keep one.", line)
                forts[hex] = Feature(hex, FeatureKind.FORT, defence=fort.defence)
        return tuple(sorted([*works, *forts.values()]))

    def _victory(self, form: VictoryForm, enemy_nation: str) -> Victory:
        known = ["any", *UnitClass, *self.data.counters[enemy_nation]]
        for name in form.kills:
            if name not in known:
                cause = f"{shown(name)} is not a class, nor a {enemy_nation} type."
                line = self.node.find("victory", "kills", name).line
                self.faults.add(cause, suggestion(name, known), line)
        hold = tuple(self._objective(found, n) for n, found in enumerate(form.hold))
        exits = tuple(Exit(found.edge, found.points, tuple(found.classes)) for found in form.exit)
        return Victory(dict(form.kills), hold, exits, form.bonus)

    def _objective(self, form: HoldForm, n: int) -> Objective:
        if not form.hexes:
            line = self.node.find("victory", "hold", n).line
            self.faults.add("This objective has no hexes.", line=line)
        hexes = self._area(form.hexes, "victory", "hold", n)
        blocks = (label(a) if a == b else f"{label(a)}-{label(b)}" for a, b in form.hexes)
        return Objective(form.name or ", ".join(blocks), hexes, form.points)

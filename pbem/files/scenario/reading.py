"""Reading a scenario: from a file, from a mail, or from those that ship."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from pbem.board.terrain import Map
from pbem.files import shipped
from pbem.files.forms import filled
from pbem.files.mistakes import Faults
from pbem.files.scenario.areas import Bounds
from pbem.files.scenario.forces import ForceBuilder
from pbem.files.scenario.forms import ScenarioForm
from pbem.files.scenario.maps import MapForm, build_map
from pbem.files.scenario.rule_data import RuleData
from pbem.files.text import folded, read_file
from pbem.files.yaml_reader import Node, read_yaml
from pbem.model.faults import Fault, refusal
from pbem.model.scenario import Setting
from pbem.model.state import Scenario
from pbem.model.wording import shown, suggestion

type Check = Callable[[Scenario], list[Fault]]
"""What the rules find wrong with a scenario. Each fault's `unit` leads to its line."""

type Beside = Callable[[str], bytes | None]
"""A file that came with the scenario, by the name that the scenario gives it."""


def load_scenario(path_or_name: Path | str, check: Check | None = None) -> Scenario:
    path = Path(path_or_name)
    if path.is_dir() or not path.exists():
        return _shipped(str(path_or_name), check, "is not a file, nor a scenario that ships")

    def beside(name: str) -> bytes | None:
        places = (path.parent / name, path.parent / f"{name}.yaml")
        nearby = (*places, path.parent / shipped.MAPS / f"{name}.yaml")
        return next((read_file(place) for place in nearby if place.is_file()), None)

    return _read(read_file(path), str(path), check, beside)


def read_scenario(
    data: bytes | str,
    source: str,
    check: Check | None = None,
    attached: Mapping[str, bytes] | None = None,
) -> Scenario:
    """Opens no path. A map or data file that it names is among `attached`, or one that ships."""
    files = {folded(name): file for name, file in (attached or {}).items()}

    def beside(name: str) -> bytes | None:
        return files.get(folded(name)) or files.get(f"{folded(name)}.yaml")

    return _read(data, source, check, beside)


def shipped_scenarios() -> list[str]:
    return shipped.names(shipped.SCENARIOS)


def shipped_scenario(name: str, check: Check | None = None) -> Scenario:
    return _shipped(name, check, "is not a scenario that ships")


def _shipped(name: str, check: Check | None, otherwise: str) -> Scenario:
    data = shipped.read(shipped.SCENARIOS, name)
    if data is None:
        fix = suggestion(folded(name), shipped_scenarios())
        raise refusal(f"{shown(name)} {otherwise}.", fix)
    return read_scenario(data, folded(name), check)


def _read(text: bytes | str, source: str, check: Check | None, beside: Beside) -> Scenario:
    root, faults = read_yaml(text, source), Faults(source)
    form = filled(ScenarioForm, root, source)
    data = _rule_data(form, root, beside, faults)
    map = _map(form, root.find("map"), beside, faults)
    nations = _nations(form, root.find("sides"), data, faults)
    first, second, third = form.spotting
    spotting = (first, second, third)
    setting = Setting(
        form.name, form.rules, form.turns, spotting, map, data.tables, nations, form.description
    )
    forces = {}
    for side in nations:
        node = root.find("sides", side)
        builder = ForceBuilder(
            side, form.sides[side], node, Bounds.of(map), data, form.turns, faults
        )
        forces[side] = builder.build(nations[setting.enemy_of(side)])
    lines = _unit_lines(form, root.find("sides"), faults)
    faults.refuse()
    scenario = Scenario(setting, forces, data.counters)
    if check:
        faults.extend(replace(f, line=f.line or lines.get(f.unit, 0)) for f in check(scenario))
        faults.refuse()
    return scenario


def _rule_data(form: ScenarioForm, root: Node, beside: Beside, faults: Faults) -> RuleData:
    if form.rules not in (known := shipped.names(shipped.RULES)):
        cause = f"{shown(form.rules)} is not a rule set."
        faults.add(cause, suggestion(form.rules, known), root.find("rules").line)
        faults.refuse()
    data = RuleData.of(form.rules)
    if form.data:
        data.replace(_named(form.data, shipped.RULES, root.find("data"), beside, faults), form.data)
    data.change_counters(form.counters, root.find("counters"), faults)
    data.change_tables(form.tables, root.find("tables"), faults)
    return data


def _map(form: ScenarioForm, node: Node, beside: Beside, faults: Faults) -> Map:
    if form.map:
        return build_map(form.map, node, faults)
    name = str(node.value).strip()
    root = read_yaml(_named(name, shipped.MAPS, node, beside, faults), name)
    own_faults = Faults(name)
    map = build_map(filled(MapForm, root, name), root, own_faults)
    own_faults.refuse()
    return map


def _named(name: str, folder: str, node: Node, beside: Beside, faults: Faults) -> bytes:
    data = beside(name) if name.isprintable() else None
    if data is None and (data := shipped.read(folder, name)) is None:
        fix = suggestion(
            name, shipped.names(folder), "Put it beside the scenario, or attach it too."
        )
        faults.add(f"There is no file {shown(name)}.", fix, node.line)
        faults.refuse()
    return data or b""


def _nations(form: ScenarioForm, node: Node, data: RuleData, faults: Faults) -> dict[str, str]:
    """Refuses at once if there are faults, since no unit can be read without its nation."""
    nations = {side: form.sides[side].nation or side for side in sorted(form.sides)}
    if len(nations) != 2:
        cause = f"A scenario needs two sides, and this has {len(nations)}."
        faults.add(cause, "Check the indentation below 'sides'.", node.line)
    for side, nation in nations.items():
        with faults.at(node.find(side, "nation").line):
            data.check_nation(nation, f"Give the side a 'nation': {', '.join(data.counters)}.")
    if len(nations) != 2 or not set(nations.values()) <= set(data.counters):
        faults.refuse()
    return nations


def _unit_lines(form: ScenarioForm, node: Node, faults: Faults) -> dict[str, int]:
    lines: dict[str, int] = {}
    for name, side in form.sides.items():
        for id in side.units:
            line = node.find(name, "units", id).line
            if id in lines:
                cause = f"Both sides have a unit {shown(id)}, here and on line {lines[id]}."
                faults.add(cause, "Rename one.", line)
            lines[id] = line
    return lines

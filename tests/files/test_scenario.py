import json
import re

import pytest
import yaml

from pbem.board.hexes import label, parse_hex
from pbem.board.terrain import Colour, Edge, Hexside, Place
from pbem.files import limits
from pbem.files.scenario import load_scenario, read_scenario, shipped_scenario, shipped_scenarios
from pbem.model.counters import Mobility, UnitClass
from pbem.model.faults import Fault, RefusedError
from pbem.model.scenario import Exit, Objective, Victory
from pbem.model.units import Status
from tests.files.samples import AS_SAVED, SCENARIO, faults_of

MAP = SCENARIO[SCENARIO.index("map:") : SCENARIO.index("sides:")]
TRUCK = "truck1: truck at B1"
MINES = "mines: [D3]"


def read(text):
    return read_scenario(text, "ford.yaml")


def changed(old, new):
    assert old in SCENARIO
    return SCENARIO.replace(old, new)


def labels(hexes):
    return " ".join(map(label, hexes))


def test_a_whole_file():
    scenario = read(SCENARIO)
    setting, german = scenario.setting, scenario.forces["german"]
    assert (setting.name, setting.turns, setting.spotting) == ("The ford", 8, (15, 10, 5))
    assert setting.map.rows[2] == ".tt..shs"
    assert labels(setting.map.roads[0]) == "D1 D2 D3 D4"
    assert setting.tables["combat"]["7"]["4-1"] == "DD"
    assert german.side.briefing == "Take the ford: by dusk."
    assert (german.units["pz1"].counter.attack, label(german.units["pz1"].hex)) == (16, "A1")
    assert scenario.counters["german"]["mortar-81"].mobility is Mobility.FOOT
    assert labels(scenario.forces["russian"].minefields) == "D3"


REWRITTEN = {
    "upper-case keys": lambda text: re.sub(
        r"(?m)^ *\w+:|panther|truck", lambda m: m[0].upper(), text
    ),
    "json": lambda text: json.dumps(yaml.safe_load(text), indent=1),
    "dumped": lambda text: yaml.safe_dump(yaml.safe_load(text)),
    "terrain without a bar": lambda text: text.replace("terrain: |", "terrain:"),
    "terrain spaced out": lambda text: re.sub(
        r"(?m)(?<=^    )[a-z.]{8}$", lambda m: " ".join(m[0]), text
    ),
    "spotting with hyphens": lambda text: text.replace("[15, 10, 5]", "15-10-5"),
    "road as text": lambda text: text.replace("[D1, D4]", "d1-d4"),
    "type by its name": lambda text: text.replace("at-76", "76.2mm anti-tank gun"),
}


@pytest.mark.parametrize("way", AS_SAVED | REWRITTEN)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read((AS_SAVED | REWRITTEN)[way](SCENARIO)) == read(SCENARIO)


@pytest.mark.parametrize(
    "written", ["Hold “Anna”, “Berta” – don’t fail,now:ever", "|\n      – “Anna”\n      at:dusk"]
)
def test_a_briefing_keeps_its_punctuation(written):
    side = read(changed('"Take the ford: by dusk."', written)).forces["german"].side
    assert side.briefing == written.removeprefix("|\n").replace("      ", "")


def test_zones_reinforcements_and_passengers():
    units = """\
truck1: truck in B2-A1
      rifles: {type: rifle, aboard: Truck1}
      late: {type: halftrack, at: H1, enters: 3}
      guests: smg aboard late
      stug: stug-3 at C1, dug in, 1.5 hits
      scout: puma
    zone: [G1-H1, E2]"""
    found = read(changed(TRUCK, units)).forces["german"].units
    assert list(found) == sorted(found)
    assert {id: (u.status, label(u.hex), labels(u.zone), u.due) for id, u in found.items()} == {
        "guests": (Status.DUE, "H1", "", 3),
        "late": (Status.DUE, "H1", "", 3),
        "pz1": (Status.ACTIVE, "A1", "", 0),
        "rifles": (Status.UNDEPLOYED, "A1", "A1 A2 B1 B2", 0),
        "scout": (Status.UNDEPLOYED, "G1", "G1 H1 E2", 0),
        "stug": (Status.ACTIVE, "C1", "", 0),
        "truck1": (Status.UNDEPLOYED, "A1", "A1 A2 B1 B2", 0),
    }
    assert (found["rifles"].carrier, found["truck1"].passenger) == ("truck1", "rifles")
    assert (found["stug"].dug_in, found["stug"].hits) == (True, 1.5)


def test_works_and_victory():
    more = """\
mines: D3-E3
    blocks: D2
    forts: [C2, {at: B3, defence: 40}]
    panic: 2
    attacker: yes
    victory:
      kills: {Panther: 5, tank: 2}
      hold: [{name: The Ford, hexes: D4, points: 3}, {hexes: A1-A2, points: 0.5}]
      exit: {edge: North, points: 1, classes: gun}
      bonus: 4"""
    force = read(changed(MINES, more)).forces["russian"]
    assert [(label(f.hex), f.kind, f.defence) for f in force.features] == [
        ("B3", "fort", 40),
        ("C2", "fort", 20),
        ("D2", "block", 0),
        ("D3", "mines", 0),
        ("E3", "mines", 0),
    ]
    hold = (
        Objective("The Ford", (parse_hex("D4"),), 3),
        Objective("A1-A2", (parse_hex("A1"), parse_hex("A2")), 0.5),
    )
    exits = (Exit(Edge.NORTH, 1, (UnitClass.GUN,)),)
    assert force.side.victory == Victory({"panther": 5, "tank": 2}, hold, exits, 4)
    assert (force.side.panic, force.side.attacker) == (2, True)


def test_hexsides_and_places():
    more = "  hexsides: {brown: [C1/C2], none: C1/C2}\n  places: {b3: Novy Dvor}\nsides:"
    map = read(changed("sides:", more)).setting.map
    a, b = parse_hex("C1"), parse_hex("C2")
    assert map.hexsides == (Hexside(a, b, None), Hexside(a, b, Colour.BROWN))
    assert map.places == (Place("Novy Dvor", parse_hex("B3")),)


def test_overrides_change_this_scenario_alone():
    more = """\
counters:
  german:
    panther: {attack: 18}
    beute: {like: t-34c, name: Captured T-34}
    goliath: [Goliath, tank, 9, h, 1, 1, 2]
tables:
  combat: {7: {4-1: x}}
  stacking: {no-wrecks: [4, 4]}
"""
    scenario = read(SCENARIO + more)
    german, tables = scenario.counters["german"], scenario.setting.tables
    assert scenario.forces["german"].units["pz1"].counter.attack == 18
    assert (german["beute"].nation, german["beute"].move) == ("german", 11)
    assert (german["goliath"].weapon, german["goliath"].armoured) == ("H", True)
    assert (tables["combat"]["7"]["4-1"], tables["combat"]["8"]["4-1"]) == ("X", "DD")
    assert tables["stacking"]["no-wrecks"] == {"german": "4", "russian": "4"}
    after = read(SCENARIO)
    assert after.counters["german"]["panther"].attack == 16
    assert after.setting.tables["combat"]["7"]["4-1"] == "DD"


DATA = """\
counters:
  german: {panther: [Cat, tank, 1, A, 1, 1, 1], truck: [Lorry, truck, 0, none, 0, 1, 9]}
  russian: {at-76: [Gun, gun, 2, A, 2, 2, 0]}
tables:
  weapons: {columns: [other], rows: {a: [3]}}
"""


def test_map_and_data_files_lie_beside_the_scenario(tmp_path):
    text = changed(MAP, "map: valley\ndata: own.yaml\n")
    files = {"valley.yaml": yaml.safe_dump(yaml.safe_load(MAP)["map"]), "own.yaml": DATA}
    for name, content in (files | {"ford.yaml": text}).items():
        (tmp_path / name).write_text(content)
    scenario = load_scenario(tmp_path / "ford.yaml")
    assert scenario.setting.map == read(SCENARIO).setting.map
    assert list(scenario.counters["german"]) == ["panther", "truck"]
    assert scenario.setting.tables["weapons"]["a"]["other"] == "3"
    assert read_scenario(text, "", None, {n: t.encode() for n, t in files.items()}) == scenario

    (tmp_path / "valley.yaml").write_text("terrain: |\n  ..\n  .x\n")
    with pytest.raises(RefusedError, match="^valley: line 3: 'x' at B2"):
        load_scenario(tmp_path / "ford.yaml")


def test_a_mailed_scenario_opens_no_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "valley.yaml").write_text(yaml.safe_dump(yaml.safe_load(MAP)["map"]))
    (tmp_path / "ford.yaml").write_text(SCENARIO)
    for name in ("valley.yaml", tmp_path / "valley.yaml"):
        [fault] = faults_of(read, changed(MAP, f"map: {name}\n"))
        assert "There is no file" in fault.cause
    [fault] = faults_of(shipped_scenario, str(tmp_path / "ford.yaml"))
    assert "not a scenario that ships" in fault.cause


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_loads_by_name(name):
    assert load_scenario(name.upper()) == shipped_scenario(name)


def test_a_fault_of_the_rules_gets_the_line_of_its_unit():
    [fault] = faults_of(read_scenario, SCENARIO, "", lambda _: [Fault("No.", unit="truck1")])
    assert fault.line == 18


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        (SCENARIO, "", 1, "empty"),
        ("turns: 8", "trns: 8", 3, "Did you mean 'turns'?"),
        ("turns: 8\n", "", 1, "'turns' is missing"),
        ("turns: 8", "turns: eight", 3, "whole number"),
        ("turns: 8", "turns: 1_1", 3, "not a number"),
        ("turns: 8", "turns: 8\nTurns: 9", 4, "twice, here and on line 3"),
        ("turns: 8", "turns 8", 3, "no colon"),
        ("turns: 8", "turns: 1000", 3, "over the limit of 999"),
        ("panzerblitz", "panzerblits", 2, "Did you mean 'panzerblitz'?"),
        ("[15, 10, 5]", "[5, 10, 15]", 4, "longest first"),
        ("[15, 10, 5]", "[15, 10, 5", 4, "not closed"),
        ("[15, 10, 5]", "*ranges", 4, "aliases"),
        ("[15, 10, 5]", "!!python/name:os.getcwd", 4, "tags"),
        ('"Take the ford: by dusk."', "Take the ford: by dusk.", 15, "double quotes"),
        ("..ww.ss.", "..ww.ss", 8, "Row 2 has 7 letters"),
        (".tt..shs", ".tt..sHs", 9, "'H' at G3"),
        ("[D1, D4]", "[A1, B3]", 12, "such as B1"),
        ("[D1, D4]", "[D1, D9]", 12, "D9 is off the map. It runs from A1 to H4."),
        ("[D1, D4]", "D1", 12, "two hexes"),
        ("sides:", "  hexsides: {brown: [A1/A3]}\nsides:", 13, "not adjacent"),
        ("sides:", "  hexsides: {brwn: [A1/A2]}\nsides:", 13, "Did you mean 'brown'?"),
        ("    briefing", "\tbriefing", 15, "with a tab"),
        ("panther", "panter", 17, "Did you mean 'panther'?"),
        ("panther", "t-34c", 17, "It is russian"),
        ("at: C2", "at: 0407", 24, "'0407' is not a hex"),
        ("at: C2", "at: C9", 24, "off the map"),
        ("        at: C2", "", 22, "no place to start"),
        ("        at: C2", "    at: C2", 24, "indentation"),
        ("truck at B1", "truck at B1 quickly", 18, "'quickly'"),
        ("truck at B1", "truck at B1 on turn 9", 18, "last turn is 8"),
        ("truck at B1", "truck at B1 in A1-A2", 18, "outside its zone"),
        ("truck at B1", "rifle aboard pzz1", 18, "Did you mean 'pz1'?"),
        ("truck1", "gun1", 22, "Both sides"),
        ("truck1", "Dig-In", 18, "reserved"),
        ("truck1", "contact-1", 18, "reserved"),
        ("truck1", "../x", 18, "cannot be a name"),
        ("russian", "referee", 19, "reserved"),
        ("russian", "nul", 19, "reserved"),
        ("russian", "blue", 19, "'nation'"),
        (MINES, "victory: {kills: {tnak: 1}}", 20, "Did you mean 'tank'?"),
        (MINES, "victory: {exit: {edge: nrth, points: 1}}", 20, "Did you mean 'north'?"),
        (MINES, "victory: {bonus: nan}", 20, "a number"),
        ("sides:", "tables: {combat: {7: {4-1: XX}}}\nsides:", 13, "X, DD, D or -"),
        ("sides:", "tables: {combat: {9: {4-1: X}}}\nsides:", 13, "not a row"),
        ("sides:", "tables: {stacking: {no-wrecks: [1]}}\nsides:", 13, "[german, russian]"),
        ("sides:", "counters: {german: {panter: {move: 3}}}\nsides:", 13, "mean 'panther'?"),
        ("sides:", "counters: {german: {panther: {move: 17}}}\nsides:", 13, "limit of 16"),
        ("sides:", "---\nsides:", 14, "second document"),
    ],
)
def test_a_fault_names_its_line_and_cause(old, new, line, said):
    [fault] = faults_of(read, changed(old, new))
    assert fault.line == line
    assert said in str(fault)


def test_several_faults_are_named_at_once():
    text = changed("panther", "panter").replace("[D3]", "[D9]").replace("[D1, D4]", "[A1, B3]")
    assert [fault.line for fault in faults_of(read, text)] == [12, 17, 20]


def open_map(side):
    return changed(MAP, "map:\n  terrain: |\n" + f"    {'.' * side}\n" * side)


def test_the_largest_scenario_is_read():
    units = "\n      ".join(f"u{n}: {{type: truck, at: GR200}}" for n in range(limits.UNITS - 1))
    scenario = read(open_map(limits.MAP_SIDE).replace(TRUCK, units))
    assert len(scenario.forces["german"].units) == limits.UNITS


PAST_A_LIMIT = {
    "size": SCENARIO + "#" * limits.FILE_BYTES,
    "depth": "name: " + "[" * 500_000,
    "values": "name: [" + "a," * limits.VALUES + "]",
    "map": open_map(limits.MAP_SIDE + 1),
    "area": open_map(100).replace("[D3]", "A1-CV100"),
    "units": changed(TRUCK, "\n      ".join(f"u{n}: truck B1" for n in range(limits.UNITS))),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_limits(what):
    [fault] = faults_of(read, PAST_A_LIMIT[what])
    assert "over the limit" in fault.cause

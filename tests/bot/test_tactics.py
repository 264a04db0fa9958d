"""Small positions in which there is one sensible thing to do."""

from pbem.board.hexes import label, parse_hex
from pbem.bot import give_orders
from pbem.files.scenario import read_scenario
from pbem.model.knowledge import Feature, FeatureKind
from pbem.model.orders import Verb
from pbem.model.units import Status
from pbem.rules.checks import check_scenario
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve, start

FIELD = """
....................
.....ww.............
....................
.................t..
....................
..........w.........
...................w
"""
ROAD = "[[A4, B4, C4, D4, E4, F4, G4, H4, I4, J4, K4, L4, M4, N4, O4, P4, Q4, R4, S4, T4]]"
TOWN = "{hold: {hexes: R4, points: 5}}"


def begin(ours, theirs="post: cp at T7", victory=TOWN, rules="panzerblitz", enemy="russian"):
    text = f"""
        name: Test
        rules: {rules}
        turns: 8
        map: {{terrain: {FIELD.split()}, roads: {ROAD}}}
        sides:
          german: {{units: {{{ours}}}, victory: {victory}}}
          {enemy}: {{units: {{{theirs}}}}}
    """
    return start(read_scenario(text, "test", check_scenario))


def orders(state):
    return give_orders(state.position("german"), "seed").units


def steps(state, id):
    return {step.verb: step for step in orders(state)[id].steps}


def play(state, turns=8):
    """Against an enemy who gives no orders."""
    while not state.result and state.turn <= turns:
        given = give_orders(state.position("german"), "seed")
        state = resolve(state, {"german": given}, Dice("dice")).state
    return state


def test_it_sets_up_a_gun_in_cover():
    state = play(begin("pak: at-75 in H1-S6"), turns=0)
    assert state.units()["pak"].hex in state.setting.board.cover


def test_it_takes_its_objective():
    assert play(begin("pz: panther at A1")).result.total("german") >= 5


def test_it_fetches_infantry_and_sets_it_down_at_the_objective():
    state = play(begin("lorry: truck at A4, men: rifle at C3"))
    men = state.units()["men"]
    assert (label(men.hex), men.carrier) == ("R4", "")


def test_it_leaves_by_the_edge_that_pays():
    victory = "{exit: {edge: east, points: 3}}"
    state = play(begin("lorry: truck at A4, men: rifle aboard lorry", victory=victory))
    assert {unit.status for unit in state.forces["german"].units.values()} == {Status.EXITED}
    assert state.result.total("german") == 6


def test_a_convoy_keeps_behind_its_escort():
    victory = "{exit: {edge: east, points: 3}}"
    state = begin("lorry: truck at A4, pz: jgdpz-6 at B4", victory=victory)
    units = play(state, turns=1).units()
    assert units["lorry"].status is Status.ACTIVE
    assert units["lorry"].hex <= units["pz"].hex


def test_a_garrison_lays_an_ambush_on_the_road():
    state = begin("men: rifle at R4")
    assert steps(state, "men")[Verb.AMBUSH].hexes[0] in state.setting.board.roads


def test_artillery_shells_an_objective_that_only_its_observer_can_see():
    guns = "mortar: mortar-120 at E2, post: cp at N4"
    assert label(steps(begin(guns, "men: rifle at R4"), "mortar")[Verb.BOMBARD].hexes[0]) == "R4"
    assert Verb.BOMBARD not in steps(begin("mortar: mortar-120 at E2"), "mortar")


def test_tanks_pick_the_same_target():
    state = begin("a: panther at K6, b: panther at K6", "x: t-34c at N5, y: t-34c at N6", "{}")
    given = orders(state)
    assert given["a"].postures.targets[0] == given["b"].postures.targets[0]


def test_weak_guns_combine_where_each_attack_is_separate():
    ours = "a: at-37 at K6, b: at-37 at K6, c: at-37 at K6"
    state = begin(ours, "x: char-b1 at N6", "{}", "kampfpanzer", "french")
    assert max(len(order.postures.combine) for order in orders(state).values()) == 2


def test_engineers_clear_mines_that_bar_the_way_but_not_those_that_guard_them():
    def verbs(at):
        state = begin(f"sappers: engineer at {at}")
        ring = state.setting.board.neighbours(parse_hex("R4"))
        state.forces["german"].features = tuple(Feature(hex, FeatureKind.MINES) for hex in ring)
        return steps(state, "sappers")

    assert Verb.CLEAR_MINES in verbs("P4")
    assert Verb.CLEAR_MINES not in verbs("R4")


def test_a_light_scout_runs_from_what_it_finds():
    given = orders(begin("car: sdkfz-234-1 at A4, pz: panther at A3"))
    assert [given[id].postures.on_contact for id in ("car", "pz")] == ["withdraw", "continue"]


def test_it_fires_on_the_whole_hex_only_where_that_costs_little():
    def aim(other):
        state = begin("a: panther at K6", f"x: t-34c at L6, y: {other} at L6", "{kills: {tank: 9}}")
        return orders(state)["a"].postures.aim

    assert (aim("truck"), aim("t-34c")) == ("hex", "unit")


def test_a_tank_has_the_pick_of_the_ground_before_a_carrier():
    state = begin("pz: panther at J4, ht: halftrack at K4, men: rifle aboard ht")
    assert label(steps(state, "pz")[Verb.MOVE].hexes[-1]) == "R4"

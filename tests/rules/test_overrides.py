import pytest

from pbem.board.hexes import parse_hex as at
from pbem.board.terrain import Terrain
from pbem.model import edits as edit
from pbem.model.codec import codec
from pbem.model.faults import RefusedError
from pbem.model.state import State
from pbem.rules.dice import Dice
from pbem.rules.overrides import apply_edits
from pbem.rules.turn import resolve, start
from tests.rules.harness import Observed, play, scenario_of

FIELD = {
    "terrain": {"C9": "w", "H8": "p"},
    "german": {"pz": "panther at C1", "lorry": "truck at E1", "gun": "at-75 at E1"},
    "russian": {"tank": "t-34c at C9", "a": "rifle at Z20", "b": "rifle at Z20"},
    "russian_has": {"mines": ["K5"]},
    "orders": {"lorry": "load gun", "tank": "dig in, then ambush C8", "pz": "wait 40"},
}
RIFLE = scenario_of({}).counters["russian"]["rifle"]


@pytest.fixture(scope="module")
def state():
    return play(FIELD).state


def edited(state, *edits):
    return Observed(*apply_edits(state, edits))


def test_a_moved_unit_drops_its_steps_and_is_spotted_where_it_lands(state):
    after = edited(state, edit.MoveUnit("tank", at("C4")))
    tank = after.units["tank"]
    assert (tank.steps, tank.dug_in, tank.ambush) == ((), False, None)
    assert after.sees("german") == "C4 type"


@pytest.mark.parametrize(
    "change",
    [
        edit.MoveUnit("a", at("Z25")),
        edit.SetHits("tank", 4),
        edit.RemoveUnit("tank"),
        edit.AddUnit("c", "russian", RIFLE, at("C9")),
        edit.SetMines(at("C2"), side="russian"),
        edit.SetMines(at("K5"), laid=False),
        edit.Reveal("pz"),
    ],
    ids=lambda change: change.kind,
)
def test_a_side_learns_nothing_of_an_edit_out_of_its_sight(state, change):
    after = edited(state, change)
    assert after.events["russian"]
    assert not after.events["german"]
    assert after.state.position("german") == state.position("german")


def test_a_passenger_goes_with_its_carrier_but_is_moved_alone(state):
    assert edited(state, edit.MoveUnit("lorry", at("G3"))).at("gun") == "G3"
    after = edited(state, edit.MoveUnit("gun", at("G3")))
    assert (after.at("lorry"), after.units["lorry"].passenger) == ("E1", "")
    assert after.units["gun"].on_map


@pytest.mark.parametrize("change", [edit.RemoveUnit("lorry"), edit.SetHits("lorry", 4)])
def test_a_passenger_outlives_an_edit_that_ends_its_carrier(state, change):
    gun = edited(state, change).units["gun"]
    assert (gun.on_map, gun.hits, gun.hex) == (True, 0, at("E1"))


def test_a_unit_brought_back_takes_its_wreck_away(state):
    dead = edited(state, edit.SetHits("pz", 4))
    assert (dead.status("pz"), dead.knows("german")) == ("destroyed", "wreck C1")
    back = edited(dead.state, edit.SetHits("pz", 1.5))
    assert (back.status("pz"), back.hits("pz"), back.knows("german")) == ("active", "1.5", "none")


def test_a_unit_is_not_brought_back_under_an_enemy(state):
    taken = edited(state, edit.SetHits("pz", 4), edit.MoveUnit("a", at("C1")))
    with pytest.raises(RefusedError, match="with an enemy"):
        edited(taken.state, edit.SetHits("pz", 0))


def test_hits_can_be_set_in_a_hex_that_a_withdrawal_overfilled(state):
    crowded = state.copy()
    crowded.forces["russian"].units["tank"].hex = at("Z20")
    assert edited(crowded, edit.SetHits("a", 1)).hits("a") == "1"


def test_enemies_can_change_places(state):
    after = edited(state, edit.MoveUnit("pz", at("C9")), edit.MoveUnit("tank", at("C1")))
    assert (after.at("pz"), after.at("tank")) == ("C9", "C1")


def test_felling_a_wood_uncovers_what_is_in_it(state):
    after = edited(state, edit.SetTerrain(at("C9"), Terrain.CLEAR))
    assert after.sees("german") == "C9 class"
    assert (after.units["tank"].dug_in, after.units["tank"].ambush) == (False, None)


def test_new_spotting_ranges_apply_at_once(state):
    assert edited(state, edit.SetSpotting((15, 6, 3))).sees("russian") == "none"


def test_a_revealed_unit_stays_on_the_map_as_last_seen(state):
    after = edited(state, edit.Reveal("tank"))
    assert after.sees("german") == "C9 type"
    assert Observed(*resolve(after.state, {}, Dice(""))).contacts("german") == "1 C9 lost"


def test_edits_before_set_up_show_nobody_anything():
    zones = {"german": {"pz": "panther in C1"}, "russian": {"tank": "t-34c at K9"}}
    after = edited(start(scenario_of(zones)), edit.MoveUnit("tank", at("C1")))
    assert not after.events["german"]
    deployed = Observed(*resolve(after.state, {}, Dice("")))
    assert deployed.at("pz") != "C1"
    assert deployed.sees("german") == "C1 type"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (edit.MoveUnit("tnk", at("C4"), 2), "Did you mean tank?"),
        (edit.MoveUnit("tank", at("C99"), 2), "not on the map"),
        (edit.MoveUnit("tank", at("H8"), 2), "cannot stand in H8"),
        (edit.MoveUnit("tank", at("Z20"), 2), "does not fit"),
        (edit.MoveUnit("tank", at("C1"), 2), "with an enemy"),
        (edit.AddUnit("pz", "russian", RIFLE, at("C9"), 2), "already a unit pz"),
        (edit.SetTerrain(at("C1"), Terrain.POND, 2), "cannot stand in C1"),
        (edit.SetMines(at("C2"), laid=False, line=2), "no mines in C2"),
        (edit.Reveal("gun", 2), "nothing to see"),
    ],
)
def test_one_impossible_edit_refuses_them_all(state, change, words):
    saved = codec(State).dump_json(state)
    with pytest.raises(RefusedError) as refusal:
        edited(state, edit.SetHits("pz", 2, 1), change)
    assert words in str(refusal.value)
    assert [fault.line for fault in refusal.value.faults] == [2]
    assert codec(State).dump_json(state) == saved

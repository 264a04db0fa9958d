import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from hashlib import sha256
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence

from pbem.board.hexes import Direction, hex_at, parse_hex
from pbem.board.terrain import Colour, Hexside, Map, Place, Terrain
from pbem.model.counters import UnitClass
from pbem.model.events import Attack, Change, Mode, Moved, Sighting
from pbem.model.knowledge import Contact, Feature, FeatureKind
from pbem.model.orders import Orders, Step, UnitOrder, Verb
from pbem.model.state import Position
from pbem.model.units import Status
from pbem.report import maps
from pbem.report.maps import chart, ground, palette
from pbem.report.maps.action import Action, action_in
from pbem.report.maps.framing import busiest
from pbem.report.maps.grid import STANDARD, Box
from pbem.report.maps.liveries import liveries
from pbem.report.maps.page import WIDTH
from pbem.report.maps.survey import Survey
from pbem.view import forecast, view_from
from tests.maps.battlefield import advance, battle, countryside, parade, scenario

at = parse_hex


@cache
def large():
    return battle(scenario(), turns=2)


@cache
def small():
    return battle(scenario(16, 12, 6, seed=5), turns=1)


def report(view):
    return [maps.overview(view), *maps.snapshots(view), maps.animation(view)]


def digest(view):
    return sha256(b"".join(picture.data for picture in report(view))).hexdigest()


def opened(picture):
    image = Image.open(BytesIO(picture.data))
    assert image.size == (picture.width, picture.height)
    return image.convert("RGB")


def changed(before, after):
    return ImageChops.difference(opened(before), opened(after)).getbbox()


def with_force(view, **changes):
    return view_from("test", Position(view.setting, view.turn, replace(view.forces[0], **changes)))


def with_unit(view, id, **changes):
    return with_force(view, units=view.units | {id: replace(view.units[id], **changes)})


def test_a_report_has_a_map_a_snapshot_for_each_fire_increment_and_an_animation():
    pictures = report(large()[2]["german"])
    increments = [f"increment-{n:02}.png" for n in (4, 7, 10, 13, 16)]
    assert [picture.name for picture in pictures] == ["map.png", *increments, "turn.gif"]
    assert all(opened(picture) and picture.alt for picture in pictures)
    assert {picture.width for picture in pictures[1:-1]} == {WIDTH}


@pytest.mark.parametrize("seat", ["german", "russian", "referee"])
def test_the_pictures_of_a_large_battle_fit_in_a_mail(seat):
    view = large()[1][seat]
    assert any(isinstance(event, Attack) for event in view.events)
    assert sum(len(picture.data) for picture in report(view)) < 1_100_000


def test_the_opening_position_has_no_snapshots():
    assert maps.snapshots(small()[0]["german"]) == []


def test_a_quiet_turn_is_cropped_like_any_other():
    view = large()[1]["german"]
    quiet = replace(view, events=(), start=view.end)
    assert all(shot.width == WIDTH and shot.height < 900 for shot in maps.snapshots(quiet))
    assert Image.open(BytesIO(maps.animation(quiet).data)).n_frames == 17


def test_a_side_with_nothing_left_still_gets_its_pictures():
    bare = with_force(small()[1]["german"], units={}, contacts={})
    assert len(report(replace(bare, played=1))) == 7


def test_the_animation_loops_through_every_increment_and_leaves_no_ghosts():
    view = small()[1]["german"]
    gif = Image.open(BytesIO(maps.animation(view).data))
    assert gif.info["loop"] == 0
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    assert len({frame.tobytes() for frame in frames}) == 17
    # The same moves, all made on the first increment, must end in the same picture.
    early = tuple(replace(e, increment=1) if e.increment < 16 else e for e in view.events)
    other = Image.open(BytesIO(maps.animation(replace(view, events=early)).data))
    other.seek(16)
    assert other.convert("RGB").tobytes() == frames[16].tobytes()


def test_pictures_depend_on_neither_the_hash_seed_nor_what_was_drawn_before():
    for seat in ("referee", "russian"):
        report(small()[1][seat])
    script = "from tests.maps.test_maps import *; print(digest(small()[1]['german']))"
    for seed in ("1", "2"):
        fresh = subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
            check=True,
        )
        assert fresh.stdout.strip() == digest(small()[1]["german"])


def test_two_threads_draw_what_one_does():
    views = [*battle(scenario(18, 12, 6, seed=9), turns=1)[1].values()] * 2
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(digest, views)) == [digest(view) for view in views]


def test_a_map_drawn_in_strips_is_the_same_picture(monkeypatch):
    view = large()[2]["german"]
    whole = maps.overview(view)
    monkeypatch.setattr(chart, "STRIP_PIXELS", 300_000)
    assert maps.overview(view).data == whole.data


def test_the_squares_of_terrain_meet_without_seams():
    setting = large()[0]["german"].setting
    box = STANDARD.whole(setting.map)
    at_once = palette.indexed(Survey(setting.board, STANDARD, box).draw(), terrain=True)
    assert ground.ground(setting.map, STANDARD, box).tobytes() == at_once.tobytes()


def test_every_ink_survives_the_trip_back_to_the_palette():
    assert len(palette.INKS) <= palette.TRANSPARENT
    image = Image.new("RGB", (len(palette.INKS), 1))
    image.putdata(palette.INKS)
    assert palette.indexed(image).convert("RGB").tobytes() == image.tobytes()


def test_each_terrain_road_and_hexside_looks_different():
    plain, middle = Map(("...",) * 3), hex_at(1, 1)
    variants = [plain.with_terrain(middle, terrain) for terrain in Terrain]
    road = ((middle - 1, middle, middle + 1),)
    variants += [replace(map, roads=road) for map in variants]
    variants += [replace(plain, hexsides=(Hexside(middle, middle + 1, c),)) for c in Colour]
    assert len({maps.terrain(map).data for map in variants}) == len(variants)


def test_the_grid_says_where_the_terrain_picture_has_each_hex():
    pond = hex_at(20, 9)
    map = Map(("." * 33,) * 31).with_terrain(pond, Terrain.POND)
    x, y = maps.grid_for(map).centre(pond)
    assert opened(maps.terrain(map)).getpixel((x, y + 4)) == palette.WATER


def test_only_unseen_ground_is_shaded():
    map, seen, unseen = Map(("." * 6,) * 6), hex_at(2, 2), hex_at(3, 2)
    image = ground.ground(map, STANDARD, Box(0, 0, 260, 300), {seen}).convert("RGB")
    colours = [image.getpixel(STANDARD.centre(hex)) for hex in (seen, unseen)]
    assert colours == [palette.CLEAR, palette.shaded(palette.CLEAR)]


@pytest.mark.parametrize(
    ("id", "changes"),
    [
        ("pz1", {"hits": 2}),  # at the bottom of a stack
        ("ht1", {"passenger": "gun2"}),
        ("stug1", {"dug_in": False}),
        ("stug1", {"ambush": at("G5")}),
    ],
)
def test_a_units_state_shows_on_the_map(id, changes):
    assert changed(maps.overview(parade()), maps.overview(with_unit(parade(), id, **changes)))


def test_each_kind_of_counter_and_feature_has_its_own_picture():
    view = parade()
    model = view.units["pz2"]
    kinds = {unit.counter.kind for unit in view.units.values()}
    units = [replace(model, counter=replace(model.counter, kind=kind)) for kind in kinds]
    pictures = [maps.unit_sprite(view, unit) for unit in units]
    pictures += [maps.feature_sprite(Feature(model.hex, kind)) for kind in FeatureKind]
    assert len({picture.data for picture in pictures}) == 14 + 4


def test_an_unknown_kind_takes_the_symbol_of_its_class():
    view = parade()
    tank = view.units["pz2"]
    tankette = replace(tank, counter=replace(tank.counter, kind="tankette"))
    assert maps.unit_sprite(view, tankette) == maps.unit_sprite(view, tank)


def test_a_contact_shows_as_much_as_is_known_of_it():
    view = parade()
    moving = Contact(1, at("A1"))
    tank = replace(moving, unit_class=UnitClass.TANK)
    known = replace(tank, counter=view.units["pz1"].counter)
    contacts = [moving, tank, known, replace(known, in_sight=False), replace(known, hits=1)]
    for a, b in combinations([maps.contact_sprite(view, contact) for contact in contacts], 2):
        assert a.name != b.name
        assert a.data != b.data


@pytest.mark.parametrize(
    ("nations", "red"),
    [
        ({"german": "german", "russian": "russian"}, "russian"),
        ({"attacker": "russian", "defender": "german"}, "attacker"),
        ({"french": "french", "german": "german"}, "french"),
        ({"east": "polish", "west": "polish"}, "west"),
    ],
)
def test_sides_differ_in_shape_and_brightness(nations, red):
    found = liveries(replace(parade().setting, nations=nations))
    dark, light = found.pop(red), found.popitem()[1]
    assert dark.clipped and not light.clipped
    assert sum(light.face) > 2 * sum(dark.face)


def test_awkward_names_are_drawn():
    view = parade()
    places = (Place("Орёл\n戦車 " * 200, at("A1")), Place(" ", at("N9")))
    setting = replace(view.setting, name="x" * 5000, map=replace(view.setting.map, places=places))
    assert changed(maps.overview(view), maps.overview(replace(view, setting=setting)))


def test_a_map_of_one_hex_is_drawn():
    view = with_force(parade(), units={}, contacts={}, features=())
    setting = replace(view.setting, map=Map(("g",)))
    assert maps.overview(replace(view, setting=setting)).width == WIDTH


def test_a_lost_contacts_trail_does_not_join_its_next_sighting():
    view = parade()
    steps = [(Change.NEW, "H1"), (Change.MOVED, "H2"), (Change.REGAINED, "H3")]
    events = tuple(Sighting(1, change, Contact(9, at(hex))) for change, hex in steps)
    events += (Moved(2, "pz1", at("B8")),)
    assert action_in(replace(view, events=events), 0, 16).trails == [
        ("russian", [at("H1"), at("H2")]),
        ("german", [at("B7"), at("B8")]),
    ]


def test_unseen_fire_is_drawn_from_its_direction():
    def struck_from(direction):
        shot = Attack(4, Mode.DIRECT, "russian", at("F8"), (), (), ("ht1",), None, 1, (direction,))
        return maps.snapshots(replace(parade(), played=1, events=(shot,)))[0]

    assert changed(struck_from(Direction.NORTH), struck_from(Direction.NORTH_EAST))
    assert struck_from(Direction.NORTH).alt == "Increment 4. 1 attack: F8."


def test_the_window_goes_where_the_most_is_happening():
    weights = {at("A1"): 5, at("Z20"): 2, at("AB22"): 2, at("AA24"): 2}
    assert set(busiest(STANDARD, weights, (600, 500))) == {at("Z20"), at("AB22"), at("AA24")}


def test_the_route_map_follows_the_orders():
    view = small()[0]["german"]
    orders = advance(view.position)
    picture = maps.routes(view, forecast(view.position, orders))
    idle = maps.routes(view, forecast(view.position, Orders()))
    assert picture.alt.endswith(f"Units with a route: {len(orders.units)}.")
    assert idle.alt.endswith("Units with a route: 0.")
    assert picture.data != idle.data


def test_set_up_shows_the_zone_and_then_where_the_orders_put_each_unit():
    view = small()[0]["german"]
    id = next(iter(view.units))

    def waiting(*zone):
        changes = {"status": Status.UNDEPLOYED, "zone": tuple(map(at, zone)), "hex": at("A1")}
        return replace(with_unit(view, id, **changes), turn=0)

    def deployed(hex):
        orders = Orders({id: UnitOrder((Step(Verb.DEPLOY, (at(hex),)),))})
        view = waiting("A1", "A2")
        return maps.routes(view, forecast(view.position, orders))

    assert changed(maps.overview(waiting("A1", "A2")), maps.overview(waiting("A1", "B1")))
    assert deployed("A1").data != deployed("A2").data


def test_the_workshops_pictures():
    view = small()[0]["referee"]
    assert changed(maps.sight_from(view, at("C3")), maps.sight_from(view, at("M9")))
    hot = maps.heat(view, {at("C3"): 40, at("D3"): 1, at("E3"): 0})
    assert changed(hot, maps.heat(view, {}))
    assert hot.alt.endswith("41 in all, and at most 40 in one hex.")


def test_terrain_is_kept_for_only_so_many_maps():
    for seed in range(32):
        maps.terrain(countryside(12, 8, seed))
    kept = ground._square.cache_info()
    assert kept.currsize == kept.maxsize < kept.misses


def test_a_crowded_map_keeps_one_line_of_fire_for_each_of_the_targets_worst_hit():
    def attack(target, hits):
        origins = at("A1"), at("C3")
        return Attack(
            4, Mode.DIRECT, "german", at("E5"), ("a", "b"), origins, (target,), None, hits
        )

    action = Action(attacks=[attack("x", 1), attack("y", 0.5), attack("z", 2)], fallen={"y"})
    assert action.thinned(2) is action
    assert [(a.attackers, a.targets) for a in action.thinned(1).attacks] == [(("b",), ("y",))]


def test_a_huge_battle_fits_in_a_mail():
    pictures = report(battle(scenario(100, 100, 300), turns=1)[1]["german"])
    assert sum(len(picture.data) for picture in pictures) < 3_000_000

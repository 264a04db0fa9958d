"""The turn in sentences: nothing is left untold, and routine is merged."""

from dataclasses import replace
from typing import get_args

import pytest

from pbem.board.hexes import Direction
from pbem.model.counters import UnitClass
from pbem.model.events import (
    Arrived,
    Attack,
    Change,
    Damaged,
    Event,
    FeatureChanged,
    Initiative,
    Mode,
    Moved,
    Note,
    Noted,
    Roll,
    SecondaryExplosions,
    Sighting,
    StepEnded,
)
from pbem.model.knowledge import Contact, Feature, FeatureKind
from pbem.model.orders import Condition, Fire, Postures, Step, Trigger, Verb
from pbem.model.outcomes import Outcome
from pbem.report.data import report_json
from pbem.report.document import Cover
from pbem.report.page.blocks import plain
from pbem.report.words.account import UNTOLD, account
from pbem.report.words.attacks import dice
from pbem.report.words.doings import UNSAID
from pbem.report.words.phrases import area, named
from tests.report.battles import at, staged, told

TO_E9 = Step(Verb.MOVE, (at("E9"),))


def tank(hex, number=1, **changes):
    return Contact(number, at(hex), UnitClass.TANK, **changes)


def fire(increment=4, mode=Mode.DIRECT, **changes):
    attack = Attack(increment, mode, "german", at("H8"), ("pz1",), (at("E2"),), ("contact-1",))
    return replace(attack, **changes)


def sentences(*events):
    return [words for _, words in told(staged(*events))]


SAMPLES = [
    Moved(1, "pz1", at("E3")),
    Arrived(2, "pz1"),
    Noted(2, "stug", Note.DUG_IN, at("D2")),
    StepEnded(3, "pz1", TO_E9, Outcome.NO_ROUTE, at("E2")),
    fire(hits=1),
    Damaged(4, "pz1", 1, False),
    SecondaryExplosions(4, at("I9")),
    Sighting(5, Change.NEW, tank("H8")),
    FeatureChanged(6, Feature(at("E8"), FeatureKind.MINES)),
    Initiative(1, "russian", 5),
]


def test_there_is_a_sample_of_every_kind_of_event():
    assert {type(event) for event in SAMPLES} == set(get_args(Event.__value__.__origin__))


@pytest.mark.parametrize("event", SAMPLES, ids=lambda event: event.kind)
def test_every_kind_of_event_is_told_on_its_increment(event):
    view = staged(event)
    [(increment, words)] = told(view)
    assert increment == event.increment
    assert words.endswith(".")
    assert f'"kind": "{event.kind}"'.encode() in report_json(view, Cover())


def test_every_note_has_words_of_its_own():
    notes = [note for note in Note if note not in UNTOLD]
    said = [sentences(Noted(3, "truck1", note, at("F7"), "grenadiers")) for note in notes]
    assert all(words.startswith("truck1 ") and "F7" in words for [words] in said)
    assert len({words for [words] in said}) == len(notes)


@pytest.mark.parametrize("outcome", [each for each in Outcome if each is not Outcome.DONE])
def test_every_failure_is_explained(outcome):
    moving = StepEnded(9, "pz1", TO_E9, outcome, at("F7"))
    digging = replace(moving, step=Step(Verb.DIG_IN))
    assert sentences(moving) == [f"pz1 stopped at F7: {outcome.words}."]
    assert sentences(digging) == [f"pz1 gave up 'dig in' at F7: {outcome.words}."]


@pytest.mark.parametrize("verb", [Verb.STOP, Verb.POSTURE, Verb.WAIT, Verb.BOMBARD])
def test_a_players_own_orders_are_not_read_back_to_him(verb):
    assert not sentences(StepEnded(1, "pz1", Step(verb), Outcome.DONE, at("E2")))


def test_a_when_order_is_named():
    trigger = Trigger(Condition(attacked=True), (Step(Verb.TAKE_COVER),))
    sprung = Noted(4, "pz1", Note.TRIGGERED, at("E5"), trigger=trigger)
    assert sentences(sprung, StepEnded(4, "pz1", TO_E9, Outcome.TRIGGERED, at("E5"))) == [
        "pz1 broke off its move at E5, on the order 'when attacked then take cover'."
    ]
    opens_fire = replace(trigger, steps=None, postures=Postures(Fire.FREE))
    assert sentences(replace(sprung, trigger=opens_fire)) == [
        "pz1 went over to 'fire free', on a 'when' order."
    ]


def test_a_change_of_posture_does_not_split_a_journey():
    trigger = Trigger(Condition(attacked=True), postures=Postures(Fire.FREE))
    sprung = Noted(1, "pz1", Note.TRIGGERED, at("E3"), trigger=trigger)
    said = sentences(Moved(1, "pz1", at("E3")), sprung, Moved(2, "pz1", at("E4")))
    assert said[1:] == ["pz1 moved from E2 to E4."]


def test_running_into_the_enemy_is_told_once():
    note = Noted(8, "pz1", Note.REPULSED, at("E3"))
    assert sentences(note, StepEnded(8, "pz1", TO_E9, Outcome.ENEMY_IN_HEX, at("E2"))) == [
        "pz1 ran into the enemy at E3, and stopped at E2."
    ]


def test_a_bolt_is_told_with_its_panic():
    events = Noted(1, "pz1", Note.PANICKED, at("E2")), Moved(1, "pz1", at("E3"))
    assert sentences(*events) == ["pz1 panicked and bolted from E2 to E3."]


@pytest.mark.parametrize("verb", [verb for verb in Verb if verb not in UNSAID])
def test_every_other_step_that_succeeds_is_told(verb):
    step = Step(verb, (at("F8"),), "pz2", count=2, postures=Postures(Fire.HOLD))
    [words] = sentences(StepEnded(9, "pz1", step, Outcome.DONE, at("F7")))
    assert words.startswith("pz1 ")
    assert any(detail in words for detail in ("F7", "F8", "pz2", "fire hold"))


def test_every_change_in_a_contact_has_words_of_its_own():
    said = set()
    for change in Change:
        gone = change in (Change.LOST, Change.DESTROYED)
        view = staged(Sighting(5, change, tank("H7", hits=1, in_sight=not gone)))
        before = tank("H8" if change is Change.MOVED else "H7", in_sight=change != Change.REGAINED)
        start = replace(view.start, contacts={} if change is Change.NEW else {before.id: before})
        [(_, words)] = told(replace(view, start=start))
        assert words.startswith("contact-1 ")
        said.add(words)
    assert len(said) == len(Change)


def test_every_mode_of_attack_has_words_of_its_own():
    assert len({sentences(fire(mode=mode, hits=0))[0] for mode in Mode}) == len(Mode)


def test_a_journey_is_told_once_when_it_ends():
    moves = [Moved(n, "pz1", at(f"E{n + 2}"), by_road=True) for n in range(1, 8)]
    done = StepEnded(7, "pz1", TO_E9, Outcome.DONE, at("E9"))
    assert told(staged(*moves, done)) == [
        (7, "pz1 reached E9 from E2 by road."),
    ]


def test_a_slow_hex_is_reached_when_the_unit_arrives():
    events = [Moved(1, "pz1", at("E3")), Arrived(4, "pz1")]
    assert told(staged(*events))[-1] == (4, "pz1 moved from E2 to E3.")


def test_the_enemys_journey_is_told_once_however_often_he_flickers():
    assert told(
        staged(
            Sighting(1, Change.NEW, tank("H12")),
            Sighting(2, Change.MOVED, tank("H11")),
            Sighting(3, Change.LOST, tank("H11", in_sight=False)),
            Sighting(5, Change.REGAINED, tank("H9")),
            Sighting(6, Change.MOVED, tank("H8")),
            Sighting(8, Change.LOST, tank("H8", in_sight=False)),
        )
    ) == [
        (1, "contact-1 (tank) was sighted at H12."),
        (8, "contact-1 (tank) was lost from sight at H8 (heading north from H12)."),
    ]


def test_like_deeds_share_a_sentence():
    notes = [Noted(2, id, Note.DUG_IN, at(hex)) for id, hex in (("pz1", "C1"), ("stug", "D2"))]
    assert sentences(*notes) == ["pz1 dug in at C1 and stug at D2."]


def test_a_step_is_not_told_again_after_its_note():
    note = Noted(2, "stug", Note.DUG_IN, at("D2"))
    done = StepEnded(2, "stug", Step(Verb.DIG_IN), Outcome.DONE, at("D2"))
    assert sentences(note, done) == ["stug dug in at D2."]


def test_harm_is_told_with_the_attack_that_did_it():
    assert sentences(
        Sighting(1, Change.NEW, tank("H8", hits=1)),
        fire(4, hits=1.5),
        Sighting(4, Change.HIT, tank("H8", hits=2.5)),
        fire(7, hits=2),
        Sighting(7, Change.DESTROYED, tank("H8", hits=4, destroyed=True, in_sight=False)),
    )[1:] == [
        "pz1 at E2 fired on contact-1 (tank) at H8: 1½ hits (2½ hits in all).",
        "pz1 at E2 fired on contact-1 (tank) at H8: 2 hits more, destroying it.",
    ]


def test_a_passenger_shares_its_carriers_fate():
    attack = Attack(4, Mode.DIRECT, "russian", at("E1"), (), (), ("truck1",), None, 1)
    assert sentences(
        attack,
        Damaged(4, "grenadiers", 1, False),
        Damaged(4, "truck1", 4, True),
        StepEnded(4, "truck1", TO_E9, Outcome.DESTROYED, at("E1")),
        Noted(4, "truck1", Note.UNLOADED, at("E1"), "grenadiers"),
    ) == [
        "An unseen enemy fired on truck1 at E1: 1 hit more, destroying it.",
        "grenadiers was damaged aboard truck1 (1 hit in all).",
        "grenadiers got clear of truck1 at E1.",
    ]


def test_unseen_fire_is_told_by_its_direction_and_without_dice():
    attack = Attack(4, Mode.DIRECT, "russian", at("E2"), (), (), ("pz1",), None, 0)
    [passage] = account(staged(replace(attack, directions=(Direction.SOUTH_EAST,))))
    [line] = passage.lines
    assert line.text == "An unseen enemy to the south-east fired on pz1 at E2: no effect."
    assert not line.detail


def test_blind_fire_claims_nothing():
    assert sentences(fire(targets=())) == ["pz1 at E2 fired on H8: effect not observed."]


def test_dice():
    hit, miss = Roll("4-1", 3, 0, "X", 1), Roll("2-1", 6, -1, "-", 0)
    assert dice([hit, hit, miss]) == "odds 4-1, rolled 3 3 = X X; odds 2-1, die -1, rolled 6 = miss"
    assert dice([hit] * 20) == "odds 4-1, 20 rolls = 20 X"


@pytest.mark.parametrize(
    ("ids", "words"),
    [
        ("pz10 pz2", "pz2 and pz10"),
        ("pz1 pz2 pz3 pz4 pz7 stug", "pz1 to pz4, pz7 and stug"),
        ("contact-2 contact-3 contact-11", "contacts 2, 3 and 11"),
    ],
)
def test_names(ids, words):
    assert plain(named(ids.split())) == words


def test_an_area_is_told_by_its_corners():
    block = [at(f"{column}{row}") for column in "ABC" for row in range(1, 5)]
    assert area([*block, at("D2"), at("F7"), at("F8")]) == "A1-C4, D2 and F7-F8"

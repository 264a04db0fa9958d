"""What must hold after any turn of any game."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

from pbem.model.codec import codec
from pbem.model.events import Events, Note
from pbem.model.scenario import REFEREE
from pbem.model.state import State
from pbem.model.units import HITS_TO_DESTROY, Status
from pbem.rules import rule_set
from pbem.rules.battle import Battle
from pbem.rules.dice import Dice
from pbem.rules.turn import resolve
from pbem.view import forecast, view_of


def as_bytes(played):
    return codec(State).dump_json(played.state) + codec(Events).dump_json(played.events)


def check_turn(before, orders, played, seed):
    _enemies_never_share_a_hex(before, played)
    _stacks_keep_their_limit(before, played)
    _units_are_whole(played.state)
    _contacts_in_sight_are_true(played.state)
    for seat in played.events:
        _events_add_up_to_the_position(before, played, seat)
    for side, given in orders.items():
        assert forecast(before.position(side), given).plans.keys() >= given.units.keys()
    saved = codec(State).validate_json(codec(State).dump_json(before))
    assert saved == before
    again = resolve(saved, _shuffled(before, orders, seed), Dice(str(seed)))
    assert as_bytes(again) == as_bytes(played)
    if before.setting.rules == "panzerblitz":
        _unseen_stirrings_change_nothing(before, orders, played, seed)


def _unseen_stirrings_change_nothing(before, orders, played, seed):
    """Spotting is skipped while all is still, so a hidden move must not alter what it finds."""
    always = property(lambda _: True, lambda *_: None)
    with patch.object(Battle, "stirred", always, create=True):
        assert as_bytes(resolve(before, orders, Dice(str(seed)))) == as_bytes(played)


def _shuffled(state, orders, seed):
    """In Kampfpanzer the order of the lines is itself an order."""
    if state.setting.rules == "kampfpanzer":
        return dict(reversed(orders.items()))
    return {
        side: replace(
            given, units=dict(Random(seed).sample([*given.units.items()], len(given.units)))
        )
        for side, given in reversed(orders.items())
    }


def _enemies_never_share_a_hex(before, played):
    for frame in view_of("g", REFEREE, played.state, before, played.events).frames:
        sides = {}
        for unit in frame.units.values():
            assert not unit.on_map or sides.setdefault(unit.hex, unit.side) == unit.side


def _stacks_keep_their_limit(before, played):
    """Unless a withdrawal, a retreat or a lost carrier put a unit there."""
    state, events = played
    was = before.units()
    forced = {e.unit for e in events[REFEREE] if e.kind == "note" and e.note is Note.WITHDREW}
    forced |= {e.passenger for e in events[REFEREE] if e.kind == "note"}
    mines = [e for e in events[REFEREE] if e.kind == "attack" and e.mode == "mine"]
    forced |= {id for attack in mines for id in attack.targets}
    forced |= {id for id, unit in was.items() if unit.reaction}
    stacks = {}
    for unit in state.units().values():
        if unit.on_map:
            stacks.setdefault(unit.hex, []).append(unit)
    for hex, stack in stacks.items():
        limit = rule_set(state.setting.rules).stacking(state.setting, stack[0].counter.nation)
        newcomers = [unit for unit in stack if was[unit.id].hex != hex]
        assert len(stack) <= limit or not newcomers or any(u.id in forced for u in stack)


def _units_are_whole(state):
    units = state.units()
    for unit in units.values():
        assert unit.hex in state.setting.board
        assert (unit.hits == HITS_TO_DESTROY) == (unit.status is Status.DESTROYED)
        assert unit.in_play or not unit.steps
        if unit.carrier:
            carrier = units[unit.carrier]
            assert (carrier.passenger, carrier.hex, carrier.status) == (
                unit.id,
                unit.hex,
                unit.status,
            )


def _contacts_in_sight_are_true(state):
    units = state.units()
    for side, force in state.forces.items():
        behind = {
            contact: units[id] for id, contact in state.tracks.items() if units[id].side != side
        }
        for contact in force.contacts.values():
            if contact.in_sight:
                unit = behind[contact.id]
                assert unit.on_map
                assert contact.hex == unit.hex
                assert contact.counter in (None, unit.counter)


def _events_add_up_to_the_position(before, played, seat):
    view = view_of("g", seat, played.state, before, played.events)

    def shown(frame):
        units = {
            id: (u.hex, u.hits, u.status, u.carrier, u.passenger, u.dug_in, u.ambush)
            for id, u in frame.units.items()
            if u.in_play
        }
        return units, frame.contacts, frame.features

    assert shown(view.frames[-1]) == shown(view.end)

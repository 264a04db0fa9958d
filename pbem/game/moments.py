"""A game as it stood at a moment of its journal."""

from pbem.game.journal import Entry, dice_for
from pbem.model.events import Events
from pbem.model.state import State
from pbem.rules.dice import Dice
from pbem.store import Game, Moment, Store, unpack
from pbem.view import View, view_of


def state_at(store: Store, moment: int) -> State:
    state: State = unpack(State, store.snapshots[moment])
    return state


def events_at(store: Store, moment: int) -> Events:
    data = store.events.get(moment)
    return unpack(Events, data) if data else {}


def view_at(store: Store, game: Game, moment: Moment, seat: str) -> View:
    events = events_at(store, moment.id)
    before = state_at(store, moment.parent) if events else None
    return view_of(game.name, seat, state_at(store, moment.id), before, events)


def dice_at(store: Store, game: Game, turn: int) -> Dice:
    undos = store.moments.all(game=game.id, kind="rollback")
    return dice_for(game.seed, turn, (unpack(Entry, undo.entry) for undo in undos))

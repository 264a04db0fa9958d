"""A solitaire game in progress. It is the answers that were given, so undo is a replay."""

from dataclasses import replace
from typing import NamedTuple

from pbem.bot import give_orders
from pbem.model.events import Played
from pbem.model.faults import RefusedError
from pbem.model.orders import Orders
from pbem.model.state import Scenario, State
from pbem.play.saves import Chapter, Save
from pbem.rules import rule_set
from pbem.rules.dice import Dice
from pbem.rules.sitting import Prompt, Sitting
from pbem.rules.turn import start
from pbem.view import View, view_of


class _Mark(NamedTuple):
    """How far a side had read when it last answered."""

    state: State
    events: int


def new_save(scenario: Scenario, sides: tuple[str, ...], seed: str) -> Save:
    save = Save(seed, sides, [])
    _open_chapter(save, start(scenario))
    return save


def _open_chapter(save: Save, state: State) -> None:
    others = [side for side in state.forces if side not in save.sides and not state.result]
    given = {side: give_orders(state.position(side), save.seed) for side in others}
    save.chapters.append(Chapter(state, given))


class Session:
    def __init__(self, save: Save) -> None:
        self.save = save
        self._replay()

    @property
    def sitting(self) -> Sitting:
        assert self._sitting
        return self._sitting

    @property
    def prompt(self) -> Prompt | None:
        """`None` once the game is over."""
        return self._sitting.prompt if self._sitting else None

    def answer(self, orders: Orders | None) -> str:
        assert self.prompt
        side, (state, events) = self.prompt.side, self.sitting.played
        mark = _Mark(state.copy(), len(events[side]))
        remark = self.sitting.answer(orders)
        self.save.chapters[-1].answers.append(orders)
        self._marks[side] = mark
        self._move_on()
        return remark

    def undo(self) -> bool:
        chapters = self.save.chapters
        if not any(chapter.answers for chapter in chapters):
            return False
        while not chapters[-1].answers:
            chapters.pop()
        chapters[-1].answers.pop()
        self._replay()
        return True

    def view(self, seat: str) -> View:
        state = self._sitting.played.state if self._sitting else self.save.chapters[-1].state
        return view_of("solitaire", seat, state)

    def news(self, side: str) -> list[View]:
        """What has happened since the side last answered, a view for each turn."""
        mark, views = self._marks.get(side), []
        for before, played in self._turns():
            if mark and before.turn == mark.state.turn:
                unread = {side: played.events[side][mark.events :]}
                views.append(_told(side, mark.state, Played(played.state, unread)))
            elif not mark or before.turn > mark.state.turn:
                views.append(_told(side, before, played))
        return views

    def log(self, seat: str) -> list[View]:
        """The last turn, and this one so far."""
        return [_told(seat, before, played) for before, played in self._turns()[-2:]]

    def _turns(self) -> list[tuple[State, Played]]:
        open_turn = [(self.save.chapters[-1].state, self._sitting.played)] if self._sitting else []
        return self._past + open_turn

    def _replay(self) -> None:
        chapters = self.save.chapters
        self._marks: dict[str, _Mark] = {}
        self._past: list[tuple[State, Played]] = []
        for earlier in chapters[-2:-1]:
            if sitting := self._sit(earlier):
                self._past.append((earlier.state, sitting.played))
        self._sitting = self._sit(chapters[-1])
        if self._sitting and chapters[-1].answers:
            state, events = self._sitting.played
            self._marks = {s: _Mark(state.copy(), len(events[s])) for s in self.save.sides}
        self._move_on()

    def _sit(self, chapter: Chapter) -> Sitting | None:
        """If mended rules no longer allow an answer, the turn goes on from just before it."""
        state = chapter.state
        if state.result:
            return None
        sitting = rule_set(state.setting.rules).sit(state, Dice(self.save.seed), chapter.given)
        for n, orders in enumerate(chapter.answers):
            if not _takes(sitting, orders):
                del chapter.answers[n:]
                break
        return sitting

    def _move_on(self) -> None:
        while self._sitting and not self._sitting.prompt:
            played = self._sitting.played
            self._past.append((self.save.chapters[-1].state, played))
            _open_chapter(self.save, played.state)
            self._sitting = self._sit(self.save.chapters[-1])


def _takes(sitting: Sitting, orders: Orders | None) -> bool:
    if not sitting.prompt:
        return False
    try:
        sitting.answer(orders)
    except RefusedError:
        return False
    return True


def _told(seat: str, before: State, played: Played) -> View:
    view = view_of("solitaire", seat, played.state, before, played.events)
    return replace(view, played=before.turn)

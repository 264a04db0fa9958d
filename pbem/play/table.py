"""The player at the table: show the position, read a line, and act on it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from pbem.board.hexes import Hex, label, parse_hex
from pbem.files.orders.writing import write_order
from pbem.model.faults import RefusedError
from pbem.model.orders import Orders
from pbem.model.scenario import REFEREE
from pbem.play import pages
from pbem.play.agenda import Agenda
from pbem.play.camera import Camera, as_plotted, middle, routes
from pbem.play.counters import pieces
from pbem.play.hexmap import Chart
from pbem.play.saves import write_save
from pbem.play.screen import Screen, menu, news_room, wrapped
from pbem.play.session import Session
from pbem.play.typed import orders_in, spelt_out
from pbem.rules.sitting import Choice, Prompt
from pbem.view import View

_PAGES = {
    "help": pages.manual,
    "?": pages.manual,
    "brief": pages.briefing,
    "units": pages.forces,
    "enemy": pages.enemy,
}


class Table:
    def __init__(
        self, session: Session, path: Path, console: Console, read: Callable[[str], str] = input
    ) -> None:
        self._session, self._path, self._console, self._read = session, path, console, read
        self._side = session.prompt.side if session.prompt else session.save.sides[0]
        self._agendas: dict[tuple[int, str, str], Agenda] = {}
        self._camera, self._truth = Camera(), False

    def run(self) -> None:
        """Until the player quits, or the input ends."""
        write_save(self._path, self._session.save)
        remark = ""
        try:
            if not any(chapter.answers for chapter in self._session.save.chapters):
                self._page(pages.briefing(self._view))
            while True:
                screen = self._screen(remark)
                self._show(screen.lines(self._console))
                line = " ".join(self._read("> ").lower().split())
                if line in ("quit", "q"):
                    return
                remark = self._obey(spelt_out(line, self._own), screen.centre)
        except (EOFError, KeyboardInterrupt):
            return

    @property
    def _view(self) -> View:
        return self._session.view(REFEREE if self._truth else self._side)

    @property
    def _own(self) -> list[str]:
        return list(self._session.view(self._side).units)

    @property
    def _agenda(self) -> Agenda:
        prompt = self._session.prompt
        question = len(self._session.save.chapters), self._side, prompt.heading if prompt else ""
        return self._agendas.setdefault(question, Agenda())

    @property
    def _waiting(self) -> list[str]:
        return self._agenda.waiting(prompt.units) if (prompt := self._session.prompt) else []

    def _choices(self) -> list[Choice]:
        return [c for unit in self._waiting[:1] for c in self._session.sitting.choices(unit)]

    def _obey(self, line: str, centre: Hex) -> str:
        """Gives the remark to show."""
        prompt = self._session.prompt
        if prompt and line in prompt.units:
            self._agenda.chosen, self._camera.looking_at = line, None
            return ""
        if line == "undo":
            return self._undo()
        if line == "truth":
            self._truth = self._may_see_all and not self._truth
            return "" if self._may_see_all else "Not while the computer still has secrets."
        if (remark := self._camera.obey(line, self._view, centre)) is not None:
            return remark
        if page := self._page_for(line):
            self._page(page)
            return ""
        if not prompt:
            return "The game is over. You can still look round, undo or quit."
        try:
            return self._order(line, prompt)
        except RefusedError as error:
            return " ".join(f"{fault.cause} {fault.fix}".strip() for fault in error.faults)

    def _order(self, line: str, prompt: Prompt) -> str:
        unit, *later = self._waiting or [""]
        if not line and later:
            self._agenda.strike_off([unit])
            self._camera.looking_at = None
            return ""
        if line in ("", "done", "pass"):
            return self._answer(None)
        if line == "auto":
            return self._answer(Orders()) if prompt.auto else "There is no 'auto' here."
        if line in self._own:
            return f"{line} has nothing to choose now. '{line}: ...' gives it a standing order."
        if not line.isdecimal():
            hex = parse_hex(line.removeprefix("move "))
            way = self._session.sitting.reach(unit).get(hex, ()) if hex and unit else ()
            typed = " ".join(map(label, way)) if len(way) > 1 else line
            return self._answer(orders_in(typed, unit, prompt.pointing, self._own))
        numbered = {str(n): choice for n, choice in enumerate(self._choices(), start=1)}
        if line not in numbered:
            return f"There is no choice {line}."
        return self._answer(Orders({unit: numbered[line].order}))

    def _answer(self, orders: Orders | None) -> str:
        agenda, turns = self._agenda, len(self._session.save.chapters)
        plotting = bool(self._session.prompt and self._session.prompt.plotted)
        remark = self._session.answer(orders)
        if not orders:
            agenda.dealt_with.clear()
        elif plotting:  # otherwise a unit that has acted is no longer on offer
            agenda.strike_off(id for id, order in orders.units.items() if order.steps)
            taken = "".join(f"{id}: {write_order(order)}. " for id, order in orders.units.items())
            remark = (taken + remark).strip() or "Noted."
        self._moved_on()
        if turns != len(self._session.save.chapters):
            self._end_of_turn()
        return remark

    def _undo(self) -> str:
        answers = [orders for chapter in self._session.save.chapters for orders in chapter.answers]
        if not self._session.undo():
            return "There is nothing to take back."
        self._moved_on()
        if last := answers[-1]:
            self._agenda.chosen = next(iter(last.units), "")
        return "Taken back."

    def _moved_on(self) -> None:
        write_save(self._path, self._session.save)
        self._side = self._session.prompt.side if self._session.prompt else self._side
        self._camera.looking_at = None
        self._truth &= self._may_see_all

    def _end_of_turn(self) -> None:
        """News that will not fit under the map gets a page."""
        news = self._session.news(self._side)
        if len(wrapped(self._console, pages.news(news))) > news_room(self._console):
            self._page(pages.log(news))
        self._page(pages.outcome(self._view))

    @property
    def _may_see_all(self) -> bool:
        return len(self._session.save.sides) > 1 or not self._session.prompt

    def _page_for(self, line: str) -> Sequence[str | Text]:
        if line == "log":
            return pages.log(self._session.log(self._view.seat))
        if line == "choices":
            return menu(self._choices()) or [Text("There are no numbered choices now.")]
        return _PAGES[line](self._view) if line in _PAGES else []

    def _page(self, lines: Sequence[str | Text]) -> None:
        size = max(self._console.height - 1, 8)
        for first in range(0, len(lines), size):
            self._show([Text.assemble(line) for line in lines[first : first + size]])
            more = "Enter for more, q for the map" if lines[first + size :] else "Enter for the map"
            if self._read(f"-- {more} -- ").strip():
                return

    def _show(self, lines: Sequence[Text]) -> None:
        with self._console:
            self._console.clear()
            self._console.print(Text("\n").join(lines), no_wrap=True, overflow="ellipsis")

    def _screen(self, remark: str) -> Screen:
        session, view, route = self._session, self._view, set()
        prompt, (id, *later) = session.prompt, self._waiting or [""]
        if prompt and prompt.plotted and (position := session.view(self._side).position):
            view = as_plotted(view, position, prompt.plotted)
            route = routes(position, prompt.plotted)
        unit = view.units.get(id)
        return Screen(
            Chart(view, pieces(view, id), session.sitting.reach(id) if unit else (), route),
            self._camera.looking_at or middle(view, unit, prompt.target if prompt else None),
            self._camera.zoomed_out,
            prompt,
            unit,
            later,
            self._choices(),
            pages.news(session.news(self._side)),
            remark,
        )

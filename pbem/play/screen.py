"""One screenful: the map, the unit and its choices, the news, and what to type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from pbem.board.hexes import Hex, label
from pbem.model.orders import DEFAULT_POSTURES
from pbem.model.scenario import REFEREE
from pbem.model.units import Unit
from pbem.play.counters import FOCUS, side_style
from pbem.play.hexmap import Chart
from pbem.report.page.blocks import Line, Tone
from pbem.report.words.doings import steps_in_words
from pbem.report.words.mission import verdict
from pbem.report.words.phrases import factors, known_as, side_name
from pbem.rules.sitting import Choice, Prompt

_PANEL = 28
_TONES = {Tone.GAIN: "green", Tone.LOSS: "bold red", Tone.ALERT: "yellow"}


@dataclass(frozen=True, slots=True)
class Screen:
    chart: Chart
    centre: Hex
    zoomed_out: bool
    prompt: Prompt | None
    unit: Unit | None
    later: Sequence[str]
    """The units that he has yet to be asked about."""
    choices: Sequence[Choice]
    news: Sequence[Line]
    remark: str

    def lines(self, console: Console) -> list[Text]:
        """One fewer than the terminal has, to leave room to type."""
        width, height = max(console.width, 2 * _PANEL), max(console.height, 16)
        remark = [*Text(self.remark, "bold yellow").wrap(console, width)] if self.remark else []
        tall = height - 3 - max(news_room(console), min(len(remark), height // 2))
        draw = self.chart.small if self.zoomed_out else self.chart.large
        ground = draw(self.centre, width - _PANEL - 1, tall)
        edge = max(line.cell_len for line in ground) + 1
        panel = list(self._panel(console, width - edge))
        if len(panel) > tall:
            panel[tall - 1 :] = [Text("… see 'choices', 'enemy'", "dim")]
        body = [
            Text.assemble(left, " " * (edge - left.cell_len), right)
            for left, right in zip_longest(ground, panel, fillvalue=Text())
        ]
        room = height - 3 - len(body)
        foot = [*wrapped(console, self.news), *remark]
        if len(foot) > room:
            foot = foot[-room:] if remark else [Text("… earlier: 'log'", "dim"), *foot[1 - room :]]
        blank = [Text()] * (room - len(foot))
        return [self._title(width), *body, *foot, *blank, self._hint()]

    def _title(self, width: int) -> Text:
        view = self.chart.view
        turn = f"turn {view.turn} of {view.setting.turns}" if view.turn else "before the battle"
        heading = self.prompt.heading if self.prompt else ""
        if view.result:
            turn, heading = "game over", side_name(verdict(view, view.result))
        left = f" {side_name(view.seat)} · {turn} · {heading}"
        name = view.setting.name if len(left) + len(view.setting.name) + 3 <= width else ""
        style = "bold reverse" if view.seat == REFEREE else side_style(view, view.seat)
        return Text(f"{left}{name:>{max(width - len(left) - 1, 0)}} ", style)

    def _panel(self, console: Console, width: int) -> Iterator[Text]:
        view = self.chart.view
        if unit := self.unit:
            ground = view.setting.board.terrain[unit.hex].words
            yield Text.assemble((f" {unit.id} ", FOCUS), (f" {unit.counter.name}", "bold"))
            yield Text(f"{factors(unit.counter)}  {label(unit.hex)} {ground}")
            if standing := self._standing(unit):
                yield from Text(standing, "green").wrap(console, width)[:3]
        for row in menu(self.choices):
            yield from row.wrap(console, width)
        if self.later:
            yield Text()
            queue = Text.assemble(("Next ", "dim"), " ".join(self.later))
            yield from queue.wrap(console, width)[:3]
        if seen := [contact for contact in view.contacts.values() if contact.in_sight]:
            yield Text()
        for contact in seen:
            damage = f" ({view.rules.damage(contact.hits)})" if contact.hits else ""
            about = f" {label(contact.hex)} {known_as(contact)}{damage}"
            style = side_style(view, view.setting.enemy_of(view.seat))
            yield Text.assemble((f"#{contact.number}", style), about)

    def _standing(self, unit: Unit) -> str:
        parts = [
            unit.hits and self.chart.view.rules.damage(unit.hits),
            unit.dug_in and "dug in",
            unit.passenger and f"carrying {unit.passenger}",
            unit.steps and steps_in_words(unit.steps),
            unit.postures.fire is not DEFAULT_POSTURES.fire and f"fire {unit.postures.fire}",
        ]
        return "; ".join(part for part in parts if part)

    def _hint(self) -> Text:
        done = self.prompt.done if self.prompt else ""
        keys = [("Enter", "next unit" if self.later else done)] if done else []
        if self.prompt and self.unit:
            pointing = self.prompt.pointing.replace("targets", "fire")
            keys += [("HEX", pointing), *[("done", done)] * bool(self.later)]
        keys += [("auto", "")] if self.prompt and self.prompt.auto else []
        keys += [("truth", ""), ("log", "")] if not self.prompt else []
        keys += [("undo", ""), ("help", ""), ("quit", "")]
        parts = (
            Text.assemble((key, "bold cyan"), (does and f" {does}", "dim")) for key, does in keys
        )
        return Text("  ").join(parts)


def menu(choices: Sequence[Choice]) -> list[Text]:
    return [
        Text.assemble((f"{n} ", "bold cyan"), choice.words, (f" {choice.remark}".rstrip(), "dim"))
        for n, choice in enumerate(choices, start=1)
    ]


def news_room(console: Console) -> int:
    return max(4, console.height // 6)


def wrapped(console: Console, news: Sequence[Line]) -> list[Text]:
    texts = (
        Text.assemble(
            (line.text, _TONES.get(line.tone, "")), (line.detail and f" ({line.detail})", "dim")
        )
        for line in news
    )
    return [row for text in texts for row in text.wrap(console, console.width)]

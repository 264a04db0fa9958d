"""Whole pages of words, in those that the reports use."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pbem.files import vocabulary
from pbem.model.events import Initiative
from pbem.model.scenario import REFEREE
from pbem.report.page.blocks import Block, Heading, Line, Page, Paragraph, Points
from pbem.report.page.text import as_text
from pbem.report.words import intelligence, mission
from pbem.report.words.account import account
from pbem.report.words.business import turn_name
from pbem.report.words.phrases import capital, side_name
from pbem.report.words.roster import roster
from pbem.view import View

_CONTROLS = """\
2            Take the numbered choice.
D4, D4 H6    Send the yellow unit there, or aim it there in a fire phase.
fire #3      Aim it at contact 3.
move D4, fire free
             Any order, for the yellow unit. 'pz2: ...' is for another.
pz2          Take up that unit. Enter goes on to the next.
done         Give no more orders for now.
auto         Where it is offered, let standing orders decide.
undo         Take back your last answer, as often as you like.
n s e w      Scroll the map. 'look D4' goes to a hex, and 'zoom' shows more.
log          What happened last turn and this.
units        Your force. Also 'enemy' and 'brief'.
truth        Show everything, if you play both sides or the game is over.
quit         The game is saved after every answer.

♣ woods  ⌂ town  '' slope  ^ hilltop  ~ gully  :: ford  "" swamp  ≈ pond
═ road  ★ objective  • in reach  ◆ route  #3 contact  #3? last seen here
×2 damage  +1 one more unit here  dug dug in  load carrying a unit
Dark ground is out of your sight. Coloured hexsides are painted in.
"""


def _lines(blocks: Iterable[Block]) -> list[str]:
    _masthead, _, *lines = as_text(Page("", "", "", "", list(blocks))).splitlines()
    return lines


def briefing(view: View) -> list[str]:
    tasks = (block for force in view.forces for block in mission.briefing(view, force))
    return _lines([*tasks, *mission.situation(view)])


def forces(view: View) -> list[str]:
    blocks: list[Block] = []
    for force in view.forces:
        blocks += [Heading(f"{side_name(force.side.name)} force"), *roster(view, force)]
    return _lines(blocks)


def enemy(view: View) -> list[str]:
    if view.seat == REFEREE:
        return forces(view)
    return _lines([*intelligence.contacts(view), *intelligence.ground(view)])


def outcome(view: View) -> list[str]:
    return _lines(mission.outcome(view, view.result)) if view.result else []


def log(views: Iterable[View]) -> list[str]:
    blocks: list[Block] = []
    for view in views:
        if passages := account(view):
            blocks += [Heading(capital(turn_name(view.played or 0))), *passages]
    return _lines(blocks or [Paragraph("Nothing has happened yet.")])


def news(views: Iterable[View]) -> list[Line]:
    """The title already says who has the first go."""
    lines = []
    for view in views:
        events = tuple(event for event in view.events if not isinstance(event, Initiative))
        for told in account(replace(view, events=events)):
            time = told.increment.short if told.increment.short.isdigit() else ""
            lines += [replace(line, label=time) for line in told.lines]
    return lines


def manual(view: View) -> list[str]:
    return [*_CONTROLS.splitlines(), "", *_lines(_language(view))]


def _language(view: View) -> Iterator[Block]:
    steps = [words for verb, words in vocabulary.STEPS.items() if verb in view.rules.verbs]
    postures = [vocabulary.POSTURES[name] for name in view.rules.postures]
    for title, entries in (("Steps, joined by 'then'", steps), ("Postures", postures)):
        yield Heading(title)
        yield Points([Line(meaning, label=example) for example, meaning in entries])

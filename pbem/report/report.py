"""A seat's report: the opening one, a turn's, one after a referee's change, and the last."""

from collections.abc import Iterator

from pbem.files.orders.template import order_template
from pbem.model.scenario import REFEREE
from pbem.report import maps
from pbem.report.data import report_json
from pbem.report.document import Cover, Document
from pbem.report.page.binding import bind
from pbem.report.page.blocks import (
    Block,
    Callout,
    Figure,
    Heading,
    Line,
    Listing,
    Page,
    Paragraph,
    Points,
    Tallies,
)
from pbem.report.viewer import planner
from pbem.report.words import business, intelligence, mission
from pbem.report.words.account import START, account
from pbem.report.words.phrases import capital, side_name
from pbem.report.words.roster import roster
from pbem.report.words.summary import Toll, gist, summary, tallies, toll_of
from pbem.view import View


def render_report(view: View, cover: Cover) -> Document:
    toll = toll_of(view)
    blocks = [*_top(view, cover, toll), *_story(view), *_position(view, cover)]
    blocks += business.terms(cover)
    attachments = {}
    if view.position and not view.result:
        template = order_template(view.game, view.position, cover.revision)
        if not business.has_nothing_to_set_up(view):
            blocks += [*business.how_to_reply(view, cover), Listing(template)]
        blocks += business.commands(view, cover)
        attachments = {"orders.yaml": template.encode(), "planner.html": planner(view, cover)}
    title, headline = _titles(view, cover, toll)
    page = Page(headline, title, view.setting.name, business.addressee(view, cover), blocks)
    return bind(page, attachments | {"report.json": report_json(view, cover)})


def _is_opening(view: View, cover: Cover) -> bool:
    untouched = view.played is None and not view.events and cover.revision == 1
    return untouched and view.turn <= 1 and not view.result


def _titles(view: View, cover: Cover, toll: Toll) -> tuple[str, str]:
    """For the page, and for the subject."""
    if cover.preview:
        title = f"Preview of {business.turn_name(view.played or 0)}"
        return title, title
    if view.result:
        verdict = mission.verdict(view, view.result)
        return f"Final report: {verdict}", f"Game over: {verdict}"
    if _is_opening(view, cover):
        return "Opening briefing", "Opening briefing"
    if view.played is None:
        title = f"Position before {business.turn_name(view.turn)}"
        return title, title
    if view.played == 0:
        return "Set-up complete", "Set-up complete"
    title = f"Report on turn {view.played} of {view.setting.turns}"
    return title, f"Turn {view.played}: {gist(view, toll)}"


def _top(view: View, cover: Cover, toll: Toll) -> Iterator[Block]:
    yield from business.notes(cover)
    if view.result:
        yield from mission.outcome(view, view.result)
    elif not cover.preview:
        yield Callout(business.what_is_due(view, cover))
    if _is_opening(view, cover):
        for force in view.forces:
            yield from mission.briefing(view, force)
        yield from mission.situation(view)
    elif view.played:
        yield Heading(f"{'The last' if view.result else 'This'} turn in brief")
        yield Tallies(list(tallies(view, toll)))
        yield Points(summary(view, toll) or [Line(f"{capital(gist(view, toll))}.")])
    yield Figure(maps.overview(view))


def _story(view: View) -> Iterator[Block]:
    passages = {passage.increment: passage for passage in account(view)}
    if not view.played:
        if passages:
            yield Heading("What has changed" if view.played is None else "The set-up")
            yield Points([line for passage in passages.values() for line in passage.lines])
        return
    yield Heading("What happened")
    if not passages:
        yield Paragraph("Nothing to report.")
    snapshots = iter(maps.snapshots(view))
    for increment in (START, *view.rules.increments):
        if increment in passages:
            yield passages[increment]
        if increment.fire:
            yield Figure(next(snapshots), close_up=True)
    yield Figure(maps.animation(view), "The whole turn, replayed.")


def _position(view: View, cover: Cover) -> Iterator[Block]:
    for force in view.forces:
        whose = side_name(force.side.name) if view.seat == REFEREE else "Your"
        yield Heading(f"{whose} force")
        yield from roster(view, force)
    if view.seat != REFEREE:
        yield from intelligence.contacts(view)
    yield from intelligence.ground(view)
    if view.seat == REFEREE:
        yield Paragraph("This is the true picture. Keep it from the players.", small=True)
    elif not view.result and not _is_opening(view, cover):
        yield from mission.briefing(view, view.forces[0])

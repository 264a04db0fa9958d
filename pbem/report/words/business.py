"""The game's business: whose page this is, what is due, and how to answer."""

from collections.abc import Iterator

from pbem.model.scenario import REFEREE
from pbem.model.units import Status
from pbem.report.document import Cover
from pbem.report.notice import blocks_of
from pbem.report.page.blocks import Block, Heading, Paragraph, strong
from pbem.report.words.phrases import side_name
from pbem.view import View


def turn_name(turn: int) -> str:
    return f"turn {turn}" if turn else "the set-up"


def addressee(view: View, cover: Cover) -> str:
    reader = "referee" if view.seat == REFEREE else f"{side_name(view.seat)} commander"
    revision = f" · revision {cover.revision}" if cover.revision > 1 else ""
    return f"For the {reader} · game {view.game}{revision}"


def notes(cover: Cover) -> Iterator[Block]:
    return blocks_of("\n\n".join(cover.notes))


def terms(cover: Cover) -> Iterator[Block]:
    if cover.terms:
        yield Heading("How this game is run")
        yield from blocks_of("\n\n".join(cover.terms))


def has_nothing_to_set_up(view: View) -> bool:
    return not view.turn and all(u.status is not Status.UNDEPLOYED for u in view.units.values())


def what_is_due(view: View, cover: Cover) -> str:
    if cover.ready:
        return f"You are still ready for {strong(turn_name(view.turn))}, and can amend your orders."
    if has_nothing_to_set_up(view):
        by = f" by {strong(cover.due)}" if cover.due else ""
        reply = f" To let the battle begin, reply{by} with the one word 'ready'."
        return f"Your units are in place, and the enemy now sets up.{reply * bool(cover.reply_to)}"
    whose = "Both sides'" if view.seat == REFEREE else "Your"
    last = ", the last," if view.turn == view.setting.turns else ""
    due = f"due by {strong(cover.due)}." if cover.due else "awaited."
    return f"{whose} orders for {strong(turn_name(view.turn))}{last} are {due}"


def how_to_reply(view: View, cover: Cover) -> Iterator[Block]:
    yield Heading(f"Your orders for {turn_name(view.turn)}")
    if cover.reply_to:
        how = (
            f"{strong('Reply to this mail')} with your orders at the top, above anything quoted."
            " Copy the form below and fill it in, or fill in the attached orders.yaml."
        )
    else:
        how = "Fill in the form below, which is also in orders.yaml."
    planner = f"To give orders by pointing at the map instead, open {strong('planner.html')}."
    if view.turn:
        default = "A unit that you leave out carries on as it is."
    else:
        default = "A unit that you leave out is set up in the hex that the roster shows."
    yield Paragraph(f"{how} {default}")
    yield Paragraph(planner)


def commands(view: View, cover: Cover) -> Iterator[Block]:
    if not cover.reply_to:
        return
    words = "For every command, reply with the one word 'help'."
    if view.turn <= 1:
        words = (
            "Every set of orders gets a receipt, and you can amend it until the turn runs, which"
            f" is when both sides are ready. {words}"
        )
    yield Paragraph(f"{words} This mail is the key to your seat, so do not forward it.", small=True)

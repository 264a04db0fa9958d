"""A page as the HTML that mail programs show: tables, inline styles and `cid:` images."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup, escape

from pbem.report.page.blocks import (
    STRONG_FROM,
    STRONG_TO,
    Block,
    Page,
    Passage,
    Tone,
    plain,
)

MOST_BYTES = 78_000
"""Gmail cuts a longer mail off, and the order template would go with its end."""

_STRONG = re.compile(f"{STRONG_FROM}([^{STRONG_FROM}{STRONG_TO}]*){STRONG_TO}")
_ABRIDGEMENTS = (
    ("", set(Tone), True),
    ("the dice", set(Tone), False),
    ("the dice, routine moves and misses", set(Tone) - {Tone.ROUTINE}, False),
    ("all but losses and alarms", {Tone.GAIN, Tone.LOSS, Tone.ALERT}, False),
)
"""What a long account leaves out, the tones that it keeps, and whether it keeps details."""


def as_html(page: Page) -> str:
    """The fullest form that is short enough."""
    for left_out, tones, details in _ABRIDGEMENTS:
        blocks = [_abridged(block, tones, details) for block in page.blocks]
        html = _template().render(page=replace(page, blocks=()), blocks=blocks, left_out=left_out)
        blocks.clear()  # Jinja's macros leave a cycle, which would keep the pictures in memory
        if len(html.encode()) <= MOST_BYTES:
            break
    return html


def _abridged(block: Block, tones: set[Tone], details: bool) -> Block:
    if details or not isinstance(block, Passage):
        return block
    kept = [replace(line, detail="") for line in block.lines if line.tone in tones]
    return replace(block, lines=kept)


def _rich(words: str) -> Markup:
    html = plain(_STRONG.sub(r"<b>\1</b>", str(escape(words))))
    return Markup(html.replace("\n", "<br>"))


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters |= {"rich": _rich, "kind": lambda block: type(block).__name__}
    source = files("pbem_templates").joinpath("mail/page.html").read_text(encoding="utf-8")
    return environment.from_string(source)

"""A page as plain text, complete by itself."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from pbem.files.vocabulary import CLAUSE_WORDS
from pbem.report.page.blocks import (
    Block,
    Callout,
    Entry,
    Figure,
    Heading,
    Line,
    Listing,
    Page,
    Paragraph,
    Passage,
    Points,
    Quotation,
    Roster,
    Tallies,
    plain,
)

WIDTH = 72

_COMMANDS = (
    "accept|add|ask|away|clear|deadline|decline|draw|end|help|history|hits|mine|move|new|orders"
    "|pause|preview|process|ready|rekey|remove|replace|resend|resign|resume|reveal|rollback|say"
    "|spotting|status|terrain"
)
_CLAUSES = "|".join(sorted({word.partition("_")[0] for word in CLAUSE_WORDS} - {"and", "on"}))
# A reply quotes these lines back, not always with marks. So no line is broken where the next
# would start like a command or an order, or would be one word alone. A time stays with its hex.
_NO_BREAK_BEFORE = rf"(?i:{_COMMANDS})\b|on [0-9]|\S{{1,20}}$|\S+(?::| (?:{_CLAUSES}|on contact)\b)"
_NOT_AFTER = r"(?<!×)(?<!· [0-9])"  # a count stays with what it counts


def as_text(page: Page) -> str:
    masthead = [page.above, page.title.upper(), page.below]
    lines = [*(line for words in masthead for line in wrap(words)), "=" * WIDTH]
    for block in page.blocks:
        if laid_out := list(_lay_out(block)):
            runs_on = isinstance(block, Passage) and lines[-1].startswith("│", 3)
            lines += ["   │" if runs_on else "", *laid_out]
    return "\n".join(lines) + "\n"


@cache
def _line_pattern(width: int) -> re.Pattern[str]:
    fits = rf"\S.{{0,{width - 1}}}(?<! )"
    return re.compile(rf"{fits}(?=$|{_NOT_AFTER} +(?!{_NO_BREAK_BEFORE}|[ ×]))|{fits}(?= )|{fits}")


def wrap(words: str, first: str = "", rest: str | None = None) -> Iterator[str]:
    """Each line break in the words is kept. `first` and `rest` are the margins."""
    rest = first if rest is None else rest
    pattern = _line_pattern(WIDTH - max(len(first), len(rest)))
    margin = first
    for typed in plain(words).splitlines():
        for line in pattern.findall(typed.rstrip()) or [""]:
            yield (margin + line).rstrip()
            margin = rest


def _lay_out(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            heading = list(wrap(block.words.upper()))
            yield from ["", *heading, "-" * WIDTH]
        case Paragraph():
            yield from wrap(block.words)
        case Callout():
            yield from wrap(block.words, "** ")
        case Quotation():
            yield from wrap(block.text.expandtabs(), "| ")
        case Listing():
            yield from _listing(block.text)
        case Points():
            yield from _points(block.lines, "")
        case Tallies():
            yield from wrap(" · ".join(f"{t.figure} {t.words}" for t in block.tallies))
        case Passage():
            yield from _passage(block)
        case Roster():
            yield from _roster(block.entries)
        case Figure():
            pass


def _listing(text: str) -> Iterator[str]:
    for line in plain(text).expandtabs().splitlines():
        margin = " " * min(len(line) - len(line.lstrip()), WIDTH // 2)
        yield from [line] if len(line) <= WIDTH else wrap(line.strip(), margin, margin + "  ")


def _points(lines: Sequence[Line], margin: str, bullet: str = "•") -> Iterator[str]:
    for line in lines:
        words = f"{line.label}: {line.words}" if line.label else line.words
        yield from wrap(words, f"{margin}{bullet} ", f"{margin}  ")
        yield from wrap(line.detail and f"({line.detail})", f"{margin}  ")


def _passage(passage: Passage) -> Iterator[str]:
    increment = passage.increment
    lines = list(_points(passage.lines, "   │ "))
    if increment.short.isdigit():
        return iter([f"{increment.short:>2}{lines[0][2:]}", *lines[1:]])
    return iter([f"   │ {increment.name}", *lines])


def _roster(entries: Sequence[Entry]) -> Iterator[str]:
    rows = [
        (f"[{entry.id}]", entry.name, entry.factors, entry.hex, entry.ground, entry.damage)
        for entry in entries
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for entry, row in zip(entries, rows, strict=True):
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width]
        aligned = " ".join(cells).rstrip()
        snug = " ".join(filter(None, row))
        yield from [aligned] if len(aligned) <= WIDTH else wrap(snug, "", "    ")
        yield from _points(entry.lines, "  ", "·")

"""Any other mail: an answer, a reminder, an invitation, a relayed message."""

from collections.abc import Iterator
from itertools import groupby

from pbem.report.document import Document
from pbem.report.page.binding import bind
from pbem.report.page.blocks import Block, Listing, Page, Paragraph, Quotation, plain


def render_notice(headline: str, text: str) -> Document:
    """Blank lines part paragraphs. Indented lines keep their spacing, and `> ` marks a quote."""
    title = " ".join(plain(headline).split())
    return bind(Page(title, title, "", "", list(blocks_of(text))))


def blocks_of(text: str) -> Iterator[Block]:
    for kind, lines in groupby(plain(text).splitlines(), _kind_of):
        if kind is Quotation:
            yield Quotation("\n".join(line[1:].removeprefix(" ") for line in lines))
        elif kind:
            yield kind("\n".join(lines))


def _kind_of(line: str) -> type[Listing | Paragraph | Quotation] | None:
    if not line.strip():
        return None
    if line.startswith(">"):
        return Quotation
    return Listing if line[0].isspace() else Paragraph

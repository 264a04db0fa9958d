"""HTML mail as the text that its writer saw, with quotes marked by `>` as in plain mail."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from pbem.mail.quoting import QUOTE_BELOW

_BLOCK = re.compile(
    r"address|article|aside|blockquote|body|center|d[dlt]|div|fieldset|figure|footer|form|h[1-6r]"
    r"|header|li|main|[ou]l|p|pre|section|table|tr"
)
_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_UNSEEN = frozenset(("script", "style", "title", "xml", "s", "strike", "del"))
_UNSEEN_STYLE = re.compile(r"display *: *none|line-through")
_NO_GAP = re.compile(r"margin(-top|-bottom)? *: *0(?![.\d])")
_KEEPS_SPACE = re.compile(r"white-space(-collapse)? *: *(pre|break-spaces)")
_QUOTE = re.compile(r"\b(yahoo_quoted|protonmail_quote|moz-forward-container|zmail_extra)\b")
_HISTORY = re.compile(r"\b(divrplyfwdmsg|olk_src_body_section)\b")
_INDENT = re.compile(r"margin(-left *:| *: *0(px)? 0(px)? 0(px)?) *[.0]*[1-9]")
_COLLAPSIBLE = re.compile(r"[ \t\r\n\f]+")
_MAX_DEPTH = 200


@dataclass(frozen=True, slots=True)
class _Context:
    tag: str = ""
    quoted: bool = False
    keeps_space: bool = False
    unseen: bool = False
    indent: int = 0
    gap_below: bool = False


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._open = [_Context()]
        self._pieces: list[str] = []
        self._prefix = self._bullet = ""
        self._after_space = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").lower() for name, value in attrs}
        names = f"{given.get('class', '')} {given.get('id', '')}"
        if tag == "br" or _BLOCK.fullmatch(tag):
            self.end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th"):
            self.handle_data(" ")
        if _BLOCK.fullmatch(tag) and not self._open[-1].quoted and _HISTORY.search(names):
            self.lines.append(QUOTE_BELOW)
        elif "signature" in names and not self._pieces:
            self._leave_gap()  # and no more than that: people type within it unawares
        if tag == "li":
            self._bullet = "- "
        if not _VOID.fullmatch(tag) and len(self._open) < _MAX_DEPTH:
            self._open.append(self._inside(tag, names, given))

    def _inside(self, tag: str, names: str, given: dict[str, str]) -> _Context:
        outer, style = self._open[-1], given.get("style", "")
        # The "indent more" buttons of Gmail, Apple and Outlook also write a blockquote.
        borderless = re.search(r"border *: *none|^margin-top *: *0", style)
        button = borderless and "border-left" not in style and given.get("type") != "cite"
        quote = tag == "blockquote" and not button
        has_margin = _BLOCK.fullmatch(tag) and _INDENT.search(style)
        indented = not quote and (has_margin or tag in ("ul", "ol", "blockquote"))
        return replace(
            outer,
            tag=tag,
            quoted=outer.quoted or quote or bool(_QUOTE.search(names)),
            keeps_space=outer.keeps_space or tag == "pre" or bool(_KEEPS_SPACE.search(style)),
            unseen=outer.unseen or tag in _UNSEEN or bool(_UNSEEN_STYLE.search(style)),
            indent=outer.indent + (2 if indented else 0),
            gap_below=tag == "p" and "mso" not in names and not _NO_GAP.search(style),
        )

    def handle_endtag(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.end_line()
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                gap = self._open[depth].gap_below
                del self._open[depth:]
                if gap:
                    self._leave_gap()
                break

    def _leave_gap(self) -> None:
        if self.lines and self.lines[-1] not in ("", ">"):
            self.end_line(even_if_empty=True)

    def handle_data(self, data: str) -> None:
        context = self._open[-1]
        if context.unseen:
            return
        if context.keeps_space:
            *whole, rest = data.replace("\r", "").split("\n")
            for line in whole:
                self._add(line)
                self.end_line(even_if_empty=True)
            self._add(rest)
        else:
            text = _COLLAPSIBLE.sub(" ", data)
            self._add(text.lstrip(" ") if self._after_space else text)

    def _add(self, text: str) -> None:
        if not text:
            return
        if not self._pieces:
            context = self._open[-1]
            self._prefix = ("> " if context.quoted else "") + " " * context.indent + self._bullet
            self._bullet = ""
        self._pieces.append(text)
        self._after_space = text.endswith(" ")

    def end_line(self, even_if_empty: bool = False) -> None:
        if self._pieces:
            self.lines.append(self._prefix + "".join(self._pieces).replace("\xa0", " ").rstrip())
        elif even_if_empty:
            self.lines.append(">" if self._open[-1].quoted else "")
        self._pieces, self._after_space = [], True


def html_lines(page: str) -> list[str]:
    reader = _Reader()
    # The parser raises on a "<![" section that it does not know, and takes quadratic time over a
    # tail of tags that never close.
    closed, bracket, tail = page.replace("<![", "<!-[").rpartition(">")
    reader.feed(closed + bracket + tail.replace("<", "&lt;"))
    reader.close()
    reader.end_line()
    return reader.lines

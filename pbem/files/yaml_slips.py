"""Slips in typed YAML: mending those with one meaning, and explaining the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence

import yaml

from pbem.files.text import CURLY_QUOTES, DASHES, indent_of
from pbem.model.faults import Fault

_OPENS_BLOCK = re.compile(r"[:-] +[|>][-+0-9]{0,2}( +#.*)?$")
_FENCE = re.compile(r" *```\w*")
_BULLET = re.compile(rf"^( *)[{DASHES}\u2022](?= )")
_CRAMPED_KEY = re.compile(r"^( *(?:- +)?[A-Za-z][\w-]*):(?=[^\s/\\:])")
_CRAMPED_FLOW_KEY = re.compile(r"""("[^"]*"|'[^']*')|([{,] *[A-Za-z][\w-]*):(?=[^\s/\\:])""")
_CURLY_VALUE = re.compile(
    rf"""("[^"]*")|((?:^|[-:,\[{{]) *)[{CURLY_QUOTES}]"""
    rf"""((?:[^{CURLY_QUOTES}"]|\u2019(?=\w))*)[{CURLY_QUOTES}](?= *(?:$|[,:\]}}#]))"""
)
_WORDS_FOLLOW = re.compile(r"^[^:{\[]*: +[^\s{\[]")

_LINE_UP = "Line it up with the lines that it belongs with."
_QUOTE_IT = "If it is part of some text, put the whole text in double quotes."
_EXPLANATIONS = (
    (
        "mapping values",
        "A colon is out of place, or this line is indented too far.",
        f"{_LINE_UP} Text that holds a colon needs double quotes round it.",
    ),
    ("simple key", "This line has no colon, or has lost its indentation.", "Write 'name: value'."),
    ("flow sequence", "The '[' here is not closed, or a comma is missing.", "Write [a, b]."),
    ("flow mapping", "The '{' here is not closed, or a comma is missing.", "Write {a: 1, b: 2}."),
    ("flow node", "A bracket is not closed, or a comma has nothing before it.", ""),
    ("escape", "A backslash has a special meaning in double quotes.", "Use single quotes."),
    ("quoted scalar", "The quotation mark here is not closed.", ""),
    ("block", "This line's indentation or punctuation does not fit those above.", _LINE_UP),
    ("document start", "Something follows the closing bracket, or is indented too little.", ""),
    ("", "A character here has a special meaning in YAML.", _QUOTE_IT),
)
_BLAMES_INDENTATION = ("mapping values", "block", "document start")
_BLAMES_OPENING = ("simple key", "flow sequence", "flow mapping", "quoted scalar")


def mended(lines: Iterable[str]) -> Iterator[str]:
    """Line for line. A block of text, such as a briefing, stays as it was written."""
    block: int | None = None
    for line in lines:
        if block is not None and (not line or indent_of(line) > block):
            yield line
            continue
        block = indent_of(line) if _OPENS_BLOCK.search(line) else None
        yield "" if _FENCE.fullmatch(line) else _mended(line)


def _mended(line: str) -> str:
    line = _CRAMPED_KEY.sub(r"\1: ", _BULLET.sub(r"\1-", line))
    if not line.isascii():
        line = _with_straight_quotes(line)
    if _WORDS_FOLLOW.match(line):
        return line
    return _CRAMPED_FLOW_KEY.sub(lambda found: found[1] or f"{found[2]}: ", line)


def _with_straight_quotes(line: str) -> str:
    """Those round a whole value. After a value's first words, they are part of its text."""
    words = _WORDS_FOLLOW.match(line)
    text_starts = words.end() if words else len(line)

    def straightened(found: re.Match[str]) -> str:
        if found[1] or found.start(3) > text_starts:
            return found[0]
        return found[2] + "'" + found[3].replace("'", "''") + "'"

    return _CURLY_VALUE.sub(straightened, line)


def explained(error: yaml.MarkedYAMLError, lines: Sequence[str], first_line: int) -> Fault:
    said = f"{error.context} {error.problem}"
    sign, cause, fix = next(entry for entry in _EXPLANATIONS if entry[0] in said)
    mark = error.context_mark if sign in _BLAMES_OPENING else error.problem_mark
    written = [n for n, line in enumerate(lines) if line]
    place = min(mark.line if mark else 0, written[-1])
    tabbed = [n for n in written if n <= place and lines[n].startswith("\t")]
    if tabbed and sign in _BLAMES_INDENTATION:
        cause = "This line is indented with a tab, and others with spaces."
        return Fault(cause, "Use spaces alone.", first_line + tabbed[-1])
    return Fault(cause, fix, first_line + place)

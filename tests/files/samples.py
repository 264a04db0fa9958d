"""Files that several tests start from, and ways in which people save them."""

import pytest

from pbem.model.faults import RefusedError

SCENARIO = """\
name: The ford
rules: panzerblitz
turns: 8
spotting: [15, 10, 5]
map:
  terrain: |
    ..ww....
    ..ww.ss.
    .tt..shs
    gggfgggg
  roads:
    - [D1, D4]
sides:
  german:
    briefing: "Take the ford: by dusk."
    units:
      pz1: {type: panther, at: A1}
      truck1: truck at B1
  russian:
    mines: [D3]
    units:
      gun1:
        type: at-76
        at: C2
"""

ORDERS = """\
game: ford
side: german
turn: 2
defaults: {fire: stopped, on_contact: halt}
units:
  pz1: {move: [D4, H6], on_contact: continue, targets: [tank, "contact-3"]}
  truck1:
    steps:
      - load: gun2
      - bombard: K9
        count: 2
      - unload
  stug1: {steps: [dig_in, {ambush: F7}], fire: hold}  # a remark
  scout1:
    when: [{contact: tank, within: 4, then: {move: B2}}]
  pz2: move D4 H6, then dig in, fire hold
"""


def _indents(text, change):
    lines = [(len(line) - len(line.lstrip()), line.lstrip()) for line in text.splitlines()]
    return "".join(f"{change(width)}{rest}\n" for width, rest in lines)


def _curly(text):
    pieces = text.split('"')
    return "".join(piece + "“”"[n % 2] for n, piece in enumerate(pieces))[:-1]


AS_SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "uniform indent": lambda text: _indents(text, lambda width: " " * (width + 4)),
    "tabs": lambda text: _indents(text, lambda width: "\t" * (width // 2)),
    "tabs after colons": lambda text: text.replace(": {", ":\t{"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": lambda text: text.replace(":", "\u200b:"),
    "en dashes": lambda text: text.replace("-", "\u2013"),
    "ellipses": lambda text: text.replace("...", "\u2026"),
    "curly quotes": _curly,
    "cramped colons": lambda text: text.replace("turn: ", "turn:").replace("at: ", "at:"),
    "in a code fence": lambda text: f"```yaml\n{text}```\n",
    "full-width letters": lambda text: text.replace("german", "ｇｅｒｍａｎ"),
    "document marks": lambda text: f"---\n{text}...\n",
}


def faults_of(read, *arguments):
    with pytest.raises(RefusedError) as refused:
        read(*arguments)
    return refused.value.faults

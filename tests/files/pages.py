"""The examples in the manual."""

import re
from pathlib import Path
from textwrap import indent

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def section(text, heading):
    return re.search(rf"(?ms)^#+ {heading}\n(.*?)(?=^##+ |\Z)", text)[1]


def blocks(text, kind):
    """Each is fenced as `yaml`, for its colours, followed by its kind."""
    return re.findall(rf"(?ms)^```yaml {kind}\n(.*?)^```", text)


def pairs(text):
    """From the rows of tables that show one thing in words and then in brackets."""
    return re.findall(r"(?m)^\| `([^`]+)` \| `([{\[][^`]+)` \|", text)


def scenario_examples():
    """Each example of the scenario page, put in its place in the first."""
    text = page("scenario-format.md")
    [whole] = blocks(text, "scenario")
    head, rest = whole.split("map:\n")
    russian = whole[: whole.index("    briefing: Hold")]
    [map], [side] = blocks(text, "map"), blocks(text, "side")
    [victory], [changes] = blocks(text, "victory"), blocks(text, "changes")
    return {
        "whole": whole,
        "map": f"{head}map:\n{indent(map, '  ')}{rest[rest.index('sides:') :]}",
        "side": russian + indent(side, "    "),
        "victory": f"{whole}    victory:\n{indent(victory, '      ')}",
        "changes": whole + changes,
    }

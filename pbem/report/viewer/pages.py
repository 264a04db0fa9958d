"""The viewer's templates, styles and scripts, from templates/viewer."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

type Json = dict[str, Any]

VIEWER_STYLES = ("page", "viewer", "panels", "map")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+)\.js";\n', re.MULTILINE)
_FOR_READERS = re.compile(r"^ *(?://[^\n]*\n|/\*.*?\*/\n?)|^ +(?= )|^\n", re.MULTILINE | re.DOTALL)
"""Comments, deep indents and blank lines: a sixth of the script and style in every mail."""
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def style(*names: str) -> str:
    return _FOR_READERS.sub("", "".join(_source(f"styles/{name}.css") for name in names))


@cache
def script(main: str) -> str:
    """A module with all that it imports, as one: a page opened from disk may import nothing."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in joined:
            source = _source(f"scripts/{name}.js")
            for imported in _IMPORT.findall(source):
                add(imported)
            joined[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(main)
    return _FOR_READERS.sub("", "\n".join(['"use strict";', *joined.values()]))


def _source(path: str) -> str:
    return files("pbem_templates").joinpath(f"viewer/{path}").read_text(encoding="utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment

"""Checking a YAML tree against a pydantic model, with faults in plain words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from pbem.files.mistakes import Faults, MistakeError
from pbem.files.text import folded, keyword
from pbem.files.yaml_reader import Node, read_yaml
from pbem.model.faults import Fault
from pbem.model.wording import nearest, shown, suggestion

_WANTS = {
    "int": "a whole number",
    "float": "a number, such as 2 or 1.5",
    "finite": "a number, such as 2 or 1.5",
    "bool": "yes or no",
    "string": "plain text",
    "path": "the name of a file or folder",
    "list": "a list, such as [a, b]",
    "tuple": "a list, such as [a, b]",
    "dict": "'name: value' lines indented below it",
    "model": "'name: value' lines indented below it",
}
_BOUNDS = {
    "greater_than_equal": "must be at least {ge}",
    "greater_than": "must be more than {gt}",
    "less_than_equal": "is over the limit of {le:,}",
    "too_long": "has {actual_length:,} entries, over the limit of {max_length:,}",
    "too_short": "has {actual_length} entries, and needs at least {min_length}",
    "string_too_long": "is over the limit of {max_length:,} characters",
    "string_too_short": "is empty",
}


@dataclass(frozen=True)
class _Unknown:
    """Stands in for the value of an unknown key, to tell the fault which keys there are."""

    known: tuple[str, ...]


class Form(BaseModel):
    """Keys may have spaces or hyphens for underscores. One left blank counts as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = tuple(field.alias or name for name, field in cls.model_fields.items())
        values: dict[str, Any] = {}
        for written, value in data.items():
            key = keyword(written)
            if key not in known:
                values[written] = _Unknown(known)
            elif key in values:
                raise MistakeError(f"{shown(key)} is given twice.", "Keep one.")
            elif value is not None:
                values[key] = value
        return values


def _any_case(value: Any) -> Any:
    return folded(value) if isinstance(value, str) else value


def _digits(value: Any) -> Any:
    if isinstance(value, str) and "_" in value:  # which pydantic would read past
        raise MistakeError(f"{shown(value)} is not a number.", "Write digits alone.")
    return _any_case(value)


ANY_CASE = BeforeValidator(_any_case)
"""Annotates a keyword or a name."""
DIGITS = BeforeValidator(_digits)
"""Annotates a number."""


def read_form[F: BaseModel](form: type[F], data: bytes | str, source: str) -> F:
    return filled(form, read_yaml(data, source), source)


def filled[F: BaseModel](form: type[F], root: Node, source: str) -> F:
    try:
        return form.model_validate(root.plain())
    except ValidationError as error:
        faults = Faults(source)
        faults.extend(_faults(error.errors(include_url=False), root))
        faults.refuse()
        raise


def _faults(errors: list[ErrorDetails], root: Node) -> Iterable[Fault]:
    # A key that is missing because it was misspelt is one fault, not two.
    unknown = [error for error in errors if isinstance(error["input"], _Unknown)][:100]
    misspelt = {
        (*error["loc"][:-1], nearest(str(error["loc"][-1]), error["input"].known))
        for error in unknown
    }
    for error in errors:
        if error["type"] != "missing" or error["loc"] not in misspelt:
            cause, fix = _explained(error)
            yield Fault(cause, fix, root.find(*error["loc"]).line)


def _explained(error: ErrorDetails) -> tuple[str, str]:
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    keys = [part for part in error["loc"] if isinstance(part, str) and "[" not in part]
    subject = shown(keys[-1]) if keys else "The file"
    owner = f" from {shown(keys[-2])}" if len(keys) > 1 else ""
    if isinstance(mistake := context.get("error"), MistakeError):
        return mistake.cause, mistake.fix
    if isinstance(given, _Unknown):
        choices = suggestion(keys[-1], given.known)
        hint = "" if choices.endswith("?") else " Or check its indentation and commas."
        return f"{subject} is not a key that belongs here.", choices + hint
    if kind == "missing":
        return f"{subject} is missing{owner}.", "Add it, or check its indentation."
    if kind in ("enum", "literal_error"):
        known = re.findall("'([^']*)'", context["expected"])
        return f"{subject} cannot be {shown(given)}.", suggestion(str(given), known)
    if kind in _BOUNDS:
        return f"{subject} {_BOUNDS[kind].format(**context)}.", ""
    if wanted := _WANTS.get(kind.partition("_")[0]):
        if not keys:
            return "The file is empty, or is not 'name: value' lines.", ""
        return f"{subject} needs {wanted}.", ""
    return f"{subject}: {str(context.get('error', error['msg'])).rstrip('.')}.", ""

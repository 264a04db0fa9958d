"""Any of the model's types, to and from JSON."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter


@cache
def codec(kind: Any) -> TypeAdapter[Any]:
    """`codec(State).dump_json(state)`, and `codec(State).validate_json(data)`."""
    return TypeAdapter(kind)

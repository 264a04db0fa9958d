"""A solitaire game as it is kept on disk."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from pbem.model.codec import codec
from pbem.model.faults import refusal
from pbem.model.orders import Orders
from pbem.model.state import State


@dataclass(slots=True)
class Chapter:
    """One turn: how it began, the computer's orders, and the player's answers so far."""

    state: State
    given: dict[str, Orders]
    answers: list[Orders | None] = field(default_factory=list)


@dataclass(slots=True)
class Save:
    seed: str
    sides: tuple[str, ...]
    """Those that the player has."""
    chapters: list[Chapter]
    format: Literal[1] = 1


def read_save(path: Path) -> Save:
    try:
        save: Save | None = codec(Save).validate_json(path.read_bytes())
    except ValidationError:
        save = None
    if not save or not save.chapters or not save.sides:
        cause = "This is not a saved game, or it is damaged."
        raise refusal(cause, "Name another with --save.", source=str(path))
    return save


def write_save(path: Path, save: Save) -> None:
    """Whole or not at all."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(codec(Save).dump_json(save))
    draft.replace(path)

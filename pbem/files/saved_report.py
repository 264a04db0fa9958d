"""What a player's `report.json` tells of the open turn."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from pbem.model.faults import refusal
from pbem.model.state import Position

_MOST_BYTES = 50_000_000


class SavedReport(BaseModel):
    game: str
    revision: int
    position: Position

    @classmethod
    def parse(cls, data: bytes) -> Self:
        """Raises `ValueError`."""
        return cls.model_validate_json(data.decode("utf-8-sig"))


def read_report(path: Path) -> SavedReport:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES)
    try:
        return SavedReport.parse(data)
    except ValueError:
        cause = "This is not a report from which to give orders."
        fix = "Use the report.json of your side's latest report, unchanged."
        raise refusal(cause, fix, source=str(path)) from None

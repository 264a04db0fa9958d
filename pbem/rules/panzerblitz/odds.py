"""Rules 5.3 to 5.6: odds, and the combat table."""

from functools import lru_cache

from pbem.model.units import HITS_TO_DESTROY
from pbem.rules.charts import odds_of
from pbem.rules.panzerblitz.tables import Tables

HITS = {"X": 1.0, "DD": 0.5, "D": 0.0, "-": 0.0}
RAISED = {"X": 1.5, "DD": 1.0, "D": 0.5, "-": 0.0}
"""Rule 5.8: for a close assault on a unit that fire has just damaged."""


def split_odds(column: int) -> list[str]:
    """Rule 5.4: 15-1 is three 4-1s and a 3-1."""
    if column < 1:
        return [odds_of(column)]
    fours, rest = divmod(column, 4)
    return ["4-1"] * fours + ([f"{rest}-1"] if rest else [])


def result(tables: Tables, odds: str, roll: int) -> str:
    return tables.combat[max(-2, min(roll, 8))][odds]


@lru_cache(maxsize=4096)
def expectation(tables: Tables, column: int, modifier: int) -> float:
    """Hits, on average. It is above 0 just when the attack can score."""
    rolls = range(1 + modifier, 7 + modifier)
    hits = sum(HITS[result(tables, odds, roll)] for odds in split_odds(column) for roll in rolls)
    return min(hits / 6, HITS_TO_DESTROY)

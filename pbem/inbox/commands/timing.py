"""The referee's `deadline`."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from pbem.game import timetable
from pbem.game.times import is_length, read_length, read_time, read_zone
from pbem.game.timetable import Timing
from pbem.inbox.registry import Role, command
from pbem.inbox.session import Session

_PARTS = re.compile(r"[,;]| (?=(?:grace|zone|wait|proceed)\b)")
_OFF = ("off", "none")


@command(
    "deadline SETTING, ...",
    Role.REFEREE,
    r" ((?:\d|(?:grace|zone|wait|proceed|off|none|every|[a-z]+,? \d)\d*\b).{0,200})",
    "deadline 7 days, proceed, zone Europe/Berlin",
)
def deadline(session: Session, settings: str) -> None:
    """Sets the timetable. A length ('3 days') is the time for each turn, a date ('14 March
    20:00') the end of this one, and 'off' means no deadlines. 'wait' or 'proceed' is what happens
    when one passes, 'grace 30 minutes' or 'grace off' the time for second thoughts once both are
    ready, and 'zone NAME' the time zone."""
    match = session.match
    timetable.change(match, read_timing(settings, match.game.zone, match.now))
    session.tell(timetable.describe(match), timetable.due_sentence(match))


def read_timing(text: str, zone: str, now: datetime) -> Timing:
    timing, date = Timing(), ""
    for part in _PARTS.split(text.lower()):
        word, _, rest = part.strip().partition(" ")
        length = part.strip().removeprefix("every ")
        if word == "grace":
            timing = replace(timing, grace=timedelta() if rest in _OFF else read_length(rest))
        elif word == "zone":
            timing = replace(timing, zone=read_zone(rest))
        elif length in ("wait", "proceed"):
            timing = replace(timing, proceed=word == "proceed")
        elif length in _OFF or is_length(length):
            timing = replace(timing, period=timedelta() if length in _OFF else read_length(length))
        else:
            date = f"{date} {part.strip()}".strip()  # one may have commas of its own
    return replace(timing, due=read_time(date, timing.zone or zone, now)) if date else timing

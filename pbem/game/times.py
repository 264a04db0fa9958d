"""Dates and lengths of time, as people write and read them."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pbem.model.faults import refusal
from pbem.model.wording import LOOSELY, did_you_mean

LONGEST = timedelta(days=366)
_UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_LENGTH = re.compile(
    r"(\d{1,6}) ?(w|weeks?|d|days?|h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)", re.I
)
_CLOCK = re.compile(r"(?: at |[ t])([01]?\d|2[0-3]):([0-5]\d)$")
_DAY_FORMS = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]* ")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")


def write_time(when: datetime, zone: str) -> str:
    local = when.astimezone(ZoneInfo(zone))
    name = local.tzname() or ""
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {name if name.isalpha() else 'UTC' + name}"


def write_length(length: timedelta) -> str:
    seconds = int(length.total_seconds())
    unit, size = next((unit, size) for unit, size in _UNITS.items() if seconds % size == 0)
    return f"{seconds // size} {unit}{'' if seconds == size else 's'}"


def is_length(text: str) -> bool:
    return _LENGTH.fullmatch(text) is not None


def read_length(text: str) -> timedelta:
    found = _LENGTH.fullmatch(text.strip())
    if not found:
        raise refusal(f"'{text}' is not a length of time.", "Write it as '3 days' or '36 hours'.")
    size = next(size for unit, size in _UNITS.items() if unit[0] == found[2][0].lower())
    length = timedelta(seconds=int(found[1]) * size)
    if not timedelta() < length <= LONGEST:
        raise refusal(f"'{text}' is out of range.", "Give more than nothing, and at most a year.")
    return length


def read_time(text: str, zone: str, now: datetime) -> datetime:
    """A date alone means the end of that day, and one without a year means its next coming."""
    words = _ORDINAL.sub("", _WEEKDAY.sub("", text.lower().replace(",", "")))
    clock = _CLOCK.search(words)
    hour = time(int(clock[1]), int(clock[2])) if clock else time(23, 59)
    day = words[: clock.start()] if clock else words
    readings = [
        datetime.combine(date, hour, ZoneInfo(zone))
        for year in ("", f" {now.year - 1}", f" {now.year}", f" {now.year + 1}")
        if (date := _day(day + year))
    ]
    if not readings:
        example = now + timedelta(days=7)
        fix = f"Write it as {example:%Y-%m-%d} or {example.day} {example:%B}, with 20:00 if needed."
        raise refusal(f"'{text}' is not a date that can be read in only one way.", fix)
    when = next((when for when in readings if when > now), None)
    if when is None or when - now > LONGEST:
        raise refusal(f"'{text}' is {'over a year away' if when else 'already past'}.")
    return when


def _day(text: str) -> datetime | None:
    for form in _DAY_FORMS:
        with suppress(ValueError):
            return datetime.strptime(f"{text} Z", f"{form} %z")
    return None


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def read_zone(text: str) -> str:
    if (zone := _zones().get(text.lower())) is None:
        fix = did_you_mean(text, _zones().values(), LOOSELY) or "Name it as in Europe/Berlin."
        raise refusal(f"'{text}' is not a time zone.", fix)
    return zone

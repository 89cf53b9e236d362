"""Dates and times as people write them, read under a given order of day, month and year."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timezone, tzinfo

_LONGEST = 80
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {"sept": 9} | {
    spelling: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for spelling in (name, name[:3])
}
_PART = r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?"
_WRITTEN = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
    rf"{_PART}[-/., ]{{1,2}}{_PART}[-/., ]{{1,2}}{_PART}\.?"
    r"(?:(?:t|,? +(?:at )?)(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r"\s?(?P<half>[ap]m)?\s?(?P<utc>z|utc|gmt)?(?P<offset>[-+]\d\d(?::?\d\d)?)?)?",
    re.ASCII,
)
_ABBREVIATION = re.compile(r"(?<![A-Za-z])[A-Za-z]{1,5}(?![A-Za-z])|[-+]\d\d(?:\d\d)?\b")
_LAST_WORD = re.compile(r"(.*?[\dmM]) ?\(?((?<![A-Za-z])[A-Za-z]{1,5})\)?")
_UNIVERSAL = ("UTC", "GMT", "Z")
_YEARS_AHEAD = 20
_SPACES = str.maketrans("\u00a0\u202f", "  ")

is_iso = re.compile(
    r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:\d\d)?)?"
    r"|(?:19|20)\d{6}(?:T\d{6}Z?)?",
    re.ASCII,
).fullmatch


def read_moment(
    text: str, order: str, pattern: str | None = None, horizon: str | None = None
) -> datetime | None:
    """The time that a trimmed text spells, with a zone only if it names one; or None.

    A two-digit year is the latest that is not after `horizon`. Without one it is from 1969 to 2068.
    """
    if len(text) > _LONGEST:
        return None
    if pattern:
        with suppress(ValueError):
            moment = datetime.strptime(text, pattern)  # noqa: DTZ007
            return _in_century(moment, horizon) if "%y" in pattern else moment
    iso = text if is_iso(text) else _as_iso(text, order)
    try:
        if iso and iso[2] == "-":
            return _in_century(datetime.fromisoformat(("19" if iso >= "69" else "20") + iso), horizon)
        return datetime.fromisoformat(iso) if iso else None
    except ValueError:
        return None


def horizon_at(now: str) -> str:
    """The last day that a two-digit year can mean in a run of that time."""
    return f"{min(int(now[:4]) + _YEARS_AHEAD, 9999):04}{now[4:10]}"


def _in_century(moment: datetime, horizon: str | None) -> datetime:
    if horizon is None:
        return moment
    last = int(horizon[:4])
    year = last - (last - moment.year) % 100
    if year == last and f"{moment:%m-%d}" > horizon[5:]:
        year -= 100
    return moment.replace(year=year)


def read_zoned(
    text: str, pattern: str | None, zone: tzinfo | None, read: Callable[..., datetime | None]
) -> datetime | None:
    """A time that names UTC, or the abbreviation that `zone` has at that time. Others may mean any offset."""
    if len(text) > _LONGEST:
        return None
    if pattern and "%Z" in pattern:
        # strptime itself knows only the names of this machine's zone, and then ignores them.
        for name in reversed(_ABBREVIATION.findall(text)):
            if moment := _placed(read(text, pattern=pattern.replace("%Z", name)), name, zone):
                return moment
        pattern = pattern.replace("%Z", "").strip()
        if moment := read(text, pattern=pattern):
            return moment
    parts = _LAST_WORD.fullmatch(text)
    return _placed(read(parts[1], pattern=pattern), parts[2], zone) if parts else None


def _placed(moment: datetime | None, name: str, zone: tzinfo | None) -> datetime | None:
    if moment is None or moment.tzinfo:
        return moment
    if name.upper() in _UNIVERSAL:
        return moment.replace(tzinfo=UTC)
    for local in (moment.replace(tzinfo=zone), moment.replace(tzinfo=zone, fold=1)):
        if (local.tzname() or "").upper() == name.upper() and (offset := local.utcoffset()) is not None:
            return moment.replace(tzinfo=timezone(offset))
    return None


def instant(moment: datetime, zone: tzinfo) -> datetime | None:
    """In UTC; None for a local time that the clocks skipped or showed twice."""
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone)
        if zone is not UTC and moment.utcoffset() != moment.replace(fold=1).utcoffset():
            return None
    return moment.astimezone(UTC)


def midnight(moment: datetime, zone: tzinfo | None) -> datetime:
    """The calendar day as its midnight in UTC, so that it equals `date("…")` whatever the zone."""
    local = moment.astimezone(zone) if zone and moment.tzinfo else moment
    return datetime(local.year, local.month, local.day, tzinfo=UTC)


def _as_iso(text: str, order: str) -> str | None:
    """A year of two digits stays so."""
    written = _WRITTEN.fullmatch(text.lower().translate(_SPACES))
    if written is None:
        return None
    day = _day(written.group(1, 2, 3), order)
    if day is None or written["hour"] is None:
        return day
    hour = int(written["hour"])
    if written["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if written["half"] == "pm" else 0)
    return f"{day}T{hour:02}{written['rest']}{written['offset'] or ('Z' if written['utc'] else '')}"


def _day(parts: tuple[str, ...], order: str) -> str | None:
    if parts[0] in _MONTHS:
        order = "mdy"
    elif len(parts[0]) == 4:
        order = "ymd"
    elif parts[1] in _MONTHS and (order != "ymd" or len(parts[2]) == 4):
        order = "dmy"
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    month = str(_MONTHS.get(month, month))
    if not (year + month + day).isdigit() or len(year) not in (2, 4) or max(len(month), len(day)) > 2:
        return None
    return f"{year}-{month:0>2}-{day:0>2}"

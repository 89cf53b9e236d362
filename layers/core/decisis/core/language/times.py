"""Timestamps, which are always in UTC, and durations. Both are exact to the microsecond."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from zoneinfo import ZoneInfo

from decisis.core.language import guard
from decisis.core.language.numbers import Numeric, whole
from decisis.core.language.overloads import Function, Operation

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECONDS: dict[str, int | Fraction] = {
    "h": 3600 * 10**6,
    "m": 60 * 10**6,
    "s": 10**6,
    "ms": 1000,
    "us": 1,
    "ns": Fraction(1, 1000),
}
_PART = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})(h|ms|m|s|us|ns)")
_DURATION = re.compile(f"[+-]?(?:0|(?:{_PART.pattern}){{1,6}})")
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:$|[T ])")
_LONGEST_ZONE = 255
_OFFSET = re.compile(r"([+-]?)([0-9]{2}):([0-5][0-9])")


def _as_written(text: str) -> datetime:
    if not _DAY.match(text):
        raise ValueError("not a timestamp")
    return datetime.fromisoformat(text)


def timestamp(text: str) -> datetime:
    moment = _as_written(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def midnight(moment: datetime) -> datetime:
    """Of the calendar day that it shows, as in a `date` field."""
    return datetime(moment.year, moment.month, moment.day, tzinfo=UTC)


def from_seconds(seconds: Numeric) -> datetime:
    return _EPOCH + timedelta(seconds=whole(seconds))


def to_seconds(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(seconds=1)


def duration(text: str) -> timedelta:
    if not _DURATION.fullmatch(text):
        raise ValueError("not a duration")
    length = int(sum(Fraction(amount) * _MICROSECONDS[unit] for amount, unit in _PART.findall(text)))
    return timedelta(microseconds=-length if text.startswith("-") else length)


def zone(name: str) -> tzinfo:
    """An IANA name or an offset such as `+02:00`."""
    if offset := _OFFSET.fullmatch(name):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-shift if offset[1] == "-" else shift)
    # That name is the machine's own zone, on which no decision may depend.
    if name == "localtime" or len(name) > _LONGEST_ZONE or (found := _named_zone(name)) is None:
        raise ValueError("not a time zone")
    return found


@lru_cache(maxsize=1024)
def _named_zone(name: str) -> tzinfo | None:
    """Each search reads files, whether or not it finds the zone."""
    guard.check()
    try:
        return ZoneInfo(name)
    except (KeyError, OSError, TypeError, RecursionError, ValueError):
        return None


def _accessor(part: Callable[[datetime], int], unit: str | None = None) -> Operation:
    overloads: dict[tuple[type, ...], Function] = {
        (datetime,): part,
        (datetime, str): lambda moment, name: part(moment.astimezone(zone(name))),
    }
    if unit:
        overloads[timedelta,] = lambda span: int(Fraction(span // timedelta.resolution) / _MICROSECONDS[unit])
    return Operation(overloads)


TIME_FUNCTIONS = {
    "timestamp": Operation({(str,): timestamp, (datetime,): lambda moment: moment, (Decimal,): from_seconds}),
    "date": Operation({(str,): lambda text: midnight(_as_written(text)), (datetime,): midnight}),
    "duration": Operation({(str,): duration, (timedelta,): lambda span: span}),
    "getFullYear": _accessor(lambda moment: moment.year),
    "getMonth": _accessor(lambda moment: moment.month - 1),
    "getDate": _accessor(lambda moment: moment.day),
    "getDayOfMonth": _accessor(lambda moment: moment.day - 1),
    "getDayOfWeek": _accessor(lambda moment: moment.isoweekday() % 7),
    "getDayOfYear": _accessor(lambda moment: moment.timetuple().tm_yday - 1),
    "getHours": _accessor(lambda moment: moment.hour, "h"),
    "getMinutes": _accessor(lambda moment: moment.minute, "m"),
    "getSeconds": _accessor(lambda moment: moment.second, "s"),
    "getMilliseconds": _accessor(lambda moment: moment.microsecond // 1000, "ms"),
}

"""Counting and stepping by the calendar, in UTC."""

from calendar import monthrange
from datetime import datetime, timedelta
from decimal import Decimal

from decisis.core.language.numbers import Numeric, whole
from decisis.core.language.overloads import Operation
from decisis.core.language.times import midnight

UNITS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")
_DAY = timedelta(days=1)
_TWO_MOMENTS = (datetime, datetime)


def _add_months(moment: datetime, months: Numeric) -> datetime:
    """A day that the month does not have becomes its last."""
    year, month = divmod(moment.year * 12 + moment.month - 1 + whole(months), 12)
    if not 1 <= year <= 9999:
        raise OverflowError
    return moment.replace(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))


def _months_between(start: datetime, end: datetime) -> int:
    if end < start:
        return -_months_between(end, start)
    months = (end.year - start.year) * 12 + end.month - start.month
    return months - (_add_months(start, months) > end)


def _years_between(start: datetime, end: datetime) -> int:
    return -_years_between(end, start) if end < start else _months_between(start, end) // 12


def _days_between(start: datetime, end: datetime) -> int:
    return -_days_between(end, start) if end < start else (end - start) // _DAY


def start_of(moment: datetime, unit: str) -> datetime:
    day = midnight(moment)
    match unit:
        case "year":
            return day.replace(month=1, day=1)
        case "quarter":
            return day.replace(month=day.month - (day.month - 1) % 3, day=1)
        case "month":
            return day.replace(day=1)
        case "week":
            return day - day.weekday() * _DAY
        case "day":
            return day
        case "hour":
            return day.replace(hour=moment.hour)
        case "minute":
            return moment.replace(second=0, microsecond=0)
        case "second":
            return moment.replace(microsecond=0)
    raise ValueError("not a unit")


CALENDAR_FUNCTIONS = {
    "daysBetween": Operation({_TWO_MOMENTS: _days_between}),
    "monthsBetween": Operation({_TWO_MOMENTS: _months_between}),
    "yearsBetween": Operation({_TWO_MOMENTS: _years_between}),
    "addDays": Operation({(datetime, Decimal): lambda moment, days: moment + whole(days) * _DAY}),
    "addMonths": Operation({(datetime, Decimal): _add_months}),
    "startOf": Operation({(datetime, str): start_of}),
}

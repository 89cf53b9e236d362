"""ZEN's two kinds of dates, in UTC: seconds from `date(…)`, and the values of `d(…)` with their methods."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import reduce

from decisis.core.language.calendars import UNITS
from decisis.core.language.times import timestamp
from decisis.importers import terms
from decisis.importers.faults import Untranslatable
from decisis.importers.jdm.digits import WHOLE
from decisis.importers.jdm.nulls import is_of, of_kind, sure, with_needs
from decisis.importers.terms import BOOLEAN, FALSE, MOMENT, NUMBER, TEXT, Term, binary, call, literal, method

NOW = Term("now", MOMENT)
_OLD_FORMAT = r"^(now|\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d|[T ]\d\d:\d\d:[\d.]+(Z|[+-]\d\d:\d\d))?)$"
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_SHORT_UNITS = {"s": "second", "m": "minute", "h": "hour", "d": "day", "w": "week", "M": "month", "y": "year"}
_AMOUNT = re.compile(r"([0-9]{1,9}) ?([A-Za-z]+) ?")
_FORMAT = {
    "%Y": (0, 4),
    "%m": (5, 7),
    "%d": (8, 10),
    "%H": (11, 13),
    "%M": (14, 16),
    "%S": (17, 19),
    "%F": (0, 10),
}
_NAMES = {
    "monthString": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    "weekdayString": "Sun Mon Tue Wed Thu Fri Sat",
}
_ORDERS = {"isSame": "==", "isBefore": "<", "isAfter": ">", "isSameOrBefore": "<=", "isSameOrAfter": ">="}
_DAYS_AWAY = {"isYesterday": -1, "isToday": 0, "isTomorrow": 1}


def _whole(term: Term) -> Term:
    return replace(term, kinds=NUMBER, digits=WHOLE)


def _plus(number: Term, addend: int) -> Term:
    return binary(number, "+" if addend > 0 else "-", literal(abs(addend)), NUMBER)


def _seconds(moment: Term) -> Term:
    return _whole(call("int", NUMBER, moment))


def _checked(text: Term) -> Term:
    try:
        timestamp(text.value)
    except (ValueError, OverflowError):
        raise Untranslatable(f"{text.text} is not an ISO 8601 date") from None
    return call("timestamp", MOMENT, text)


def old_moment(value: Term) -> Term:
    """The argument of `date`, `year` and their like: seconds, `now`, or a text in one of three formats."""
    if value.kinds == MOMENT or value.value == "now":
        return value if value.kinds == MOMENT else NOW
    if value.constant and value.kinds == TEXT:
        return with_needs(_checked(value), literal(re.search(_OLD_FORMAT, value.value) is not None))
    if value.head == "int" and value.parts[0].kinds == MOMENT:
        return call("startOf", MOMENT, value.parts[0], literal("second"))
    well_written = terms.all_of(
        is_of(value, TEXT), Term(f"{value.at(terms.ATOM)}.matches(r'{_OLD_FORMAT}')", BOOLEAN)
    )
    moment = with_needs(
        call("timestamp", MOMENT, value), terms.any_of(is_of(value, NUMBER | MOMENT), well_written)
    )
    return replace(moment, fallible=True, loose=True)


def as_moment(value: Term) -> Term:
    """What `d` makes of a value. A number, which it takes for milliseconds, is unknown here."""
    if value.kinds <= MOMENT | terms.NOTHING:
        return of_kind(value, MOMENT)
    if value.constant and value.kinds == TEXT:
        return _checked(value)
    if value.kinds == NUMBER:
        raise Untranslatable("a date in milliseconds has no equal here")
    text = call("string", TEXT, value) if "number" in value.kinds else value
    return replace(call("timestamp", MOMENT, text), fallible=True)


def _unit(name: Term) -> str:
    text = name.value if name.constant and name.kinds == TEXT else ""
    if (unit := _SHORT_UNITS.get(text, text.removesuffix("s"))) not in UNITS:
        raise Untranslatable(f"{name.text} is not a unit of time that is written out and known here")
    return unit


def _amounts(text: Term) -> list[tuple[Term, str]]:
    if not (
        text.constant and text.kinds == TEXT and re.fullmatch(f"(?:{_AMOUNT.pattern}){{1,7}}", text.value)
    ):
        raise Untranslatable("a duration must be written out in whole units, such as '1d 12h'")
    return [(literal(int(amount)), _unit(literal(unit))) for amount, unit in _AMOUNT.findall(text.value)]


def _moved(moment: Term, amount: Term, unit: str) -> Term:
    factor = _MONTHS.get(unit) or _SECONDS[unit] // (86400 if unit in ("day", "week") else 1)
    amount = amount if factor == 1 else binary(amount, "*", literal(factor), NUMBER)
    if unit in ("second", "minute", "hour"):
        span = call("duration", NUMBER, binary(call("string", TEXT, amount), "+", literal("s"), TEXT))
        return binary(moment, "+", span, MOMENT)
    return call("addMonths" if unit in _MONTHS else "addDays", MOMENT, moment, amount)


def _start(moment: Term, unit: str) -> Term:
    return call("startOf", MOMENT, moment, literal(unit))


def _end(moment: Term, unit: str) -> Term:
    return binary(_moved(_start(moment, unit), literal(1), unit), "-", Term("duration('1s')"), MOMENT)


def _difference(later: Term, earlier: Term, unit: str) -> Term:
    if unit in ("day", "month", "year"):
        return _whole(call(f"{unit}sBetween", NUMBER, earlier, later))
    if unit == "quarter":
        amount, size = call("monthsBetween", NUMBER, earlier, later), 3
    else:
        amount, size = method(binary(later, "-", earlier), "getSeconds", NUMBER), _SECONDS[unit]
    return _whole(amount if size == 1 else call("int", NUMBER, binary(amount, "/", literal(size))))


def _formatted(moment: Term, pattern: str) -> Term:
    text, pieces = call("string", TEXT, moment), re.findall(r"%.?|[^%]+", pattern, re.DOTALL)
    if strays := [piece for piece in pieces if piece[0] == "%" and piece not in _FORMAT]:
        raise Untranslatable(f"'{strays[0]}' in a date's format has no equal here")
    parts = [
        method(text, "substring", TEXT, *map(literal, _FORMAT[piece])) if piece in _FORMAT else literal(piece)
        for piece in pieces
    ]
    return reduce(lambda left, right: binary(left, "+", right, TEXT), parts or [literal("")])


def _getter(name: str, addend: int = 0) -> Callable[[Term], Term]:
    return lambda moment: _whole(
        _plus(method(moment, name, NUMBER), addend) if addend else method(moment, name, NUMBER)
    )


def _weekday(moment: Term) -> Term:
    return _whole(_plus(binary(_getter("getDayOfWeek", 6)(moment), "%", literal(7)), 1))


def _week(moment: Term) -> Term:
    thursday = _moved(_start(moment, "week"), literal(3), "day")
    return _whole(_plus(call("int", NUMBER, binary(_getter("getDayOfYear")(thursday), "/", literal(7))), 1))


_PARTS: dict[str, Callable[[Term], Term]] = {
    "year": _getter("getFullYear"),
    "month": _getter("getMonth", 1),
    "day": _getter("getDate"),
    "dayOfYear": _getter("getDayOfYear", 1),
    "hour": _getter("getHours"),
    "minute": _getter("getMinutes"),
    "second": _getter("getSeconds"),
    "weekday": _weekday,
    "week": _week,
    "quarter": lambda moment: _whole(call("ceil", NUMBER, binary(_PARTS["month"](moment), "/", literal(3)))),
    "timestamp": lambda moment: _whole(
        method(binary(moment, "-", Term("timestamp(0)")), "getMilliseconds", NUMBER)
    ),
}
_OLD_PARTS = {"year": "year", "monthOfYear": "month", "dayOfMonth": "day", "dayOfYear": "dayOfYear"}
_OLD_PARTS |= {"dayOfWeek": "weekday", "weekOfYear": "week"}


def date_function(name: str, arguments: Sequence[Term]) -> Term | None:
    """Nothing for a function that is not about dates, or that has other arguments."""
    match name, arguments:
        case "d", []:
            return NOW
        case "d", [value] if not (value.constant and "/" in str(value.value)):
            return as_moment(value)
        case "date", [value]:
            return (
                _whole(call("int", NUMBER, value)) if value.kinds == NUMBER else _seconds(old_moment(value))
            )
        case "duration", [value]:
            return _duration(value)
        case "time", [value]:
            return _time(value)
        case "dateString", [value]:
            return _formatted(old_moment(value), "%F %H:%M:%S")
        case "startOf" | "endOf", [value, unit]:
            return _seconds((_start if name == "startOf" else _end)(old_moment(value), _unit(unit)))
        case _, [value] if name in _OLD_PARTS:
            return _PARTS[_OLD_PARTS[name]](old_moment(value))
        case _, [value] if name in _NAMES:
            position = _getter("getMonth" if name == "monthString" else "getDayOfWeek")(old_moment(value))
            return replace(
                terms.select(terms.list_of(map(literal, _NAMES[name].split())), position, TEXT),
                may_miss=False,
            )
    return None


def _duration(value: Term) -> Term:
    if value.kinds == NUMBER:
        return _whole(call("int", NUMBER, value))
    lengths = _SECONDS | {"month": 2_630_016, "year": 31_557_600}
    amounts = _amounts(value)
    if any(unit not in lengths for _, unit in amounts):
        raise Untranslatable(f"{value.text} is no duration")
    return literal(sum((amount.value * lengths[unit] for amount, unit in amounts), Decimal(0)))


def _time(value: Term) -> Term:
    """The seconds since midnight, of a time of day or of a timestamp."""
    if value.kinds == NUMBER:
        return _whole(call("int", NUMBER, value))
    if value.value == "now" or "timestamp" in value.kinds:
        return _since_midnight(NOW if value.constant else of_kind(value, MOMENT))
    text = of_kind(value, TEXT | NUMBER)
    is_clock = Term(f"{text.at(terms.ATOM)}.matches(r'^\\d\\d:\\d\\d(:\\d\\d)?$')", BOOLEAN)
    clock = call("timestamp", MOMENT, binary(literal("1970-01-01T"), "+", text, TEXT))
    if value.constant and re.fullmatch(r"\d\d:\d\d(:\d\d)?", value.value):
        return _seconds(clock)
    has_clock = terms.any_of(is_of(text, NUMBER), Term(f"{text.at(terms.ATOM)}.contains(':')", BOOLEAN))
    stamp = with_needs(old_moment(sure(text)), has_clock)
    moment = with_needs(
        terms.choice(is_clock, clock, sure(stamp)), terms.any_of(is_clock, terms.all_of(*stamp.needs))
    )
    return replace(_since_midnight(moment), fallible=True, loose=True)


def _since_midnight(moment: Term) -> Term:
    return _whole(binary(_seconds(moment), "%", literal(86400)))


def date_method(name: str, receiver: Term, arguments: Sequence[Term]) -> Term | None:
    moment = as_moment(receiver) if "timestamp" not in receiver.kinds else of_kind(receiver, MOMENT)
    match name, arguments:
        case "add" | "sub", [_] | [_, _]:
            first, *unit = arguments
            steps = [(of_kind(first, NUMBER), _unit(unit[0]))] if unit else _amounts(first)
            if len(steps) > 1 and any(unit in _MONTHS for _, unit in steps):
                return None
            for amount, own in steps:
                moment = _moved(moment, amount if name == "add" else terms.negative(amount), own)
            return replace(moment, fallible=True)
        case "startOf" | "endOf", [unit]:
            return (_start if name == "startOf" else _end)(moment, _unit(unit))
        case "diff", [other]:
            return _whole(method(binary(moment, "-", as_moment(other)), "getMilliseconds", NUMBER))
        case "diff", [other, unit]:
            return _difference(moment, as_moment(other), _unit(unit))
        case "format", [pattern] if pattern.constant and pattern.kinds == TEXT:
            return _formatted(moment, pattern.value)
        case _, [other] if name in _ORDERS:
            return binary(moment, _ORDERS[name], as_moment(other))
        case _, [other, unit] if name in _ORDERS:
            return binary(_start(moment, _unit(unit)), _ORDERS[name], _start(as_moment(other), _unit(unit)))
        case _, [] if name in _DAYS_AWAY:
            return binary(
                call("daysBetween", NUMBER, Term("date(now)"), call("date", MOMENT, moment)),
                "==",
                literal(_DAYS_AWAY[name]),
            )
        case "isLeapYear", []:
            return binary(_PARTS["dayOfYear"](_end(moment, "year")), "==", literal(366))
        case "isValid", [] if receiver.head == "timestamp" and not receiver.parts[0].constant:
            given = receiver.parts[0].parts[0] if receiver.parts[0].head == "string" else receiver.parts[0]
            return terms.choice(is_of(given, TEXT | NUMBER), binary(moment, "!=", terms.NULL), FALSE)
        case _, [] if name in _PARTS:
            return _PARTS[name](moment)
    return None

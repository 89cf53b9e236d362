"""Every operator and function of the language, by the name that a `call` node holds."""

import math
import operator
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from decisis.core.editions import Edition
from decisis.core.language import containers, numbers, times
from decisis.core.language.absence import ABSENCE_FUNCTIONS, COMPACT
from decisis.core.language.calendars import CALENDAR_FUNCTIONS
from decisis.core.language.containers import CONTAINER_FUNCTIONS
from decisis.core.language.fuzzy import SIMILAR
from decisis.core.language.lists import LIST_FUNCTIONS
from decisis.core.language.numbers import EXACT
from decisis.core.language.overloads import Function, Operation
from decisis.core.language.subject_keys import SUBJECT_KEY
from decisis.core.language.text_order import guarded
from decisis.core.language.texts import TEXT_FUNCTIONS
from decisis.core.language.times import TIME_FUNCTIONS
from decisis.core.language.values import ORDERED, SCALARS, as_text
from decisis.core.tabular.texts import tidy

_NUMBERS = (Decimal, Decimal)


def _same(value: Any) -> Any:
    return value


def _tidied(value: Any) -> Any:
    """What a text field is compared with: a text, the items of a list, or the keys of a map."""
    if type(value) is list:
        return [tidy(item) if type(item) is str else item for item in value]
    if type(value) is dict:
        return {tidy(key) if type(key) is str else key: item for key, item in value.items()}
    return tidy(value) if type(value) is str else value


def _ordering(compare: Function) -> Operation:
    return Operation({(kind, kind): compare for kind in (*ORDERED, bool)})


def _null_test(compare: Function) -> Operation:
    return Operation({}, compare, cost=None)


_TO_NUMBER = Operation({(Decimal,): _same, (str,): numbers.from_text})

OPERATIONS: dict[str, Operation] = {
    "+": Operation(
        {
            _NUMBERS: EXACT.add,
            (str, str): operator.add,
            (list, list): operator.add,
            (datetime, timedelta): operator.add,
            (timedelta, datetime): operator.add,
            (timedelta, timedelta): operator.add,
        }
    ),
    "-": Operation(
        {
            _NUMBERS: EXACT.subtract,
            (datetime, datetime): operator.sub,
            (datetime, timedelta): operator.sub,
            (timedelta, timedelta): operator.sub,
            (Decimal,): EXACT.minus,
            (timedelta,): operator.neg,
        }
    ),
    "*": Operation({_NUMBERS: EXACT.multiply}),
    "/": Operation({_NUMBERS: numbers.divide}),
    "%": Operation({_NUMBERS: numbers.remainder}),
    "!": Operation({(bool,): operator.not_}),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "==": Operation({(kind, kind): operator.eq for kind in SCALARS}, containers.equal),
    "!=": Operation({(kind, kind): operator.ne for kind in SCALARS}, containers.differs),
    "== null": _null_test(operator.is_),
    "!= null": _null_test(operator.is_not),
    "in": Operation({}, containers.contained, cost=containers.search_cost),
    "in or null": Operation(
        {},
        lambda value, items: value is None or containers.contained(value, items),
        cost=containers.search_cost,
    ),
    "string": Operation({(kind,): as_text for kind in SCALARS}),
    "int": Operation(
        {
            (Decimal,): int,
            (str,): lambda text: numbers.whole(numbers.from_text(text)),
            (datetime,): times.to_seconds,
        }
    ),
    "number": _TO_NUMBER,
    "double": _TO_NUMBER,
    "dyn": Operation({}, _same, arities=[1], cost=None),
    "abs": Operation({(Decimal,): EXACT.abs, (timedelta,): abs}),
    "round": Operation({(Decimal,): numbers.rounded, _NUMBERS: numbers.rounded}),
    "floor": Operation({(Decimal,): math.floor}),
    "ceil": Operation({(Decimal,): math.ceil}),
    "pow": Operation({_NUMBERS: numbers.power}),
    "places": Operation({(Decimal,): numbers.places}),
    "fixed": Operation({_NUMBERS: numbers.fixed}),
    "compact": COMPACT,
    "similar": SIMILAR,
    "tidy text": Operation({}, _tidied),
    "subject key": SUBJECT_KEY,
    **TEXT_FUNCTIONS,
    **TIME_FUNCTIONS,
    **CALENDAR_FUNCTIONS,
    **CONTAINER_FUNCTIONS,
    **LIST_FUNCTIONS,
    **ABSENCE_FUNCTIONS,
}


_GUARDED = guarded(OPERATIONS)


def operations_of(edition: Edition) -> dict[str, Operation]:
    return _GUARDED if edition.doubts_text_order else OPERATIONS


def is_function(name: str) -> bool:
    """Whether rules call it by this name, as they do no operator."""
    return name.isidentifier() and name != "in"

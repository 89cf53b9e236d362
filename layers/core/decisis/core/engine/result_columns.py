"""A result as one list for each column of the CSV export."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.engine.result import Result
from decisis.core.engine.rulings import Ruling
from decisis.core.language.values import Row, as_json, without_zeros
from decisis.core.verdicts import RULE_OUTCOMES

_FIRST_NAMES = ("subject_key", "outcome", "decision", "auto", "confidence", "blocked_by", "reason_codes")
_OWN = ("subject_key", "output:")
_NUMBERS = (int, Decimal)
_NESTED = frozenset([list, dict, Row])


def columns_of(result: Result) -> dict[str, list[Any]]:
    """For a run that cards decided. The lists are new, so the caller may change them."""
    keys, logic = result.keys, result.bound.logic
    if len(keys) == 1:
        columns = {name: [cell] for name, cell in _row(logic, result.ruled.values[0]).items()}
    else:
        rows = result.ruled.converted(partial(_row, logic))
        columns = {
            name: [] if name.startswith(_OWN) else rows.converted(itemgetter(name)).values
            for name in _names(logic)
        }
    columns["subject_key"] = list(keys)
    for name, values in result.values.items():
        columns[f"output:{name}"] = _outputs(values)
    return columns


@lru_cache(maxsize=256)
def _names(logic: Logic) -> Sequence[str]:
    outputs, rules = (f"output:{name}" for name in logic.outputs), (f"rule:{each.id}" for each in logic.cards)
    return [*_FIRST_NAMES, *outputs, *rules]


@lru_cache(maxsize=4096)
def _row(logic: Logic, ruling: Ruling) -> dict[str, Any]:
    """The cells that follow from a ruling, with None in the places of the subject's own."""
    reasons = ", ".join(ruling.blocked_by), ", ".join(ruling.reason_codes)
    fixed = None, ruling.outcome, ruling.decision, ruling.auto, ruling.confidence, *reasons
    rules = (RULE_OUTCOMES[code] for code in ruling.rules)
    return dict(zip(_names(logic), [*fixed, *[None] * len(logic.outputs), *rules], strict=True))


def _outputs(values: list[Any]) -> list[Any]:
    """Every number is a `Decimal`, since a data frame takes no column of two types."""
    if _NESTED.isdisjoint(map(type, values)):
        return [Decimal(without_zeros(each)) if type(each) in _NUMBERS else as_json(each) for each in values]
    # Polars takes the places of the first list's numbers for all, and would round the others.
    written, numbers = list[Any](map(as_json, values)), list[Decimal]()
    _with_numbers(written, numbers.append)
    places = max((-int(number.as_tuple().exponent) for number in numbers), default=0)
    padded: list[Any] = _with_numbers(written, lambda number: Decimal(f"{number:.{places}f}"))
    return padded


def _with_numbers(value: Any, change: Callable[[Decimal], Any]) -> Any:
    if type(value) is list:
        return [_with_numbers(item, change) for item in value]
    if type(value) is dict:
        return {key: _with_numbers(item, change) for key, item in value.items()}
    return change(Decimal(value)) if type(value) in _NUMBERS else value

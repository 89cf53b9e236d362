"""A result as one list for each column of the CSV export."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from operator import itemgetter
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.engine.result import Result
from decisis.core.engine.rulings import Ruling
from decisis.core.language.values import as_json, without_zeros
from decisis.core.verdicts import RULE_OUTCOMES

_FIRST_NAMES = ("subject_key", "outcome", "decision", "auto", "confidence", "blocked_by", "reason_codes")
_BEFORE_OUTPUTS = len(_FIRST_NAMES) - 1


def columns_of(result: Result) -> dict[str, list[Any]]:
    """For a run that cards decided. The lists are new, so the caller may change them."""
    keys = result.keys
    if len(keys) == 1:
        lists = [[cell] for cell in _cells(result.rulings[0])]
    else:
        rows = result.ruled.converted(_cells)
        lists = [rows.converted(itemgetter(at)).values for at in range(_BEFORE_OUTPUTS + len(result.rules))]
    if result.values:
        lists[_BEFORE_OUTPUTS:_BEFORE_OUTPUTS] = [list(map(_output, each)) for each in result.values.values()]
    return dict(zip(_names(result.bound.logic), [list(keys), *lists], strict=True))


@lru_cache(maxsize=256)
def _names(logic: Logic) -> Sequence[str]:
    outputs, rules = (f"output:{name}" for name in logic.outputs), (f"rule:{each.id}" for each in logic.cards)
    return [*_FIRST_NAMES, *outputs, *rules]


@lru_cache(maxsize=4096)
def _cells(ruling: Ruling) -> Sequence[Any]:
    reasons = ", ".join(ruling.blocked_by), ", ".join(ruling.reason_codes)
    rules = (RULE_OUTCOMES[code] for code in ruling.rules)
    return ruling.outcome, ruling.decision, ruling.auto, ruling.confidence, *reasons, *rules


def _output(value: Any) -> Any:
    """Every number is a `Decimal`, since a data frame takes no column of two types."""
    if type(value) in (int, Decimal):
        return Decimal(without_zeros(value))
    if type(value) is list:
        return list(map(_output, value))
    written = as_json(value)
    return {key: _output(item) for key, item in written.items()} if type(written) is dict else written

"""Functions for data that may be absent, or of any type. They take a missing field for null."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from types import NoneType
from typing import Any

from decisis.core.language.overloads import Operation, refusal
from decisis.core.language.values import MISMATCH, SCALARS, Row, is_missing, kind_of, kinds_of
from decisis.core.language.vectors import Column
from decisis.core.unknown import Unknown

_TYPE_NAMES: dict[type, str] = {
    Decimal: "number",
    str: "text",
    bool: "boolean",
    datetime: "timestamp",
    timedelta: "duration",
    list: "list",
    NoneType: "null",
}
_SINGLE = (*SCALARS, NoneType)


def or_null(selected: Column, operands: Sequence[Column]) -> Column:
    """The values of a selection, with null where the field or its container is not there."""
    containers, keys = operands
    if Unknown not in selected.kinds:
        return selected
    values = selected.values.copy()
    for lane in selected.gaps:
        container = containers.at(lane)
        known = type(container) is not Unknown and type(keys.at(lane)) is not Unknown
        if known and (container is None or is_missing(values[lane])):
            values[lane] = None
    return Column(values)


class _Coalesce(Operation):
    def __call__(self, *arguments: Any) -> Any:
        """An unknown might be a value, so it is not passed over. One that comes later does not matter."""
        return next((argument for argument in arguments if argument is not None), None)


def _is_among(value: Any, *others: Any) -> bool | Unknown:
    kind = kind_of(value)
    alike = [other for other in others if kind_of(other) is kind]
    if kind not in _SINGLE:
        return MISMATCH if alike else False
    return value in alike


def _holds(container: Any, value: Any) -> bool | Unknown:
    container = _opened(container)
    if type(container) in (list, dict):
        return _is_among(value, *container)
    return value in container if type(container) is type(value) is str else refusal(container, value)


def _opened(value: Any) -> Any:
    return value.opened() if type(value) is Row else value


def _patched(base: Any, patch: Any) -> Any:
    base, patch = _opened(base), _opened(patch)
    if type(base) is not dict or type(patch) is not dict:
        return patch
    if len(kinds_of([*base, *patch])) > 1:
        raise ValueError("keys of two types")
    merged = base | {key: _patched(base.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None or key not in patch}


def _merge(merged: Any, *patches: Any) -> Any:
    for patch in patches:
        merged = merged if patch is None else _patched(merged, patch)
    return merged


def _compact(entries: dict[Any, Any] | Row, kept: dict[Any, Any] | None = None) -> dict[Any, Any] | None:
    """A null stays where `kept` has true for its key."""
    items, stays = _opened(entries).items(), (kept or {}).get
    return {key: value for key, value in items if value is not None or stays(key) is True} or None


ABSENCE_FUNCTIONS = {
    "coalesce": _Coalesce({}, arities=range(2, 100), cost=None),
    "is": Operation({}, _is_among, arities=range(2, 1000)),
    "holds": Operation({}, _holds, arities=[2]),
    "type": Operation({}, lambda value: _TYPE_NAMES.get(kind_of(value), "object"), arities=[1], cost=None),
    "merge": Operation({}, _merge, arities=range(2, 100)),
}
COMPACT = Operation({(dict,): _compact, (Row,): _compact, (dict, dict): _compact})

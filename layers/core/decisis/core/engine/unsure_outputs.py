"""Outputs that an act must not carry: unknown, blank where a value was read, or from an unsure cell."""

from collections.abc import Mapping
from decimal import Decimal
from types import NoneType
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.language.evaluator import Evaluated
from decisis.core.language.values import Row
from decisis.core.unknown import Unknown

SUSPECT_KINDS = frozenset([Unknown, NoneType, list, dict, Row])


def unsure_outputs(logic: Logic, outputs: Mapping[str, Evaluated]) -> dict[int, list[str]]:
    """Their names, for each subject that has any."""
    unsure: dict[int, list[str]] = {}
    threshold = logic.content.thresholds.auto_execute_above_confidence
    for name in sorted(outputs) if logic.edition.guards_outputs else ():
        for subject in _subjects(outputs[name], logic.outputs[name].says_null, threshold):
            unsure.setdefault(subject, []).append(name)
    return unsure


def _subjects(output: Evaluated, says_null: bool, threshold: Decimal) -> set[int]:
    found = {subject for subject, confidence in output.notes.confidence.items() if confidence <= threshold}
    if not SUSPECT_KINDS.isdisjoint(output.column.kinds):
        found.update(
            subject
            for subject, value in enumerate(output.column.values)
            if (value is None and not says_null) or _holds_unknown(value)
        )
    return found


def _holds_unknown(value: Any) -> bool:
    """A null inside a list or an object is passed on as it was given."""
    if type(value) is Row:
        value = value.opened()
    if type(value) in (list, dict):
        return any(map(_holds_unknown, value.values() if type(value) is dict else value))
    return type(value) is Unknown

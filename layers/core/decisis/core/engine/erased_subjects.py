"""Which subjects read an erased cell. Up to that reading all is evaluated as it was before the erasure."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from decisis.core.compiler.expressions import SUBJECT_KEY
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.subjects import Groups
from decisis.core.language.evaluator import Evaluator
from decisis.core.language.lanes import Lanes, Meter
from decisis.core.language.lookup import Lookup
from decisis.core.language.syntax import Node
from decisis.core.language.values import Row
from decisis.core.language.vectors import Column, Constant
from decisis.core.unknown import Unknown

_READ_ERASED = Decimal(-1)
"""Noted as a confidence below all others, since those already follow a subject through lets and macros."""
_CONTAINERS = frozenset([Row, list, dict, Lookup])
_UNOPENED = frozenset(["[]", "{}", "+", "dyn", "coalesce", "slice", "flatten", "type", "== null", "!= null"])
"""Operations that do not look into their arguments."""


def erased_subjects(bound: BoundEpisode, groups: Groups | None) -> frozenset[int]:
    logic, environment = bound.logic, bound.environment(tracing=False)
    environment.meter = Meter(counts_all_work=environment.meter.counts_all_work)
    size = len(groups.keys) if groups else 1
    probe = _Probe(environment, size, groups.columns if groups else {})
    for name, let in logic.lets.items():
        probe.define(name, let.tree)
    results = [*(card.whole for card in logic.cards), *logic.results.values()]
    trees = [each.tree for each in results]
    trees += [Node("name", name) for name in logic.lets if name == SUBJECT_KEY or name in logic.tables]
    noted = (probe.run(tree).notes.confidence.items() for tree in trees)
    return frozenset(subject for each in noted for subject, confidence in each if confidence == _READ_ERASED)


class _Probe(Evaluator):
    def _compute(self, node: Node, lanes: Lanes) -> Column:
        column = super()._compute(node, lanes)
        if Unknown in column.kinds:
            _note(lanes, column, _is_erased)
        return column

    def _container_and_key(self, node: Node, lanes: Lanes) -> list[Column]:
        containers, keys = arguments = super()._container_and_key(node, lanes)
        _note_misses(lanes, containers, keys)
        return arguments

    def _operate(self, node: Node, arguments: list[Column], lanes: Lanes) -> Column:
        if node.value in ("in", "in or null") and arguments[1].kinds == {Lookup}:
            _note_misses(lanes, arguments[1], arguments[0])
        elif node.value not in _UNOPENED:
            for argument in (each for each in arguments if not _CONTAINERS.isdisjoint(each.kinds)):
                _note(lanes, argument, _lacks_keys if node.value == "size" else _holds_erased)
        return super()._operate(node, arguments, lanes)

    def _loop(self, node: Node, containers: Column, lanes: Lanes) -> Column:
        if Lookup in containers.kinds:
            _note(lanes, containers, _lacks_keys)
        return super()._loop(node, containers, lanes)


def _note(lanes: Lanes, column: Column, test: Callable[[Any], bool]) -> None:
    found = [test(column.value)] * lanes.size if isinstance(column, Constant) else map(test, column.values)
    for subject, is_met in zip(lanes.subjects, found, strict=True):
        if is_met:
            lanes.notes.lower(subject, _READ_ERASED)


def _note_misses(lanes: Lanes, containers: Column, keys: Column) -> None:
    if Lookup in containers.kinds:
        for subject, container, key in zip(lanes.subjects, containers.values, keys.values, strict=True):
            if type(container) is Lookup and container.may_miss(key):
                lanes.notes.lower(subject, _READ_ERASED)


def _is_erased(value: Any) -> bool:
    return type(value) is Unknown and value.reason == "erased"


def _lacks_keys(value: Any) -> bool:
    return type(value) is Lookup and value.lacks_keys


def _holds_erased(value: Any) -> bool:
    value = value.opened() if type(value) is Row else value
    if type(value) in (list, dict):
        return any(map(_holds_erased, value.values() if type(value) is dict else value))
    return _is_erased(value) or _lacks_keys(value)

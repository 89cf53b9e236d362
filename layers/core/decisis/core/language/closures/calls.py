"""Operators, functions and fields. Arguments that cost no steps go straight to their overload."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from typing import Any

from decisis.core.language.absence import or_null
from decisis.core.language.cell_reads import CONFIDENCE
from decisis.core.language.closures.scope import Closure, Scope, Unsuited, spend
from decisis.core.language.containers import HAS, SELECT
from decisis.core.language.overloads import Function, Operation
from decisis.core.language.prices import KEY, Price
from decisis.core.language.values import SHORT_TEXT, Row
from decisis.core.language.vectors import Column

Overloads = dict[tuple[type, ...], Function]


def is_long(value: Any) -> bool:
    return type(value) is str and len(value) > SHORT_TEXT


def priced(operation: Operation, prices: Sequence[Price]) -> Function:
    """The call for any arguments. It takes the scope first."""

    def call(scope: Scope, *arguments: Any) -> Any:
        for price in prices:
            kinds = price.kinds
            if kinds is None or not kinds.isdisjoint(map(type, arguments)) or any(map(is_long, arguments)):
                spend(scope, price.steps(*arguments))
                if price.preparation and type(arguments[-1]) is str:
                    spend(scope, price.preparation(arguments[-1]))
        return operation(*arguments)

    return call


def free_overloads(operation: Operation, prices: Sequence[Price]) -> Overloads:
    """By the exact types of arguments that cost no steps, unless they are long texts."""
    return {
        types: function
        for kinds, function in operation.overloads.items()
        if all(price.kinds is not None and price.kinds.isdisjoint(kinds) for price in prices)
        for types in product(*[(Decimal, int) if kind is Decimal else (kind,) for kind in kinds])
    }


def unary(argument: Closure, free: Overloads, call: Function) -> Closure:
    by_type = {types[0]: function for types, function in free.items() if len(types) == 1}

    def closure(scope: Scope) -> Any:
        value = argument(scope)
        if (function := by_type.get(type(value))) and not (type(value) is str and len(value) > SHORT_TEXT):
            try:
                return function(value)
            except (ArithmeticError, ValueError):
                pass  # The operation says which unknown that is.
        return call(scope, value)

    return closure


def with_constant(left: Closure, constant: Any, free: Overloads, call: Function) -> Closure:
    by_type = {types[0]: function for types, function in free.items() if types[1:] == (type(constant),)}

    def closure(scope: Scope) -> Any:
        value = left(scope)
        if (function := by_type.get(type(value))) and not (type(value) is str and len(value) > SHORT_TEXT):
            try:
                return function(value, constant)
            except (ArithmeticError, ValueError):
                pass
        return call(scope, value, constant)

    return closure


def binary(left: Closure, right: Closure, free: Overloads, call: Function) -> Closure:
    def closure(scope: Scope) -> Any:
        a, b = left(scope), right(scope)
        long = (type(a) is str and len(a) > SHORT_TEXT) or (type(b) is str and len(b) > SHORT_TEXT)
        if not long and (function := free.get((type(a), type(b)))):
            try:
                return function(a, b)
            except (ArithmeticError, ValueError):
                pass
        return call(scope, a, b)

    return closure


def selected(kind: str, scope: Scope, container: Any, key: Any) -> Any:
    """`kind` is that of the node: `select`, `has` or `optional`."""
    if type(container) is dict and CONFIDENCE in container:
        raise Unsuited
    if is_long(key):
        spend(scope, KEY.steps(key))
    value = HAS(container, key) if kind == "has" else SELECT(container, key)
    return (
        or_null(Column([value]), [Column([container]), Column([key])]).at(0) if kind == "optional" else value
    )


def field(kind: str, container: Closure, owner: str | None, name: str) -> Closure:
    """`owner` is the container's name, if it is no more than that."""

    def closure(scope: Scope) -> Any:
        whole = scope[owner] if owner else container(scope)
        if type(whole) is dict:
            if name in whole and CONFIDENCE not in whole:
                return whole[name]
        elif type(whole) is Row and kind == "select":
            return whole.sheet.cells(name)[whole.position]
        return selected(kind, scope, whole, name)

    return closure

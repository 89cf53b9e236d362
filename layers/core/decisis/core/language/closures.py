"""A syntax tree compiled into nested functions, which evaluate it for a single subject.

They call the same operations as the evaluator, without its columns. They take no notes and enforce no
budget, so they raise `Unsuited` wherever either could matter, and the evaluator takes over.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import product
from typing import Any

from decisis.core.editions import Edition
from decisis.core.language import macros
from decisis.core.language.cell_reads import CONFIDENCE
from decisis.core.language.containers import HAS, SELECT, count_items, items_of, set_search
from decisis.core.language.functions import operations_of
from decisis.core.language.fuzzy import SIMILAR
from decisis.core.language.overloads import Function, Operation, bulk
from decisis.core.language.prices import KEY, OPENING, Price, full_bulk, price_of
from decisis.core.language.syntax import Node
from decisis.core.language.values import SHORT_TEXT

MOST_STEPS = 5000
"""Beyond the fixed ones. With more, columns are quicker."""
STEPS = " steps"
"""Where a scope counts them, under a name that no rule can use."""

Scope = dict[str, Any]
Closure = Callable[[Scope], Any]


class Unsuited(Exception):
    """This expression or this subject needs the evaluator."""


def spend(scope: Scope, steps: int) -> None:
    scope[STEPS] += steps
    if scope[STEPS] > MOST_STEPS:
        raise Unsuited


class ClosureCompiler:
    def __init__(self, edition: Edition, constants: Mapping[str, Any]) -> None:
        """Terms made only of `constants` are worked out now."""
        self._operations = operations_of(edition)
        self._counts_all_work = edition.counts_all_work
        self._constants = dict(constants)
        self._folded: dict[Node, Any] = {}
        self.fixed_steps = 0
        """With the steps in a scope, no fewer than the evaluator would count for all that was compiled."""

    def compile(self, node: Node, variables: frozenset[str] = frozenset()) -> Closure:
        self.fixed_steps += node.size
        closure = self._closure(node, variables)
        if node.names.isdisjoint(variables) and node.names.issubset(self._constants):
            with suppress(Unsuited):
                scope = {**self._constants, STEPS: 0}
                value = self._folded[node] = closure(scope)
                self.fixed_steps += scope[STEPS]
                return lambda _: value
        return closure

    def _closure(self, node: Node, variables: frozenset[str]) -> Closure:
        if node.kind == "loop":
            source, body = node.children
            return _loop(
                node, self.compile(source, variables), self.compile(body, variables | {node.variable})
            )
        if node.kind not in ("literal", "name", "select", "has", "call", "and", "or", "choice"):
            raise Unsuited
        parts, value = [self.compile(child, variables) for child in node.children], node.value
        match node.kind:
            case "literal":
                return lambda _: value
            case "name":
                return lambda scope: scope[value]
            case "select" | "has":
                return self._select(node, *parts)
            case "call":
                return self._call(node, parts)
            case "choice":
                return _choice(*parts)
        return _connected(parts, decisive=node.kind == "or")

    def _select(self, node: Node, container: Closure, key: Closure) -> Closure:
        operation = SELECT if node.kind == "select" else HAS

        def select(scope: Scope, whole: Any, part: Any) -> Any:
            if type(whole) is dict and CONFIDENCE in whole:
                raise Unsuited
            if type(part) is str and len(part) > SHORT_TEXT:
                spend(scope, KEY.steps(part))
            return operation(whole, part)

        name = self._folded.get(node.children[1])
        if operation is HAS or type(name) is not str or len(name) > SHORT_TEXT:
            return lambda scope: select(scope, container(scope), key(scope))
        owner = node.children[0].value if node.children[0].kind == "name" else None

        def field(scope: Scope) -> Any:
            whole = scope[owner] if owner else container(scope)
            if type(whole) is dict and name in whole and CONFIDENCE not in whole:
                return whole[name]
            return select(scope, whole, name)

        return field

    def _call(self, node: Node, arguments: list[Closure]) -> Closure:
        operation, price = self._operations[node.value], price_of(node.value, self._counts_all_work)
        if operation is SIMILAR:
            raise Unsuited
        last = self._folded.get(node.children[-1]) if arguments else None
        if price and price.preparation and type(last) is str:
            self.fixed_steps += price.preparation(last)
            price = Price(price.steps, price.kinds)
        call = _priced(operation, price)
        if len(arguments) != 2:
            return lambda scope: call(scope, *[argument(scope) for argument in arguments])
        free = _free_overloads(operation, price)
        if node.value == "in" and type(last) is list and (search := set_search(last)):
            self.fixed_steps += 2 * full_bulk(last)
            free = {
                (kind, list): _first_only(each) for (kind,), each in _free_overloads(search, None).items()
            }
        left, right = arguments
        if node.children[1] in self._folded and not (type(last) is str and len(last) > SHORT_TEXT):
            by_type = {types[0]: each for types, each in free.items() if types[1:] == (type(last),)}
            return _with_constant(left, last, by_type, call)
        return _binary(left, right, free, call)


def _priced(operation: Operation, price: Price | None) -> Function:
    def call(scope: Scope, *arguments: Any) -> Any:
        if price and (price.kinds is None or any(_may_cost(each, price.kinds) for each in arguments)):
            spend(scope, price.steps(*arguments))
            if price.preparation and type(arguments[-1]) is str:
                spend(scope, price.preparation(arguments[-1]))
        if operation.cost is not bulk and len(arguments) == 2 and type(arguments[1]) is list:
            spend(scope, len(arguments[1]))  # The evaluator may look through a list before it searches it.
        return operation(*arguments)

    return call


def _may_cost(value: Any, kinds: frozenset[type]) -> bool:
    return type(value) in kinds or (type(value) is str and len(value) > SHORT_TEXT)


def _free_overloads(operation: Operation, price: Price | None) -> dict[tuple[type, ...], Function]:
    """By the exact types of arguments that cost no steps, unless they are long texts."""
    return {
        types: function
        for kinds, function in operation.overloads.items()
        if price is None or (price.kinds is not None and price.kinds.isdisjoint(kinds))
        for types in product(*[(Decimal, int) if kind is Decimal else (kind,) for kind in kinds])
    }


def _first_only(function: Function) -> Function:
    return lambda value, _: function(value)


def _binary(left: Closure, right: Closure, free: dict[tuple[type, ...], Function], call: Function) -> Closure:
    def binary(scope: Scope) -> Any:
        a, b = left(scope), right(scope)
        function = free.get((type(a), type(b)))
        if (
            function
            and not (type(a) is str and len(a) > SHORT_TEXT)
            and not (type(b) is str and len(b) > SHORT_TEXT)
        ):
            try:
                return function(a, b)
            except (ArithmeticError, ValueError):
                pass  # The operation says which unknown that is.
        return call(scope, a, b)

    return binary


def _with_constant(left: Closure, constant: Any, free: dict[type, Function], call: Function) -> Closure:
    """As `_binary`. Most comparisons are of this kind."""

    def binary(scope: Scope) -> Any:
        value = left(scope)
        function = free.get(type(value))
        if function and not (type(value) is str and len(value) > SHORT_TEXT):
            try:
                return function(value, constant)
            except (ArithmeticError, ValueError):
                pass
        return call(scope, value, constant)

    return binary


def _connected(terms: list[Closure], *, decisive: bool) -> Closure:
    neutral = not decisive

    def connected(scope: Scope) -> Any:
        result: Any = neutral
        for term in terms:
            value = term(scope)
            if value is decisive:
                return decisive
            if value is not neutral and result is neutral:
                result = macros.truth(value)
        return result

    return connected


def _choice(test: Closure, then: Closure, otherwise: Closure) -> Closure:
    def choice(scope: Scope) -> Any:
        tested = test(scope)
        return (
            then(scope) if tested is True else otherwise(scope) if tested is False else macros.truth(tested)
        )

    return choice


def _loop(node: Node, source: Closure, body: Closure) -> Closure:
    steps, variable, keeps = macros.steps_an_item(node), node.variable, node.value == "map"

    def loop(scope: Scope) -> Any:
        container = source(scope)
        spend(scope, OPENING.steps(container))
        if not isinstance(count := count_items(container), int):
            return count
        spend(scope, steps * count)
        items, values, hidden = items_of(container), [], scope.get(variable)
        for scope[variable] in items:
            values.append(body(scope) if keeps else macros.truth(body(scope)))
        scope[variable] = hidden
        if keeps:
            spend(scope, bulk(values))
        return macros.FOLDS[node.value](items, values, macros.first_unknown(values))

    return loop

"""Picks the closure for each node, and works out beforehand what is the same for every subject."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from decisis.core.editions import Edition
from decisis.core.language.closures import calls, control
from decisis.core.language.closures.scope import STEPS, Closure, Unsuited
from decisis.core.language.containers import set_search
from decisis.core.language.functions import operations_of
from decisis.core.language.fuzzy import SIMILAR
from decisis.core.language.prices import Price, full_bulk, price_of
from decisis.core.language.syntax import Node
from decisis.core.language.tables.table import DecisionTable

# The evaluator may look through a list to make a set of it.
_MAKING_A_SET = Price(lambda _, items: len(items) if type(items) is list else 0)


class ClosureCompiler:
    def __init__(self, edition: Edition, constants: Mapping[str, Any]) -> None:
        self._edition = edition
        self._constants = dict(constants)
        self._folded: dict[Node, Any] = {}
        self.fixed_steps = 0
        """With the steps in a scope, no fewer than the evaluator would count for all that was compiled."""

    def compile(self, node: Node, variables: frozenset[str] = frozenset()) -> Closure:
        """`variables` are those of the macros around the node."""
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
        if node.kind == "table":
            return self._table(node.value, variables)
        if node.kind == "loop":
            source, body = node.children
            inner = variables | {node.variable}
            return control.loop(node, self.compile(source, variables), self.compile(body, inner))
        parts, value = [self.compile(child, variables) for child in node.children], node.value
        match node.kind:
            case "literal":
                return lambda _: value
            case "name":
                return lambda scope: scope[value]
            case "select" | "has" | "optional":
                return self._select(node, *parts)
            case "call":
                return self._call(node, parts)
            case "choice":
                return control.choice(*parts)
            case "and" | "or":
                return control.connected(parts, decisive=node.kind == "or")

    def _table(self, table: DecisionTable, variables: frozenset[str]) -> Closure:
        if not (table.indexed and table.inputs):
            raise Unsuited
        results = dict.fromkeys(filter(None, [*table.policy.results, table.policy.default]))
        return control.table(
            table,
            [self.compile(each.tree, variables) for each in table.inputs],
            {each: self.compile(each, variables) for each in results if each.kind != "literal"},
        )

    def _select(self, node: Node, container: Closure, key: Closure) -> Closure:
        kind, owner, name = node.kind, node.children[0], self._folded.get(node.children[1])
        if kind != "has" and type(name) is str and not calls.is_long(name):
            return calls.field(kind, container, owner.value if owner.kind == "name" else None, name)
        return lambda scope: calls.selected(kind, scope, container(scope), key(scope))

    def _call(self, node: Node, arguments: list[Closure]) -> Closure:
        operation = operations_of(self._edition)[node.value]
        if operation is SIMILAR:
            raise Unsuited
        last = self._folded.get(node.children[-1]) if arguments else None
        prices = self._prices(node.value, last)
        call, free = calls.priced(operation, prices), calls.free_overloads(operation, prices)
        if len(arguments) == 1:
            return calls.unary(arguments[0], free, call)
        if len(arguments) != 2:
            return lambda scope: call(scope, *[argument(scope) for argument in arguments])
        left, right = arguments
        if node.children[1] not in self._folded or calls.is_long(last):
            return calls.binary(left, right, free, call)
        if node.value == "in" and type(last) is list and (search := set_search(last)):
            self.fixed_steps += 2 * full_bulk(last)
            return calls.unary(
                left, calls.free_overloads(search, []), lambda scope, value: call(scope, value, last)
            )
        return calls.with_constant(left, last, free, call)

    def _prices(self, name: str, last: Any) -> list[Price]:
        """The edition's, and those of all the work, which stand in for the guard of edition 1."""
        both = dict.fromkeys([price_of(name, self._edition.counts_all_work), price_of(name, True)])
        prices = [_MAKING_A_SET] if name == "in" else []
        for price in filter(None, both):
            if price.preparation and type(last) is str:
                self.fixed_steps += price.preparation(last)
                price = replace(price, preparation=None)
            prices.append(price)
        return prices

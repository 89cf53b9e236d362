"""Terms that decide which other terms are evaluated: logic, choices, macros and decision tables."""

from collections.abc import Mapping
from typing import Any

from decisis.core.language import macros
from decisis.core.language.closures.scope import HITS, Closure, Scope, Unsuited, spend
from decisis.core.language.containers import count_items, items_of
from decisis.core.language.overloads import bulk
from decisis.core.language.prices import OPENING
from decisis.core.language.syntax import Node
from decisis.core.language.tables.hit_policies import COMPUTED
from decisis.core.language.tables.table import DecisionTable


def connected(terms: list[Closure], *, decisive: bool) -> Closure:
    neutral = not decisive

    def closure(scope: Scope) -> Any:
        result: Any = neutral
        for term in terms:
            value = term(scope)
            if value is decisive:
                return decisive
            if value is not neutral and result is neutral:
                result = macros.truth(value)
        return result

    return closure


def choice(test: Closure, then: Closure, otherwise: Closure) -> Closure:
    def closure(scope: Scope) -> Any:
        tested = test(scope)
        return (
            then(scope) if tested is True else otherwise(scope) if tested is False else macros.truth(tested)
        )

    return closure


def loop(node: Node, source: Closure, body: Closure) -> Closure:
    steps, variable, keeps = macros.steps_an_item(node), node.variable, node.value == "map"

    def closure(scope: Scope) -> Any:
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

    return closure


def table(spec: DecisionTable, inputs: list[Closure], results: Mapping[Node, Closure]) -> Closure:
    """Of a table whose index holds all its cells. `results` are those that are not literals."""
    columns = list(zip(spec.inputs, inputs, strict=True))

    def computed(scope: Scope, result: Node) -> Any:
        value = results[result](scope) if result in results else result.value
        spend(scope, result.size + bulk(value))
        return value

    def closure(scope: Scope) -> Any:
        rows = spec.all_rows
        for column, value in columns:
            passed, unjudged = column.index.split(column.admitted(value(scope)))
            if unjudged or HITS not in scope:
                raise Unsuited
            rows &= passed
        match = spec.match(rows)
        spend(scope, len(match.rows))
        scope[HITS].append(match.tally)
        if match.value is not COMPUTED:
            return match.value
        return spec.policy.fold(
            match.rows, [computed(scope, each) for each in spec.policy.results_of(match.rows)]
        )

    return closure

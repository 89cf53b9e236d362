"""Reads the rules of a decision table node. A row with a cell that raises an error does not match."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from decisis.core.content.tables import MAX_ROWS
from decisis.importers import terms
from decisis.importers.faults import Malformed, Untranslatable, translating
from decisis.importers.jdm.cell_tests import Check, as_checks, checks_of
from decisis.importers.jdm.expressions import Scope
from decisis.importers.jdm.nulls import kept, sure
from decisis.importers.jdm.shapes import Column, Node, TableContent
from decisis.importers.jdm.syntax import INPUT, parse_expression, parse_test
from decisis.importers.terms import FALSE, NULL, NUMBER, TRUE, Term, all_of


@dataclass
class Row:
    checks: list[Check] = field(default_factory=list)
    conditions: list[Term] = field(default_factory=list)
    """The same as the checks, for a table that would have too many columns."""
    outputs: dict[str, Term] = field(default_factory=dict)


class RowReader:
    def __init__(self, node: Node, content: TableContent, scope: Scope) -> None:
        if len(content.rules) > MAX_ROWS:
            raise Untranslatable(f"its {len(content.rules):,} rows are more than the limit of {MAX_ROWS:,}")
        self._node = node
        self._content = content
        self._scope = replace(scope, recovers=True, names={**scope.names, "$": None})
        self._cells: dict[tuple[str, str, Term | None], Any] = {}
        self.notes: list[str] = []

    def rows(self) -> Iterator[Row]:
        """Outside a column's own tests, `$` is the field that was tested last, perhaps in an earlier row."""
        scope = self._scope
        for number, rule in enumerate(self._content.rules, 1):
            row = Row()
            for column in self._content.inputs:
                if source := (rule.get(column.id) or "").strip():
                    checks, condition, scope = self._cell(column, source, number, scope, self._tested)
                    row.checks += checks
                    row.conditions.append(condition)
            for column in self._content.outputs:
                if column.field and (source := (rule.get(column.id) or "").strip()):
                    _add_output(row, column.field, self._cell(column, source, number, scope, _given))
            if FALSE in row.conditions:
                self.notes.append(f"{self._node.place}: row {number} can never match, and is left out.")
            else:
                yield row
            if scope.names.get("$") is not None:
                scope = replace(
                    scope, names={name: each for name, each in scope.names.items() if name != "$"}
                )

    def _cell(
        self,
        column: Column,
        source: str,
        number: int,
        scope: Scope,
        translate: Callable[[Column, str, Scope], Any],
    ) -> Any:
        key = (column.id, source, scope.term(INPUT) if "$" in scope.names else None)
        if key not in self._cells:
            label = column.name or column.field or column.id
            with translating(
                self._node.label, f"{self._node.place}, row {number}, column '{label[:80]}'", source
            ):
                self._cells[key] = translate(column, source, scope)
        return self._cells[key]

    def _tested(self, column: Column, source: str, scope: Scope) -> tuple[list[Check], Term, Scope]:
        if not (tested := (column.field or "").strip()):
            try:
                tree = parse_expression(source)
            except Malformed:
                parse_test(
                    source
                )  # A test in a column with nothing to test is a common slip, and always fails.
                return [], FALSE, scope
            return list(checks_of(tree, scope)), scope.condition(tree), scope
        tree = parse_test(source)
        if tested == "$" and not tree.names("$"):
            return list(checks_of(tree, scope)), scope.condition(tree), scope
        with translating(
            self._node.label, f"{self._node.place}, column '{(column.name or tested)[:80]}'", tested
        ):
            scope = replace(scope, names={**scope.names, "$": scope.value(parse_expression(tested)) or NULL})
            value = scope.operand(INPUT)
        needs = TRUE if tree.names("$") else all_of(*value.needs)
        own, label = (
            (value.text, terms.choice(all_of(*value.needs), value, NULL).text),
            " ".join((column.name or "").split()),
        )
        checks = [
            check._replace(label=label) if check.value.text in own else check
            for check in (*as_checks(needs), *checks_of(tree, scope))
        ]
        return checks, all_of(needs, scope.condition(tree)), scope


def _given(_: Column, source: str, scope: Scope) -> Term:
    return kept(scope.term(parse_expression(source)))


def _add_output(row: Row, path: str, value: Term) -> None:
    numbers = {
        f"type({check.value.text}) == 'number'"
        for check in row.checks
        if check.kinds == NUMBER and check.strict
    }
    for need in value.needs:
        if need.text not in numbers and need not in row.conditions:
            row.checks += as_checks(need)
            row.conditions.append(need)
    row.outputs[path] = sure(value)

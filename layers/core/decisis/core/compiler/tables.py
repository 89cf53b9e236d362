"""Compiles a decision table into a syntax tree, so that it takes its place among the lets."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from decisis.core.compiler.table_cells import Allowance, Cells, Constant
from decisis.core.content.models import Read
from decisis.core.content.tables import TableInput, TableOutput, TableSpec, cell_text
from decisis.core.language.checker import Checker, Form, Forms
from decisis.core.language.parser import ORDERINGS
from decisis.core.language.syntax import Mistake, Node
from decisis.core.language.tables.cell_tests import Comparison, Test
from decisis.core.language.tables.hit_policies import Policy
from decisis.core.language.tables.index import ColumnIndex
from decisis.core.language.tables.notation import parse_value
from decisis.core.language.tables.table import DecisionTable, Input, TableNode
from decisis.core.language.values import identity
from decisis.core.shapes import suggestion

_INDEX_BYTES = 1 << 24


class CompiledTable(NamedTuple):
    table: DecisionTable
    dates: frozenset[Node]
    """The inputs that are fields of the type `date`."""


class TableCompiler:
    def __init__(self, name: str, spec: TableSpec, constant: Constant, allowance: Allowance) -> None:
        self._name = name
        self._spec = spec
        self._path = f"logic.tables.{name}"
        self._cells = Cells(constant, allowance)
        self.errors = self._cells.errors
        self._items = spec.each and self._cells.expression(spec.each.value, f"{self._path}.each.value")
        self._cells.trees.clear()
        outputs = [self._output_cells(number) for number in range(len(spec.outputs))]
        order = self._ranked(outputs)
        shared: dict[tuple[Node, ...], Node] = {}
        rows = [tuple(column[row] for column in outputs) for row in order]
        results = [shared.get(row) or shared.setdefault(row, self._result(row)) for row in rows]
        policy = Policy(spec.hit, spec.aggregate, results, self._default())
        inputs = [self._input(number, order) for number in range(len(spec.inputs))]
        self.table = DecisionTable(name, inputs, policy, [row + 1 for row in order])
        self.tree = self._tree()

    def check(self, checker: Checker, forms: Forms) -> Form | None:
        """Look at the names in each cell. The answer is what the table's value is known to be."""
        if self._spec.each and self._items:
            item = self._checked(checker, self._items, forms, f"{self._path}.each.value", "")
            listed = item and item.holds == "list" and not item.levels
            record = Form(item.binding, item.fields) if item and listed else None
            forms = {**forms, self._spec.each.name: record}
        for tree, path, words in self._cells.trees:
            self._checked(checker, tree, forms, path, words)
        for ordering in self._orderings():
            with suppress(Mistake):
                checker.check(ordering, forms)
        spec = self._spec
        if len(spec.outputs) == 1 or spec.aggregate or (spec.each and self.table.policy.collects):
            return None
        holds_list = spec.each or self.table.policy.collects
        return Form(self._name, [each.name for each in spec.outputs], "list" if holds_list else "record")

    def compiled(self, checker: Checker, reads: Mapping[str, Read]) -> CompiledTable:
        dates = {
            (name, field)
            for name, read in reads.items()
            for field, spec in (read.fields or {}).items()
            if spec.type == "date"
        }
        trees = (each.tree for each in self.table.inputs)
        return CompiledTable(
            self.table, frozenset(tree for tree in trees if checker.named.get(tree) in dates)
        )

    def _checked(self, checker: Checker, tree: Node, forms: Forms, path: str, words: str) -> Form | None:
        try:
            return checker.check(tree, forms)
        except Mistake as mistake:
            if tree.kind == "name" and words:
                mistake.args = (f"{mistake} A text needs quotes of its own: \"'{tree.value}'\".",)
            self._cells.refuse(mistake, path, words)
            return None

    def _orderings(self) -> list[Node]:
        """The `<` and the like of the cells as the checker knows them, where they might order texts."""
        found: dict[tuple[Node, Hashable], Node] = {}
        for column in self.table.inputs:
            for test in dict.fromkeys(column.index.tests):
                for how, end in test.comparisons():
                    if how in ORDERINGS and (end.kind == "select" or type(end.value) is str):
                        found[column.tree, end.kind == "select" and end] = Node(
                            "call", how, (column.tree, end)
                        )
        return list(found.values())

    def _tree(self) -> Node:
        policy = self.table.policy
        children = [tree for tree, _, _ in self._cells.trees]
        results = filter(None, [*policy.results, policy.default])
        if any(each.kind == "literal" and _holds_null(each.value) for each in results):
            children.append(Node("literal", None))
        if not (self._spec.each and self._items):
            return TableNode("table", self.table, tuple(children))
        variable = self._spec.each.name
        body = TableNode("table", self.table, tuple(children), variable=variable)
        return Node("loop", "map", (self._items, body), self._name, 0, len(self._name), variable)

    def _place(self, row: int, column: int) -> tuple[str, str]:
        return f"{self._path}.rows[{row}][{column}]", f"row {row + 1} under '{self._spec.names[column]}', "

    def _input(self, number: int, order: Sequence[int]) -> Input:
        spec, path = self._spec.inputs[number], f"{self._path}.inputs[{number}]"
        tree = self._cells.expression(spec.value, f"{path}.value", self._spec.lenient)
        tests = [
            self._cells.test(self._spec.rows[row][number], spec.value, lambda: self._place(row, number))  # noqa: B023
            for row in order
        ]
        index = ColumnIndex(tests, self._spec.lenient, _INDEX_BYTES // len(self._spec.inputs))
        return Input(spec.name, tree, index, self._domain(spec, path))

    def _domain(self, spec: TableInput, path: str) -> ColumnIndex | None:
        if spec.values is None:
            return None
        if isinstance(spec.values, str):
            test = self._cells.test(spec.values, spec.value, lambda: (f"{path}.values", ""))
        else:
            test = Test(tuple((Comparison("==", Node("literal", _listed(each))),) for each in spec.values))
        if not test.is_fixed():
            self._cells.refuse(
                "should be single values or ranges that no data goes into.", f"{path}.values", ""
            )
        return ColumnIndex([test], lenient=False)

    def _output_cells(self, number: int) -> list[Node]:
        column = len(self._spec.inputs) + number
        return [
            self._cells.value(cells[column], lambda: self._place(row, column))  # noqa: B023
            for row, cells in enumerate(self._spec.rows)
        ]

    def _ranked(self, outputs: list[list[Node]]) -> Sequence[int]:
        """The rows in the order in which they count."""
        ranks = [
            self._ranks(number, output, cells)
            for number, (output, cells) in enumerate(zip(self._spec.outputs, outputs, strict=True))
            if output.values
        ]
        rows = range(len(self._spec.rows))
        if self._spec.hit not in ("priority", "output_order"):
            return rows
        return sorted(rows, key=lambda row: [each[row] for each in ranks])

    def _ranks(self, number: int, output: TableOutput, cells: list[Node]) -> list[int]:
        listed = [_listed(each) for each in output.values or ()]
        ranks = {identity(value): rank for rank, value in reversed(list(enumerate(listed)))}
        ranked = self._spec.hit in ("priority", "output_order")
        for row, cell in enumerate(cells):
            place = self._place(row, len(self._spec.inputs) + number)
            if cell.kind != "literal" and ranked:
                self._cells.refuse("an output that ranks the rows cannot be computed from data.", *place)
            elif cell.kind == "literal" and cell.value is not None and identity(cell.value) not in ranks:
                hint = suggestion(str(cell.value), list(map(str, listed))) if len(self.errors) < 5 else ""
                self._cells.refuse(f"{cell.label} is not among the output's values.{hint}", *place)
        return [
            ranks.get(identity(cell.value), len(listed)) if cell.kind == "literal" else 0 for cell in cells
        ]

    def _result(self, cells: Sequence[Node]) -> Node:
        """One output gives its value, and several give a map."""
        names = [each.name for each in self._spec.outputs]
        if len(names) == 1:
            return cells[0]
        if all(cell.kind == "literal" for cell in cells):
            return Node("literal", {name: cell.value for name, cell in zip(names, cells, strict=True)})
        parts = [
            part for name, cell in zip(names, cells, strict=True) for part in (Node("literal", name), cell)
        ]
        return Node("call", "{}", tuple(parts), ", ".join(cell.text for cell in cells))

    def _default(self) -> Node | None:
        """The table's value as one expression, or a cell for each output, by position or by name."""
        spec, place = self._spec, (f"{self._path}.default", "")
        given, names = spec.default, [each.name for each in spec.outputs]
        if not spec.has_default:
            return None
        if given == [] and spec.hit in ("collect", "output_order"):
            return Node("literal", [])
        if cell_text(given) is not None:
            return self._cells.value(given, lambda: place)
        if len(given) != len(names) or (isinstance(given, dict) and given.keys() != set(names)):
            self._cells.refuse(f"should have one cell for each output: {', '.join(names)}.", *place)
            return None
        cells = [given[name] for name in names] if isinstance(given, dict) else given
        result = self._result([self._cells.value(cell, lambda: place) for cell in cells])
        if spec.hit in ("collect", "output_order") and not spec.aggregate:
            return Node("call", "[]", (result,), result.source)
        return result


def _listed(value: Any) -> Any:
    """An item of `values`. A text may stand in quotes of its own, as it does in a cell."""
    if isinstance(value, str) and value[:1] in "'\"":
        with suppress(Mistake):
            if (tree := parse_value(value)).kind == "literal":
                return tree.value
    return value


def _holds_null(value: Any) -> bool:
    return value is None or (type(value) is dict and None in value.values())

"""Where an expression names a column that the sample lacks. A read without `fields` lets it name any."""

from collections.abc import Iterator, Mapping

from decisis.core.compiler.expressions import Expression
from decisis.core.compiler.logic import Logic
from decisis.core.language.syntax import SELECTIONS, Mistake, Node
from decisis.core.shapes import Shape, suggestion
from decisis.core.tabular.columns import folded
from decisis.core.tabular.table import Table


class AbsentColumn(Shape):
    path: str
    message: str
    line: int | None = None
    column: int | None = None


def absent_columns(logic: Logic, tables: Mapping[str, Table]) -> Iterator[AbsentColumn]:
    undeclared = {"input", *(name for name, read in logic.reads.items() if read.fields is None)}
    for position, read in enumerate(logic.reads.values()):
        for name, spec in (read.fields or {}).items() if read.name in tables else ():
            if problem := _absence(tables[read.name], spec.column or name):
                yield AbsentColumn(path=f"contract.reads[{position}].fields.{name}", message=problem)
    for path, tree, expression in _expressions(logic):
        for binding, name in expression.fields:
            problem = _absence(tables[binding], name) if binding in undeclared & tables.keys() else None
            if problem and (key := _key_named(tree, name)):
                yield AbsentColumn(**Mistake.at(key, problem).located(path))


def _expressions(logic: Logic) -> Iterator[tuple[str, Node, Expression]]:
    for card in logic.cards:
        for key, tree in (("when", card.when), ("require", card.require)):
            if tree:
                yield f"logic.cards[{card.position}].{key}", tree, card.whole
    for name, let in logic.lets.items():
        if name in logic.content.logic.let:
            yield f"logic.let.{name}", let.tree, let
    for name, output in logic.outputs.items():
        yield f"logic.outputs.{name}", output.tree, output


def _absence(table: Table, column: str) -> str | None:
    spelt = str if table.origin == "json" else folded
    if not table.size or spelt(column) in map(spelt, table.names):
        return None
    return f"the sample has no column '{column}'.{suggestion(column, table.names)}"


def _key_named(tree: Node, name: str) -> Node | None:
    keys = (node.children[1] for node in tree.walk() if node.kind in SELECTIONS)
    return next((key for key in keys if key.kind == "literal" and key.value == name), None)

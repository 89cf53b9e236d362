"""Cells as they are typed or pasted into a table's grid. Each is read, or says why it is not."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from decisis.core.content.tables import MAX_COLUMNS, MAX_ROWS
from decisis.core.shapes import Shape, StrictInput
from decisis.core.tabular.texts import tidy
from decisis.importers.faults import Untranslatable
from decisis.importers.sheets.columns import KINDS, as_cell, as_codes, read_output, verbatim
from decisis.importers.sheets.grids import Cell
from decisis.importers.sheets.typed_tests import TypedTest, items_of, read_test
from decisis.importers.sheets.values import AMBIGUOUS_MARK, Reader, Unclear, evident_mark

_TRUTHS = {"yes": "true", "no": "false"}


class TypedColumn(StrictInput):
    role: Literal["input", "output"]
    type: Literal["number", "text", "date", "boolean"] | None = None
    """Without it, a column is of the type that most of its cells have."""
    cells: Annotated[list[Annotated[str, Field(max_length=4002)]], Field(max_length=MAX_ROWS)]


class TypedCells(StrictInput):
    columns: Annotated[list[TypedColumn], Field(max_length=MAX_COLUMNS)]
    decimal: Literal[".", ","] | None = None


class ReadCell(Shape):
    """`cell` is as content has it, unless there is a `problem`."""

    cell: Any = None
    problem: str | None = None
    needs_decimal: bool = False


class ReadCells(Shape):
    columns: list[list[ReadCell]]


def read_cells(given: TypedCells) -> ReadCells:
    telling = (
        text
        for column in given.columns
        for text in column.cells
        # In a bare test, `1,5` could as well be a list.
        if column.type != "text" and not (column.role == "input" and text.replace(",", "").isdigit())
    )
    reader = Reader(given.decimal or evident_mark(telling))
    return ReadCells(columns=[_column(column, reader) for column in given.columns])


def _column(column: TypedColumn, reader: Reader) -> list[ReadCell]:
    texts = [tidy(text) for text in column.cells]
    neighbours = {item for text in texts for item in items_of(text[:1000])}
    found = {text: _parsed(text, column, reader, neighbours) for text in texts}
    values = [value for each in found.values() if isinstance(each, TypedTest) for value in each.values]
    kind = "truth" if column.type == "boolean" else column.type or _commonest(each.kind for each in values)
    unit = _commonest(each.unit for each in values)
    read = {
        text: _fitted(text, each, kind, unit) if isinstance(each, TypedTest) else each
        for text, each in found.items()
    }
    return [read[text] for text in texts]


def _commonest(names: Iterable[str]) -> str:
    counts = Counter(name for name in names if name not in ("", "null"))
    return max(counts, key=counts.__getitem__, default="")


def _parsed(
    text: str, column: TypedColumn, reader: Reader, neighbours: Collection[str]
) -> TypedTest | ReadCell:
    if (expression := verbatim(Cell(text, 0, 0))) is not None:
        return ReadCell(cell=expression)
    if column.role == "output" and not text:
        return ReadCell(problem="A row needs each of its results. Write null for none.")
    meant = _TRUTHS.get(text.lower(), text) if column.type == "boolean" else text
    try:
        return read_test(meant, reader, neighbours) if column.role == "input" else read_output(meant, reader)
    except Unclear as problem:
        cause = str(problem).removesuffix(AMBIGUOUS_MARK).rstrip()
        return _unclear(text, cause).model_copy(update={"needs_decimal": AMBIGUOUS_MARK in str(problem)})
    except Untranslatable as problem:
        return _unclear(text, f"but {problem}.")


def _fitted(text: str, test: TypedTest, kind: str, unit: str) -> ReadCell:
    test = as_codes(test) if kind == "text" and not test.orders else test
    for value in test.values:
        if value.kind not in (kind, "null"):
            advice = "Put a text in quotes." if kind == "text" else "Put an expression in {braces}."
            return _unclear(text, f"but its column holds {KINDS[kind]}. {advice}")
        if value.unit not in ("", unit):
            return _unclear(text, f"but others of its column are in {unit}. Write them all in one unit.")
    return ReadCell(cell=as_cell(test))


def _unclear(text: str, cause: str) -> ReadCell:
    return ReadCell(problem=f"The cell holds '{text[:60]}', {cause}")

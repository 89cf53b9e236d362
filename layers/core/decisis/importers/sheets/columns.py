"""Reads a column of cells together, so that one which does not fit the others is refused and not misread."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from decisis.core import codec
from decisis.core.tabular.texts import tidy
from decisis.importers.faults import Untranslatable
from decisis.importers.sheets.grids import Cell
from decisis.importers.sheets.typed_tests import Bound, TypedTest, items_of, read_test
from decisis.importers.sheets.values import UNCLEAR_M, Reader, Unclear, Value, text_value

_CODE = re.compile(r"\w[\w./-]*")
KINDS = {"number": "numbers", "date": "dates", "truth": "true or false", "text": "texts"}


class ReadColumn(NamedTuple):
    cells: list[Any]
    kind: str
    unit: str = ""


@contextmanager
def reading(cell: Cell) -> Iterator[None]:
    if cell.fault:
        raise cell.unclear(cell.fault)
    try:
        yield
    except Unclear as problem:
        raise cell.unclear(str(problem)) from None
    except Untranslatable as problem:
        raise cell.unclear(f"but {problem}.") from None


def verbatim(cell: Cell) -> str | None:
    """What stands in braces is a cell of a table as content has it."""
    text = cell.value
    return text[1:-1] if isinstance(text, str) and text[:1] + text[-1:] == "{}" and not cell.fault else None


def _stored(value: Any) -> Value:
    if isinstance(value, bool):
        return Value(str(value).lower(), "truth", str(value).upper())
    return Value(text := codec.plain(value), "number", text)


def as_cell(test: TypedTest) -> Any:
    text = test.written()
    bare = (
        len(test.values) == 1
        and test.values[0].text == text
        and test.values[0].kind in ("number", "truth", "null")
    )
    return codec.decode_stored(text) if bare else text


def read_output(text: str, reader: Reader) -> TypedTest:
    value = reader.value(text)
    return TypedTest(((Bound("==", text_value(value.typed) if value.kind == "date" else value),),))


class ColumnReader:
    """An `exported` sheet was written from content, so each of its cells stands for itself."""

    def __init__(self, reader: Reader, exported: bool = False) -> None:
        self._reader = reader
        self._exported = exported

    def tests(self, cells: Sequence[Cell]) -> ReadColumn:
        texts = {tidy(cell.value) for cell in cells if isinstance(cell.value, str)}
        neighbours = None if self._exported else {item for text in texts for item in items_of(text[:1000])}
        return self._column(cells, lambda text: read_test(text, self._reader, neighbours))

    def ranges(self, lows: Sequence[Cell], highs: Sequence[Cell]) -> ReadColumn:
        """From a column of least values and one of greatest."""
        tests = []
        for cells in zip(lows, highs, strict=True):
            ends = zip((">=", "<="), map(self._end, cells), strict=True)
            bounds = tuple(Bound(operator, end) for operator, end in ends if end)
            tests.append(TypedTest((bounds,) if bounds else ()))
        return ReadColumn(list(map(as_cell, tests)), _fitting(dict(zip(lows, tests, strict=True)))[1])

    def _end(self, cell: Cell) -> Value | None:
        [test] = self._parsed([cell], lambda text: read_test(text, self._reader, ())).values() or [None]
        if test and not test.alternatives:
            return None
        if (
            test is None
            or test.written() != test.values[0].text
            or test.values[0].kind not in ("number", "date")
        ):
            raise cell.unclear("where one number or date, or a blank, should end a range.")
        return test.values[0]

    def outputs(self, cells: Sequence[Cell]) -> ReadColumn:
        if blank := next((cell for cell in cells if cell.value is None), None):
            raise blank.unclear("but a row needs each of its outputs. Write null for none.")
        return self._column(cells, lambda text: read_output(text, self._reader))

    def _parsed(self, cells: Sequence[Cell], read: Callable[[str], TypedTest]) -> dict[Cell, TypedTest]:
        known: dict[str, TypedTest] = {}
        parsed: dict[Cell, TypedTest] = {}
        for cell in cells:
            if isinstance(cell.value, str | None):
                text = cell.value or ""
                if (text not in known or cell.fault) and verbatim(cell) is None:
                    with reading(cell):
                        known[text] = read(tidy(text))
                parsed |= {cell: known[text]} if text in known else {}
            else:
                parsed[cell] = TypedTest(((Bound("==", _stored(cell.value)),),))
        return parsed

    def _column(self, cells: Sequence[Cell], read: Callable[[str], TypedTest]) -> ReadColumn:
        parsed = self._parsed(cells, read)
        parsed, kind = (parsed, "") if self._exported else _fitting(parsed)
        unit = next((value.unit for test in parsed.values() for value in test.values if value.unit), "")
        return ReadColumn(
            [as_cell(parsed[cell]) if cell in parsed else verbatim(cell) for cell in cells], kind, unit
        )


def _fitting(parsed: dict[Cell, TypedTest]) -> tuple[dict[Cell, TypedTest], str]:
    """The tests, once they are all of one kind and unit, and that kind."""
    values = [(cell, value) for cell, test in parsed.items() for value in test.values if value.kind != "null"]
    kinds = Counter(value.kind for _, value in values)
    ordered = next((test.values[0].kind for test in parsed.values() if test.orders), None)
    if kinds.keys() == {"number", "text"} and not ordered and all(_is_code(value) for _, value in values):
        return {cell: as_codes(test) for cell, test in parsed.items()}, "text"
    kind = ordered or max(kinds, key=kinds.__getitem__, default="text")
    unit = next((value.unit for _, value in values if value.unit), "")
    for cell, value in values:
        if value.kind != kind:
            advice = "Put a text in quotes." if kind == "text" else "Write it like them."
            raise cell.unclear(f"but the others of its column are {KINDS[kind]}. {advice}")
        if value.unit == UNCLEAR_M:
            raise cell.unclear(f"where the m could be {UNCLEAR_M}. Write the word out.")
        if value.unit not in ("", unit):
            raise cell.unclear(f"but others of its column are in {unit}. Write them all in one unit.")
    return parsed, kind


def _is_code(value: Value) -> bool:
    """`4711` is one, among codes such as `0815` and `A12`. A number with a slip of the pen is not."""
    if value.kind == "number":
        return value.typed.isdigit()
    return not value.typed or (
        _CODE.fullmatch(value.typed) is not None and re.match(r"0\d|[^\W\d].*\d", value.typed) is not None
    )


def as_codes(test: TypedTest) -> TypedTest:
    return test._replace(
        alternatives=tuple(
            tuple(
                each._replace(end=text_value(each.end.typed)) if each.end.kind == "number" else each
                for each in bounds
            )
            for bounds in test.alternatives
        )
    )

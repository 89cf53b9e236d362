"""The rows of a table node as a table of ours, and the data that a match stands for."""

from dataclasses import replace
from typing import Any, NamedTuple

from decisis.core.content.tables import MAX_COLUMNS
from decisis.importers import terms
from decisis.importers.draft import Draft, identifier, unused
from decisis.importers.faults import Untranslatable
from decisis.importers.jdm import digits
from decisis.importers.jdm.cell_tests import Check, Columns
from decisis.importers.jdm.data import Data, Maybe, Record
from decisis.importers.jdm.nulls import is_present, like
from decisis.importers.jdm.rows import Row
from decisis.importers.terms import BOOLEAN, FALSE, LIST, NOTHING, NULL, TRUE, Term, all_of


class Result(NamedTuple):
    """What a node gives for one input. Where it has not `matched`, that is null."""

    data: Data | None
    matched: Term = TRUE


class TableLayout:
    """Lays rows out as a table, with further outputs where null alone cannot say that a key is not set."""

    def __init__(self, rows: list[Row], paths: list[str], collects: bool, item: Term | None = None) -> None:
        self._rows = rows
        self._collects = collects
        self._total = collects or any(not row.checks for row in rows)
        self._outputs: dict[str, list[Term]] = {}
        self._values: dict[str, tuple[str, Term]] = {}
        self._flags: dict[str, str] = {}
        lasts = [path.rpartition(".")[2] for path in paths]
        for path, last in zip(paths, lasts, strict=True):
            cells = [row.outputs.get(path) for row in rows]
            given = [each for each in cells if each]
            name = self._output(last if lasts.count(last) == 1 else path, [each or NULL for each in cells])
            kinds = frozenset().union(*(each.kinds for each in given))
            self._values[path] = name, like(Term(name, kinds), given)
            if len(given) < len(cells) and "null" in kinds:
                self._flags[path] = self._output(
                    f"sets_{name}", [terms.literal(bool(each)) for each in cells]
                )
        self._telling = next(
            (
                path
                for path in paths
                if self._is_in_all_rows(path) and "null" not in self._values[path][1].kinds
            ),
            None,
        )
        needs_flag = not self._total and self._telling is None
        self._matched = self._output("matched", [TRUE] * len(rows)) if needs_flag or not paths else None
        self._item = item and (self._output("item", [item] * len(rows)), item)

    def _output(self, label: str, cells: list[Term]) -> str:
        self._outputs[name := unused(identifier(label, "output"), self._outputs)] = cells
        return name

    def _is_in_all_rows(self, path: str) -> bool:
        return all(path in row.outputs for row in self._rows)

    @property
    def is_flat(self) -> bool:
        """Whether a row's map is the very object that the node gives."""
        plain = all(name == path and self._is_in_all_rows(path) for path, (name, _) in self._values.items())
        return plain and len(self._outputs) == len(self._values) > 1

    def added(self, draft: Draft, label: str, each: dict[str, str] | None = None) -> Term:
        if not self._rows:
            return NULL
        columns = Columns()
        for row in self._rows:
            columns.add(row.checks)
        if len(columns) + len(self._outputs) > MAX_COLUMNS:
            columns = Columns()
            for row in self._rows:
                condition = all_of(*row.conditions)
                columns.add([] if condition == TRUE else [Check(TRUE, condition.text, BOOLEAN, "Condition")])
        table: dict[str, Any] = {"hit": "collect" if self._collects else "first"}
        table |= {"lenient": True} if columns.lenient else {}
        table |= {"each": each} if each else {}
        given = zip(
            *([terms.as_cell(cell) for cell in cells] for cells in self._outputs.values()), strict=True
        )
        table |= {"inputs": columns.inputs(), "outputs": list(self._outputs)}
        table["rows"] = [[*tests, *cells] for tests, cells in zip(columns.cells(), given, strict=True)]
        if self._collects or not self._total:
            flags = (*self._flags.values(), self._matched)
            nothing: list[Any] = [False if name in flags else None for name in self._outputs]
            nothing[-1] = self._item[1].text if self._item else nothing[-1]
            table["default"] = [] if self._collects else nothing if len(nothing) > 1 else nothing[0]
        values = [value for _, value in self._values.values()]
        return replace(like(Term(draft.table(label, table), LIST), values), digits=digits.of_parts(values))

    def _read(self, found: Term, name: str, known: Term) -> Term:
        text = found.text if len(self._outputs) == 1 else terms.select(found, name).text
        return replace(known, text=text)

    def item_of(self, found: Term) -> Term:
        return self._read(found, *self._item) if self._item else NULL

    def result(self, found: Term) -> Result:
        """The data of one match, where `found` is the table's value for it."""
        if not self._rows:
            return Result(None, FALSE)
        values = {path: self._read(found, *each) for path, each in self._values.items()}
        nullable = {path: replace(value, kinds=value.kinds | NOTHING) for path, value in values.items()}
        matched = TRUE
        if not self._total:
            flag = self._read(found, self._matched or "", Term("", BOOLEAN))
            matched = is_present(nullable[self._telling]) if self._telling else flag
        fields: dict[str, Data] = {}
        for path, value in values.items():
            if path in self._flags:
                fields[path] = Maybe(self._read(found, self._flags[path], Term("", BOOLEAN)), value)
            elif self._total and self._is_in_all_rows(path):
                fields[path] = value
            else:
                fields[path] = Maybe(matched, value) if "null" in value.kinds else Maybe(None, nullable[path])
        return Result(record_of(fields), matched)


def record_of(fields: dict[str, Data], vanishes: bool = False) -> Record:
    """Paths such as `fees.total` as objects inside objects."""
    groups: dict[str, dict[str, Data]] = {}
    for path, data in fields.items():
        key, dot, rest = path.partition(".")
        groups.setdefault(key, {})[dot + rest] = data
    record = Record(vanishes=vanishes)
    for key, group in groups.items():
        if "" in group and len(group) > 1:
            raise Untranslatable(f"its outputs set both '{key}' and a key inside it")
        if "" in group:
            record.fields[key] = group[""]
            continue
        inner = record_of({path[1:]: data for path, data in group.items()}, vanishes=True)
        inner.vanishes = all(isinstance(each, Maybe) for each in inner.fields.values())
        record.fields[key] = Maybe(None, inner) if inner.vanishes else inner
    return record

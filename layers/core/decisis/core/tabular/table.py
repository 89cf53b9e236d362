"""Rows of cells as they arrived, before `fields` gives them types."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, repeat
from operator import contains
from typing import Any, Literal

from decisis.core.refusals import Invalid
from decisis.core.tabular.marks import displayed, stored
from decisis.core.unknown import ERASED, Unknown

MAX_ROWS = 1_000_000

ABSENT = Unknown("missing_field")
"""The cell of a row that lacks the column. A blank cell is `None`."""

Origin = Literal["json", "text", "sheet"]
"""`json`: typed values under exact keys. `text`: a CSV file, all text. `sheet`: a workbook's typed cells."""


@dataclass(frozen=True)
class PersonalCells:
    """How a table's personal columns are stored."""

    columns: tuple[str, ...]
    side_objects: tuple[str, ...]
    committed: "Table"
    """The same rows, with a commitment in each personal cell."""
    erased: Mapping[str, int] = field(default_factory=dict)
    """How many cells are, in each column that has any."""
    texts: tuple[str, ...] = ()
    """The columns of a CSV file that are not all numbers or booleans, which an erased cell may have shown."""


class Table:
    """Built from rows or from columns. A column is pulled out of rows only when it is asked for."""

    def __init__(
        self, size: int, origin: Origin, rows: Sequence[Mapping[str, Any]], columns: Mapping[str, list[Any]]
    ) -> None:
        self.size = size
        self.origin = origin
        self._rows = rows
        self._columns = columns
        self._pulled: dict[str, list[Any]] = {}
        self.warnings: list[str] = []
        """What a person should know of how its file was read. Each run that reads the table repeats them."""
        self.assumed_encoding: str | None = None
        """The code page of a file that was not Unicode, where nobody named one."""
        self.has_formats = False
        """Whether it is a sheet whose number formats were read, as those of format 1 were not."""
        self.personal: PersonalCells | None = None
        self.row_numbers: Sequence[int] | None = None
        """What a spreadsheet calls each row, where the table was just read from a CSV file or a workbook."""

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, Any]]) -> "Table":
        return cls(len(rows), "json", rows, {})

    @classmethod
    def of_json(cls, rows: Any, place: str, reason: str) -> "Table":
        """A value from outside, which should be rows. `place` and `reason` go into the refusal."""
        if not isinstance(rows, list):
            raise Invalid(reason, f"{place}: should be a list of rows.")
        if set(map(type, rows)) - {dict}:
            position = next(position for position, row in enumerate(rows) if type(row) is not dict)
            raise Invalid(reason, f"{place}[{position}]: a row should be an object.")
        return cls.of_rows(rows)

    @classmethod
    def of_columns(cls, columns: Mapping[str, list[Any]], size: int, origin: Origin) -> "Table":
        return cls(size, origin, (), columns)

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self._rows)) if self._rows else self._columns)

    @property
    def committed(self) -> "Table":
        """The cells that hashes cover."""
        return self.personal.committed if self.personal else self

    def replaced(self, columns: dict[str, list[Any]]) -> "Table":
        """With other cells in some columns. A row that lacks such a column still does."""
        if not self._rows:
            own: Any = self._columns  # Those of a stored table are decoded when they are read.
            return self._with((), own | columns if type(own) is dict else ChainMap(columns, own))
        rows = list(map(dict, self._rows)) if columns else self._rows
        for name, cells in columns.items():
            for row, cell in zip(rows, cells, strict=True):
                if cell is not ABSENT:
                    row[name] = cell  # type: ignore[index]
        return self._with(rows, {})

    def only(self, names: Sequence[str]) -> "Table":
        rows = [{name: row[name] for name in names if name in row} for row in self._rows]
        table = self._with(rows, {} if rows else {name: self._columns[name] for name in names})
        if self.personal and (columns := tuple(name for name in self.personal.columns if name in names)):
            erased = {name: count for name, count in self.personal.erased.items() if name in names}
            committed = self.committed.only(names)
            table.personal = replace(self.personal, columns=columns, committed=committed, erased=erased)
        return table

    def _with(self, rows: Sequence[Mapping[str, Any]], columns: Mapping[str, list[Any]]) -> "Table":
        table = Table(self.size, self.origin, rows, columns)
        table.warnings, table.assumed_encoding = self.warnings, self.assumed_encoding
        table.has_formats, table.row_numbers = self.has_formats, self.row_numbers
        return table

    def has(self, name: str) -> bool:
        return any(map(contains, self._rows, repeat(name))) if self._rows else name in self._columns

    def rows(self, start: int, stop: int) -> Sequence[Mapping[str, Any]]:
        return self._rows[start:stop] or [self.row(position) for position in range(self.size)[start:stop]]

    def column(self, name: str) -> list[Any]:
        if not self._rows:
            return self._columns[name] if name in self._columns else [ABSENT] * self.size
        if name not in self._pulled:
            self._pulled[name] = [row.get(name, ABSENT) for row in self._rows]
        return self._pulled[name]

    def kinds(self, name: str) -> frozenset[type]:
        """The types of a column's cells."""
        return frozenset(map(type, self.column(name)))

    def floats(self, name: str) -> list[Any] | None:
        """The column with its numbers as floats, if it came so. Each has at most 15 digits."""
        return None

    def row(self, position: int) -> dict[str, Any]:
        if self._rows:
            return dict(self._rows[position])
        cells = ((name, column[position]) for name, column in self._columns.items())
        return {name: cell for name, cell in cells if cell is not ABSENT}

    def shown(self, position: int, name: str) -> Any:
        """A cell as its file shows it."""
        cell = self.column(name)[position]
        return displayed(cell) if self.origin == "sheet" else cell

    def shown_row(self, position: int) -> dict[str, Any]:
        row = self._row_as(position, displayed)
        return (
            {name: None if cell is ERASED else cell for name, cell in row.items()} if self.personal else row
        )

    def stored_row(self, position: int) -> dict[str, Any]:
        return self._row_as(position, stored)

    def _row_as(self, position: int, face: Callable[[Any], Any]) -> dict[str, Any]:
        row = self.row(position)
        if self.origin == "sheet" and dict in map(type, row.values()):
            return {name: face(cell) for name, cell in row.items()}
        return row

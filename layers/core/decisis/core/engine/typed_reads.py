"""A read as rules see it: typed columns, each converted when it is first needed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from decisis.core.content.models import Read
from decisis.core.engine.episode import Source
from decisis.core.language.cell_reads import CONFIDENCE, rating
from decisis.core.language.lookup import Lookup, not_fetched
from decisis.core.language.values import SCALARS, Row, as_text, is_missing, kind_of, kinds_of
from decisis.core.refusals import Invalid
from decisis.core.tabular.coded_cells import samples
from decisis.core.tabular.columns import Reading, Usage, convert, folded, is_figure, legible, settle
from decisis.core.tabular.field_spec import FieldSpec
from decisis.core.tabular.marks import Face, displayed
from decisis.core.tabular.table import ABSENT, Table
from decisis.core.tabular.texts import is_cut_off, tidy
from decisis.core.unknown import ERASED, Unknown

_TEXT = FieldSpec(type="text")


class ReadSheet:
    def __init__(self, read: Read, source: Source, usage: Usage) -> None:
        if source.keys is not None and read.key != "subject_key":
            raise not_fetched("all rows")
        self.read = read
        self.usage = usage
        self.fetched = source.keys
        self.table = source.table
        self.settled: tuple[object, Sequence[str]] = None, ()
        """The last logic that checked this sheet, and its warnings."""
        self._locator = source.locator
        self._readings: dict[str, Reading] = {}
        self._cells: dict[str, list[Any]] = {}
        self._illegible: set[str] = set()
        """Fields of which only an erased cell showed how they are written."""
        self._places: Sequence[int] = range(self.table.size)
        self._whole: Callable[[], Table] = lambda: source.table

    @classmethod
    def excerpt(
        cls,
        read: Read,
        source: Source,
        usage: Usage,
        places: Sequence[int],
        readings: Mapping[str, Reading],
        whole: Callable[[], Table],
    ) -> "ReadSheet":
        """Some rows of a table. The `whole` is fetched only for a column that `readings` do not cover."""
        sheet = cls(read, source, usage)
        sheet._places, sheet._readings, sheet._whole = places, dict(readings), whole
        return sheet

    @cached_property
    def names(self) -> Sequence[str]:
        return [name for name in self.read.fields or self.table.names if name != CONFIDENCE]

    @cached_property
    def rated(self) -> bool:
        return self.table.has(CONFIDENCE)

    def reading(self, name: str) -> Reading:
        if name not in self._readings:
            spec = (self.read.fields or {}).get(name)
            try:
                self._readings[name] = settle(self._whole(), name, spec, self.usage)
            except Invalid as refusal:
                self._readings[name] = self._unsettled(name, refusal)
        return self._readings[name]

    def _unsettled(self, name: str, refusal: Invalid) -> Reading:
        """Refusals are stored with the runs that they fail, so they quote no personal cell."""
        personal, column = self._whole().personal, refusal.details.get("column")
        if personal is None or column not in personal.columns or refusal.reason != "ambiguous_column":
            raise refusal
        if column not in personal.erased:
            problem = f"Column '{column}' is personal, and its cells do not show how they are written"
            message = f"{problem}. Write them alike, and give its field a `format` or `decimal`."
            raise Invalid(refusal.reason, message, column=column) from None
        self._illegible.add(name)
        return Reading(name, column, "text")

    def quoted(self, name: str, text: str) -> str:
        """A cell for a message."""
        return "a personal cell" if self._is_personal(name) else f"'{text}'"

    def _is_personal(self, name: str) -> bool:
        return self.table.personal is not None and self.reading(name).column in self.table.personal.columns

    def cells(self, name: str) -> list[Any]:
        if name not in self._cells:
            if not self._knows(name):
                return self._absent
            reading = self.reading(name)
            # Threads may share a prepared sheet, and all must get the one list.
            cells = self.table.column(reading.column)
            self._cells.setdefault(
                name, [ERASED] * len(cells) if name in self._illegible else convert(cells, reading)
            )
        return self._cells[name]

    def kinds(self, name: str) -> frozenset[type]:
        """Those of `cells(name)`, which need not be made for this."""
        if self.table.origin == "json" and (column := self._unconverted(name)):
            return frozenset(Decimal if kind is int else kind for kind in self.table.kinds(column))
        return kinds_of(samples(self.cells(name)))

    def floats(self, name: str) -> list[Any] | None:
        """As `Table.floats`."""
        column = self._unconverted(name)
        return self.table.floats(column) if column else None

    def _unconverted(self, name: str) -> str | None:
        """The table's column, if its cells are the field's values as they stand."""
        reading = self.reading(name) if self._knows(name) else None
        return reading.column if reading and not (reading.type or reading.face or reading.tidy) else None

    def texts(self, name: str) -> list[Any]:
        """A column that the table must have, as text, whatever its cells look like."""
        reading = settle(self.table, name, _TEXT, self.usage)
        return convert(self.table.column(reading.column), reading)

    def key_cells(self, name: str, *, undeclared: bool) -> list[Any]:
        """A column of keys. A row whose key has no value to give could belong to any other's key."""
        reading = settle(self.table, name, _TEXT, self.usage) if undeclared else self.reading(name)
        cells = self.table.column(reading.column)
        if reading.face or reading.tidy:
            for position, cell in enumerate(legible(cells, reading)):
                if type(cell) is Unknown and not is_missing(cell) and cell != ERASED:
                    raise self._lost_key(name, position, cells[position])
        return convert(cells, reading) if undeclared else self.cells(name)

    def _lost_key(self, name: str, position: int, cell: Any) -> Invalid:
        text = "it is personal" if self._is_personal(name) else tidy(displayed(cell))
        if type(cell) is str and is_cut_off(text):
            return cut_off_key(name, text)
        place = f"cell {cell['cell']}" if type(cell) is dict and "cell" in cell else self.locator(position)
        advice = "Give it one, and keep long numbers in cells that are formatted as text."
        message = f"Column '{name}' is a key, and {place} has no value to read: {text}. {advice}"
        return Invalid("unreadable_key", message, column=name)

    def confidence(self, position: int, name: str) -> Decimal:
        column = self.reading(name).column if self._knows(name) else name
        return rating(self._ratings[position], column, name)

    def shown(self, position: int, name: str) -> Any:
        """A cell's value, or the cell as it arrived where it is not of its type."""
        value = self.cells(name)[position]
        if type(value) is Unknown and not is_missing(value):
            return self.table.shown(position, self.reading(name).column)
        return value

    def evidence(self, position: int, name: str) -> Iterable[tuple[str, Any]]:
        return [(f"{self.locator(position)}:{name}", self.shown(position, name))]

    def locator(self, position: int) -> str:
        if self._locator != "app":
            return f"{self._locator}:{self._places[position]}"
        return f"app:{self.table.column('run_id')[position]}:{self.table.column('subject_key')[position]}"

    @cached_property
    def value(self) -> list[Row] | Lookup:
        """What the read's name stands for."""
        positions = range(self.table.size)
        if not self._key_names:
            return [Row(self, position) for position in positions]
        columns = [self.cells(name) for name in self._key_names]
        unique, tidied = self.read.key is not None, self.usage.edition.tidies_text
        return Lookup(self, columns, positions, unique, fetched=self.fetched, tidied=tidied)

    @cached_property
    def key_warnings(self) -> list[str]:
        """Refuse a file that lacks a key column, and warn of rows that no lookup can find."""
        warnings = []
        for name in self._key_names:
            self.key_cells(name, undeclared=self.read.fields is None)
            if lost := sum(kind_of(cell) not in SCALARS for cell in self.cells(name)):
                problem = f"{lost:,} of its rows have a blank or unreadable '{name}'"
                warnings.append(f"Read '{self.read.name}': {problem}, and no lookup finds them.")
            if len(kinds_of(self.cells(name)).intersection(SCALARS)) > 1:
                problem = f"'{name}' holds values of several types, so a key that is not found is unknown"
                warnings.append(f"Read '{self.read.name}': {problem}. Declare it in `fields`.")
        return warnings

    def figure_as_text(self, name: str) -> str | None:
        """A cell of a file's undeclared column that stayed text, though it seems to be a number or a date."""
        if self.read.fields is not None or self.table.origin == "json":
            return None
        return next((cell for cell in self.cells(name) if type(cell) is str and is_figure(cell)), None)

    @cached_property
    def _repeated(self) -> list[int]:
        return self.value.repeated() if isinstance(self.value, Lookup) else []

    def refuse_repeated_key(self) -> None:
        if self.read.key and (repeated := self._repeated):
            key = self.quoted(self.read.key, as_text(self.cells(self.read.key)[repeated[0]])[:200])
            places = " and ".join(map(self.locator, repeated[:2]))
            message = f"the key {key} of column '{self.read.key}' is repeated, in {places}."
            raise Invalid("repeated_key", f"{self.read.name}: {message} Use `index` where keys may repeat.")

    @property
    def _key_names(self) -> list[str]:
        return [self.read.key] if self.read.key else self.read.index or []

    def _knows(self, name: str) -> bool:
        if self.read.fields is not None:
            return name in self.read.fields
        return (name if self.table.origin == "json" else folded(name)) in self._headers

    @cached_property
    def _headers(self) -> set[str]:
        return set(self.table.names if self.table.origin == "json" else map(folded, self.table.names))

    @cached_property
    def _absent(self) -> list[Any]:
        return [ABSENT] * self.table.size

    @cached_property
    def _ratings(self) -> list[Any]:
        face: Face | None = "shown" if self.table.origin == "sheet" else None
        return convert(self.table.column(CONFIDENCE), Reading(CONFIDENCE, CONFIDENCE, "object", face=face))


def cut_off_key(name: str, text: str) -> Invalid:
    """A spreadsheet saves a long number like this, and different rows then share a key."""
    problem = f"Column '{name}' holds '{text}', a key whose digits a spreadsheet has cut off"
    message = f"{problem}. Format the column as text and save it again from the original."
    return Invalid("ambiguous_column", message, column=name)

"""Rows grouped into subjects, and the names that each subject gives its rules."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from decisis.core.content.models import Subjects
from decisis.core.engine.typed_reads import ReadSheet, cut_off_key
from decisis.core.language.subject_keys import joined
from decisis.core.language.values import SCALARS, Row, as_text, identity, is_missing, kind_of, kinds_of
from decisis.core.language.vectors import Column, Derived, Rows, gather
from decisis.core.refusals import TooLarge, about
from decisis.core.tabular.coded_cells import CodedCells, samples
from decisis.core.unknown import Unknown

MAX_SUBJECTS = 250_000
ARRAY_ROWS = 1000
"""From so many rows on, arrays are worth importing NumPy for."""

_is_rounded = re.compile(r"[1-9](?:[.,][0-9]{1,14})?E\+[1-9][0-9]").fullmatch
_CONFLICT = Unknown("conflicting_values")


@dataclass(eq=False)
class Groups:
    sheet: ReadSheet
    keys: Sequence[str | None]
    members: Sequence[Sequence[int]] | None
    """The positions of each subject's rows. None when every row is a subject."""
    key_names: Sequence[str]
    keyless: Sequence[int] = field(default_factory=list)
    in_runs: bool = field(default=False, kw_only=True)
    """True only if `members`, one after another, are all the rows in their order."""

    @property
    def large(self) -> bool:
        return bool(self.keys) and max(self.sheet.table.size, len(self.keys)) >= ARRAY_ROWS

    def rows_of(self, subject: int) -> Sequence[int]:
        return [subject] if self.members is None else self.members[subject]

    @property
    def columns(self) -> dict[str, Callable[[], Column]]:
        """Made anew each time. Keeping it would be a cycle, which holds the whole table in memory."""
        return {
            "row": lambda: self._row,
            "rows": lambda: self._rows,
            "subject_key": lambda: self._subject_key,
        }

    @cached_property
    def _subject_key(self) -> Column:
        return Derived(list(self.keys), self._row, self.key_names)

    @cached_property
    def _row(self) -> Column:
        sheet = self.sheet if self.members is None else _AgreedSheet(self.sheet, self.members)
        return Rows(sheet, range(len(self.keys)))

    @cached_property
    def _rows(self) -> Column:
        members = (self.rows_of(subject) for subject in range(len(self.keys)))
        return Column([[Row(self.sheet, position) for position in positions] for positions in members])


def group(sheet: ReadSheet, subjects: Subjects) -> Groups:
    with about(sheet.read.name):
        parts = [_key_parts(sheet, name) for name in subjects.columns]
    row_keys = parts[0] if isinstance(subjects.group_by, str) else list(map(_joined, *parts))
    distinct = set(samples(row_keys))
    blanks = row_keys.count(None) if None in distinct else 0
    if (count := len(distinct) + max(blanks - 1, 0)) > MAX_SUBJECTS:
        message = f"{sheet.read.name}: {count:,} subjects are more than the limit of {MAX_SUBJECTS:,} a run."
        raise TooLarge("too_many_subjects", message, limit=MAX_SUBJECTS)
    if len(distinct) == len(row_keys) and not blanks:
        return Groups(sheet, row_keys, None, subjects.columns)
    if not blanks and (runs := _runs(row_keys, count)):
        return Groups(sheet, samples(row_keys), runs, subjects.columns, in_runs=True)
    members: dict[str | int, list[int]] = defaultdict(list)
    for position, key in enumerate(row_keys):
        members[position if key is None else key].append(position)
    keys = [key if isinstance(key, str) else f"row:{key}" for key in members]
    keyless = [subject for subject, key in enumerate(members) if isinstance(key, int)] if blanks else []
    grouped = None if count == len(row_keys) else list(members.values())
    return Groups(sheet, keys, grouped, subjects.columns, keyless)


def _runs(row_keys: list[str | None], count: int) -> list[range] | None:
    """Each key's rows, if they stand together, as an export's mostly do. `count` is that of the keys."""
    if not isinstance(row_keys, CodedCells) or len(row_keys.distinct) != count:
        return None
    codes = row_keys.codes
    if codes != sorted(codes):
        return None
    starts = [bisect_left(codes, code) for code in range(count)]
    return list(map(range, starts, [*starts[1:], len(codes)]))


def _key_parts(sheet: ReadSheet, name: str) -> list[str | None]:
    spec = (sheet.read.fields or {}).get(name)
    cells = sheet.key_cells(name, undeclared=spec is None)
    # Tidying finds such keys as it goes, in more spellings.
    if sheet.table.origin == "text" and not sheet.usage.edition.tidies_text:
        for cell in samples(cells):
            if type(cell) is str and _is_rounded(cell):
                raise cut_off_key(name, cell)
    kinds = sheet.kinds(name) if spec else kinds_of(samples(cells))
    if kinds == {str} and not any(map(str.isspace, samples(cells))):
        return cells
    return [_key_part(cell, spec is not None and spec.type == "date") for cell in cells]


def _key_part(cell: Any, is_date: bool) -> str | None:
    if type(cell) is str:
        return None if cell.isspace() else cell
    if is_date and type(cell) is datetime:
        return as_text(cell).removesuffix("T00:00:00Z")
    return as_text(cell) if kind_of(cell) in SCALARS else None


def _joined(*parts: str | None) -> str | None:
    filled = [part for part in parts if part is not None]
    return joined(filled) if len(filled) == len(parts) else None


class _AgreedSheet:
    """One row for each subject: the values on which its rows agree."""

    def __init__(self, sheet: ReadSheet, members: Sequence[Sequence[int]]) -> None:
        self._sheet = sheet
        self._members = members
        self._agreed: dict[int, list[Any]] = {}
        self._confidence: dict[tuple[int, str], Decimal] = {}

    @property
    def names(self) -> Sequence[str]:
        return self._sheet.names

    @property
    def rated(self) -> bool:
        return self._sheet.rated

    def cells(self, name: str) -> list[Any]:
        # By the column, not the name: all the names that the sheet lacks share one.
        cells = self._sheet.cells(name)
        if id(cells) not in self._agreed:
            self._agreed[id(cells)] = [
                cells[positions[0]] if len(positions) == 1 else _agreed(gather(cells, positions))
                for positions in self._members
            ]
        return self._agreed[id(cells)]

    def confidence(self, position: int, name: str) -> Decimal:
        # Kept, since a macro over a subject's rows may ask for each of them.
        if (position, name) not in self._confidence:
            ratings = (self._sheet.confidence(row, name) for row in self._members[position])
            self._confidence[position, name] = min(ratings)
        return self._confidence[position, name]

    def evidence(self, position: int, name: str) -> Iterable[tuple[str, Any]]:
        """One cell for each value that the rows hold, so that a conflict shows both sides."""
        cells = self._sheet.cells(name)
        firsts: dict[Any, int] = {}
        for row in self._members[position]:
            firsts.setdefault(identity(cells[row]), row)
        return [cell for row in firsts.values() for cell in self._sheet.evidence(row, name)]


def _agreed(cells: list[Any]) -> Any:
    plain = kinds_of(cells).isdisjoint((bool, list, dict))
    if len(set(cells if plain else map(identity, cells))) == 1:
        return cells[0]
    return next((cell for cell in cells if type(cell) is Unknown and not is_missing(cell)), _CONFLICT)

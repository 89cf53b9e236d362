"""All that a decision may depend on. It holds raw cells only, so that other content can decide it again."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from decisis.core.tabular.table import Table


@dataclass(frozen=True)
class Source:
    """The rows behind one read.

    `locator` leads the evidence that points into them: `input:lines`, `ref:rates`, `dp:loads`,
    `db:erp:orders`, or `app` for rows that carry `run_id` and `subject_key`.
    `packed` is the root of the table where it is stored already.
    `keys` are the subject keys that were fetched of an app, found or not. None where it has all rows.
    `prepared` keeps the table typed and indexed, where many episodes share this source.
    """

    table: Table
    locator: str
    packed: str | None = None
    keys: Collection[str] | None = None
    prepared: dict[Hashable, Any] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Adjudication:
    """An adjudicator's answer on whether two texts name the same thing."""

    a: str
    b: str
    same: bool
    confidence: Decimal


@dataclass(frozen=True)
class PersonalInput:
    """How the personal values of an input are stored."""

    paths: tuple[tuple[str, ...], ...]
    side_object: str | None
    """None where no path leads to a value."""
    committed: dict[str, Any]
    """The input with a commitment at each path. The rows of `tables` are still open in it."""
    tables: Mapping[str, Table]
    """Its lists of rows that have personal columns."""
    erased: int = 0
    """How many values at the paths are."""


@dataclass(frozen=True)
class Episode:
    input: dict[str, Any]
    now: str
    reads: Mapping[str, Source] = field(default_factory=dict)
    adjudications: tuple[Adjudication, ...] = ()
    personal: PersonalInput | None = None

    def personal_tables(self) -> dict[str, Table]:
        """By the name of the read."""
        found = {name: source.table for name, source in self.reads.items() if source.table.personal}
        return {**self.personal.tables, **found} if self.personal else found

    def erased_cells(self) -> int:
        """A cell that two reads share counts once."""
        columns = {
            (cells.side_objects, column): count
            for table in self.personal_tables().values()
            if (cells := table.personal)
            for column, count in cells.erased.items()
        }
        return sum(columns.values()) + (self.personal.erased if self.personal else 0)

    def committed_input(self) -> dict[str, Any]:
        if self.personal is None:
            return self.input
        tables = self.personal.tables.items()
        return self.personal.committed | {name: each.committed.rows(0, each.size) for name, each in tables}

"""What is done to rows before they are stored: undeclared columns go, and personal cells are committed."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, PersonalInput
from decisis.core.language.cell_reads import CONFIDENCE
from decisis.core.ledger.input_paths import with_values
from decisis.core.ledger.parts import CHUNK_SIZE
from decisis.core.ledger.side_objects import Random, committed, new_name
from decisis.core.tabular.columns import folded, is_inferred_as_text
from decisis.core.tabular.table import PersonalCells, Table

_SAMPLE = re.compile(r", in which it has '.*'(?=\. If that is wrong)", re.DOTALL)
"""The warning of an assumed encoding quotes a word, from any column."""


def declared_columns(read: Read, table: Table) -> Table:
    """The table itself if it has no other."""
    fields = (spec.column or name for name, spec in (read.fields or {}).items())
    wanted = {CONFIDENCE, *(fields if table.origin == "json" else map(folded, fields))}
    wanted |= {"run_id", "subject_key"} if read.kind == "app" else set()  # Locators are made of these.
    names = [name for name in table.names if (name if table.origin == "json" else folded(name)) in wanted]
    return table if names == table.names else _without_samples(table.only(names))


def declared_only(logic: Logic, episode: Episode) -> Episode:
    """Tables that are stored on their own are left as they are."""
    document, reads = dict(episode.input), dict(episode.reads)
    for name, read in logic.reads.items():
        if read.keep != "declared":
            continue
        if name in reads and not reads[name].packed:
            reads[name] = replace(reads[name], table=declared_columns(read, reads[name].table))
        if read.kind == "input" and episode.personal is None and _is_rows(document.get(name)):
            rows = document[name]
            document[name] = list(declared_columns(read, Table.of_rows(rows)).rows(0, len(rows)))
    return replace(episode, input=document, reads=reads)


class Concealer:
    """What it gives back decides as before, and is stored with commitments. It keeps the side objects."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self.side_objects: dict[str, bytes] = {}

    def table(self, table: Table, columns: Iterable[str]) -> Table:
        wanted = set(map(folded, columns))
        names = tuple(name for name in table.names if folded(name) in wanted)
        if table.personal or not names:
            return table
        commitments: dict[str, list[Any]] = {name: [] for name in names}
        side_objects = []
        for start in range(0, table.size, CHUNK_SIZE):
            name, cells = self._commit(
                {name: table.column(name)[start : start + CHUNK_SIZE] for name in names}
            )
            side_objects.append(name)
            for column in names:
                commitments[column] += cells[column]
        marked = _without_samples(table.replaced({}))
        texts = tuple(
            name for name in names if table.origin == "text" and is_inferred_as_text(table.column(name))
        )
        marked.personal = PersonalCells(names, tuple(side_objects), marked.replaced(commitments), texts=texts)
        return marked

    def reads(self, logic: Logic, episode: Episode) -> Episode:
        """All but the tables that are stored on their own."""
        reads = {
            name: source
            if source.packed
            else replace(source, table=self.table(source.table, logic.marks.columns_of(name)))
            for name, source in episode.reads.items()
        }
        return replace(episode, reads=reads)

    def input(self, logic: Logic, episode: Episode) -> Episode:
        document, paths, tables = episode.input, set(logic.marks.paths), {}
        for name, read in logic.reads.items():
            if read.kind == "input" and name in document and (columns := logic.marks.columns_of(name)):
                if not _is_rows(document[name]):
                    paths.add((name,))
                elif (table := self.table(Table.of_rows(document[name]), columns)).personal:
                    tables[name] = table
        if not (paths or tables):
            return episode
        side_object, with_commitments = self._at_paths(document, paths)
        personal = PersonalInput(tuple(sorted(paths)), side_object, with_commitments, tables)
        return replace(episode, personal=personal)

    def _at_paths(
        self, document: dict[str, Any], paths: Collection[tuple[str, ...]]
    ) -> tuple[str | None, Any]:
        values: dict[str, list[Any]] = {}
        with_values(document, paths, lambda column, value: values.setdefault(column, [value]))
        if not values:
            return None, document
        name, cells = self._commit(values)
        return name, with_values(document, paths, lambda column, _: cells[column][0])

    def _commit(self, columns: dict[str, list[Any]]) -> tuple[str, dict[str, list[Any]]]:
        name = new_name(self._random)
        cells, self.side_objects[name] = committed(columns, self._random)
        return name, cells


def _is_rows(value: Any) -> bool:
    return type(value) is list and set(map(type, value)) <= {dict}


def _without_samples(table: Table) -> Table:
    table.warnings = [_SAMPLE.sub("", warning) for warning in table.warnings]
    return table

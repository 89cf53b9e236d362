"""Files as the episodes that a run over them would freeze."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import typer

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.language.times import timestamp
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.columns import convert, folded, settle
from decisis.core.tabular.field_spec import FieldSpec, FieldType
from decisis.core.tabular.table import Table
from decisis.core.unknown import Unknown
from decisis.files.tables import expected_columns, read_for, read_rows_or_object
from decisis_local.cli.loading import about, file_bytes

Run = tuple[str, Episode]

_FIELD_TYPES: dict[str, FieldType] = {"string": "text", "number": "number", "integer": "number"}
_FIELD_TYPES |= {"boolean": "boolean", "array": "list", "object": "object"}


class Feed:
    """Makes episodes for one logic, or for several that are to be compared on them."""

    def __init__(self, logics: Sequence[Logic], pairs: Sequence[str] | None, now: str | None) -> None:
        self._logics = logics
        self.now = _time(now)
        reads = {name: read for logic in reversed(logics) for name, read in logic.reads.items()}
        self.sources = dict(_source(pair, reads) for pair in pairs or ())
        self._open = [read for name, read in reads.items() if name not in self.sources]
        subjects = logics[0].content.logic.subjects
        takers = [read for read in self._open if subjects and read.name == subjects.read]
        takers = takers or [read for read in self._open if read.kind == "input"]
        self._main = takers[0] if takers else None

    def newest_first(self, paths: Sequence[Path]) -> Iterator[Run]:
        return (run for path in reversed(paths) for run in self.runs(path, qualified=len(paths) > 1))

    def runs(self, path: Path, *, qualified: bool = False) -> list[Run]:
        """One run; but where no read takes the file's table, each row is the input of a run, `row:<n>`."""
        data, read = file_bytes(path), self._main
        expected = expected_columns(read) if read else self._input_names()
        with about(path):
            found = read_rows_or_object(
                data, hint=path.name, expected=expected, columns=read.columns if read else None
            )
            if isinstance(found, dict):
                return [(str(path), self._episode(found, {}))]
            if read:
                return [(str(path), self._episode({}, {read.name: Source(found, f"input:{read.name}")}))]
            inputs = self._inputs(found)
        prefix = f"{path}:" if qualified else ""
        return [(f"{prefix}row:{number}", self._episode(each, {})) for number, each in enumerate(inputs)]

    def _episode(self, document: dict[str, Any], sources: dict[str, Source]) -> Episode:
        for read in self._open:
            if read.name not in sources and not (read.kind == "input" and read.name in document):
                message = f"the app reads '{read.name}'. Give its rows with --read {read.name}=FILE"
                raise Invalid(
                    "missing_read", message + (" or in the input." if read.kind == "input" else ".")
                )
        return Episode(document, self.now, self.sources | sources)

    def _declared(self) -> dict[str, Any]:
        properties = (self._logics[0].content.input_contract or {}).get("properties", {})
        return {name: each.get("type") for name, each in properties.items() if isinstance(each, dict)}

    def _input_names(self) -> list[str]:
        taken = {name for logic in self._logics for name in logic.keys_taken("input") or ()}
        return sorted(taken.union(self._declared()))

    def _inputs(self, table: Table) -> list[dict[str, Any]]:
        """A file's cells take their types from `input_contract`, else from the column as a whole."""
        rows = [table.row(position) for position in range(table.size)]
        if table.origin == "json":
            return rows
        headers, declared = set(map(folded, table.names)), self._declared()
        takes_any = any(logic.keys_taken("input") is None for logic in self._logics)
        named = [name for name in self._input_names() if folded(name) in headers]
        others = [name for name in table.names if takes_any and folded(name) not in map(folded, named)]
        for name in named + others:
            kind = _FIELD_TYPES.get(str(declared.get(name)))
            reading = settle(table, name, kind and FieldSpec(type=kind))
            for row, value in zip(rows, convert(table.column(reading.column), reading), strict=True):
                cell = row.pop(reading.column, None)
                # The contract's type has no null, so a blank can only mean that the value is not given.
                if value is not None or kind is None:
                    row[name] = cell if isinstance(value, Unknown) else value
        return rows


def _time(now: str | None) -> str:
    try:
        return clock.now() if now is None else clock.stamp(timestamp(now))
    except (ValueError, OverflowError):
        raise typer.BadParameter("write a time like 2027-01-31T09:00:00Z", param_hint="--now") from None


def _source(pair: str, reads: dict[str, Read]) -> tuple[str, Source]:
    name, _, file = pair.partition("=")
    if not file:
        raise typer.BadParameter("write NAME=FILE", param_hint="--read")
    if name not in reads:
        raise Invalid("unknown_read", f"--read: the app has no read '{name}'.{suggestion(name, list(reads))}")
    data = file_bytes(Path(file).expanduser())
    with about(file):
        return name, Source(read_for(reads[name], data, file), f"input:{name}")

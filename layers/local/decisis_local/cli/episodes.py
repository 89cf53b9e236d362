"""Files as the episodes that a run over them would freeze."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import typer

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.read_checks import file_warnings
from decisis.core.language.times import timestamp
from decisis.core.refusals import Invalid, about
from decisis.core.shapes import suggestion
from decisis.core.tabular.table import Table
from decisis.files.tables import OneObject, expected_columns, read_file, read_for
from decisis_local.cli.loading import file_bytes
from decisis_local.cli.row_inputs import RowInputs

Run = tuple[str, Episode]


class Feed:
    """Makes episodes for one logic, or for several that are to be compared on them."""

    def __init__(
        self,
        logics: Sequence[Logic],
        pairs: Sequence[str] | None,
        now: str | None,
        encoding: str | None = None,
    ) -> None:
        self._row_inputs = RowInputs(logics)
        self._encoding = encoding
        self.now = _time(now)
        reads = {name: read for logic in reversed(logics) for name, read in logic.reads.items()}
        self.warnings: list[str] = []
        """Of how the files were read, so far."""
        self.sources = {read.name: self.source(read, path) for read, path in named_files(pairs or (), reads)}
        self._open = [read for name, read in reads.items() if name not in self.sources]
        subjects = logics[0].content.logic.subjects
        takers = [read for read in self._open if subjects and read.name == subjects.read]
        takers = takers or [read for read in self._open if read.kind == "input"]
        self._main = takers[0] if takers else None

    def source(self, read: Read, path: Path) -> Source:
        data = file_bytes(path)
        with about(path):
            return self._source(read, read_for(read, data, path.name, self._encoding))

    def _source(self, read: Read, table: Table) -> Source:
        self.warnings += file_warnings(read.name, table)
        return Source(table, f"input:{read.name}")

    def newest_first(self, paths: Sequence[Path]) -> Iterator[Run]:
        return (run for path in reversed(paths) for run in self.runs(path, qualified=len(paths) > 1))

    def runs(self, path: Path, *, qualified: bool = False) -> list[Run]:
        """One run; but where no read takes the file's table, each row is the input of a run, `row:<n>`."""
        read = self._main
        documents = file_input(path, read, self._row_inputs, self._encoding, self.warnings)
        with about(path):
            if isinstance(documents, dict):
                return [(str(path), self._episode(documents, {}))]
            if isinstance(documents, Table):
                assert read
                return [(str(path), self._episode({}, {read.name: self._source(read, documents)}))]
        prefix = f"{path}:" if qualified else ""
        return [(f"{prefix}row:{number}", self._episode(each, {})) for number, each in enumerate(documents)]

    def _episode(self, document: dict[str, Any], sources: dict[str, Source]) -> Episode:
        for read in self._open:
            if read.name not in sources and not (read.kind == "input" and read.name in document):
                message = f"the app reads '{read.name}'. Give its rows with --read {read.name}=FILE"
                raise Invalid(
                    "missing_read", message + (" or in the input." if read.kind == "input" else ".")
                )
        return Episode(document, self.now, self.sources | sources)


def file_input(
    path: Path, read: Read | None, row_inputs: RowInputs, encoding: str | None, warnings: list[str]
) -> dict[str, Any] | Table | list[dict[str, Any]]:
    """A run's whole input, or the table for `read`, or with no read an input for each row."""
    data = file_bytes(path)
    with about(path):
        found = read_file(
            data,
            hint=path.name,
            expected=expected_columns(read) if read else row_inputs.names,
            columns=read.columns if read else None,
            encoding=encoding or (read.encoding if read else None),
        )
        if isinstance(found, OneObject):
            only_wraps_rows = [type(value) for value in found.value.values()] == [list]
            if read and only_wraps_rows and read.name not in found.value:
                return read_for(read, data, path.name, encoding)
            warnings += [f"{path}: {warning}" for warning in found.decoded.warnings()]
            return found.value
        if read:
            return found
        warnings += [f"{path}: {warning}" for warning in found.warnings] + row_inputs.warnings(found)
        return row_inputs.of(found)


def _time(now: str | None) -> str:
    try:
        return clock.now() if now is None else clock.stamp(timestamp(now))
    except (ValueError, OverflowError):
        raise typer.BadParameter("write a time like 2027-01-31T09:00:00Z", param_hint="--now") from None


def named_files(pairs: Sequence[str], reads: dict[str, Read]) -> Iterator[tuple[Read, Path]]:
    for name, _, file in (pair.partition("=") for pair in pairs):
        if not file:
            raise typer.BadParameter("write NAME=FILE", param_hint="--read")
        if name not in reads:
            hint = suggestion(name, list(reads))
            raise Invalid("unknown_read", f"--read: the app has no read '{name}'.{hint}")
        yield reads[name], Path(file).expanduser()

"""What a Python program passes to an app, as the episode that a run over it would freeze."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.bound_episode import input_table
from decisis.core.engine.episode import Episode, Source
from decisis.core.refusals import Invalid, about
from decisis.core.shapes import suggestion
from decisis.core.tabular.json_columns import decode_columns
from decisis.core.tabular.table import Table

Payload = Mapping[str, Any] | bytes | str | os.PathLike[str]
Rows = Sequence[Mapping[str, Any]] | os.PathLike[str]

LARGE_JSON_BYTES = 50_000


class Inputs:
    def __init__(self, logic: Logic) -> None:
        self._reads = logic.reads
        self._outside = [name for name, read in logic.reads.items() if read.kind != "input"]
        subjects, taken = logic.content.logic.subjects, logic.keys_taken("input")
        self._subjects = subjects and subjects.read
        # Rules and contracts that look at the rows as a part of `input` need them as objects.
        self._as_columns = not (logic.content.input_contract or taken is None or self._subjects in taken)

    def sources(self, given: Mapping[str, Rows]) -> dict[str, Source]:
        return {name: Source(self._table(name, rows), f"input:{name}") for name, rows in given.items()}

    def episode(self, payload: Payload, sources: dict[str, Source], now: str) -> Episode:
        document, name, table = self._input(payload, sources)
        if not isinstance(document, dict):
            raise Invalid("invalid_input", "input: should be an object.")
        if table is not None:
            sources = {**sources, name: Source(table, f"input:{name}")}
        for name in self._outside:
            if name not in sources:
                raise Invalid("invalid_input", f"reads.{name}: is missing. Pass its rows as `reads`.")
        return Episode(document, now, sources)

    def _input(self, payload: Payload, sources: Mapping[str, Source]) -> tuple[Any, str, Table | None]:
        """The input, and the rows of one read where they stand beside it."""
        if type(payload) is not bytes:
            if isinstance(payload, os.PathLike):
                return self._file(Path(payload), sources)
            payload = _encoded(payload, "The input")
        if len(payload) >= LARGE_JSON_BYTES and self._as_columns and (name := self._subjects):
            read = self._reads[name]
            if (
                read.kind == "input"
                and name not in sources
                and (decoded := decode_columns(payload, name, _declared(read)))
            ):
                return decoded[0], name, decoded[1]
        return codec.decode(payload, "The input"), "", None

    def _file(self, path: Path, sources: Mapping[str, Source]) -> tuple[Any, str, Table | None]:
        """A file of rows goes to the read that gives the subjects, or else to the first of kind input."""
        from decisis.files.tables import expected_columns, read_file

        lacking = [read for name, read in self._reads.items() if name not in sources]
        takers = [read for read in lacking if read.name == self._subjects]
        read = next(iter(takers or [read for read in lacking if read.kind == "input"]), None)
        with about(path.name):
            found = read_file(
                _bytes_of(path),
                hint=path.name,
                expected=expected_columns(read) if read else (),
                columns=read.columns if read else None,
                encoding=read.encoding if read else None,
            )
        if not isinstance(found, Table):
            return found.value, "", None
        if read is None:
            problem = "the app has no read that takes a file's rows. Pass each row as the input of a decision"
            raise Invalid("invalid_input", f"{path.name}: {problem}.")
        return {}, read.name, found

    def _table(self, name: str, rows: Rows) -> Table:
        read: Read | None = self._reads.get(name)
        if read is None:
            hint = suggestion(str(name), list(self._reads))
            raise Invalid("invalid_input", f"reads.{name}: the app has no such read.{hint}")
        if not isinstance(rows, os.PathLike):
            return input_table(exact({name: rows}, "reads"), name, "reads")
        from decisis.files.tables import read_for

        with about((path := Path(rows)).name):
            return read_for(read, _bytes_of(path), path.name)


def _declared(read: Read) -> dict[str, str]:
    """The type of each column that is read as only one."""
    types = {(spec.column or name, spec.type) for name, spec in (read.fields or {}).items()}
    counts = Counter(column for column, _ in types)
    return {column: kind for column, kind in types if counts[column] == 1}


def exact(value: Any, what: str) -> Any:
    """Python values take the way of a request, through JSON, which reads a float by its repr."""
    return codec.decode(_encoded(value, what), what)


def _encoded(value: Any, what: str) -> bytes:
    try:
        return (
            value
            if isinstance(value, bytes)
            else value.encode()
            if isinstance(value, str)
            else codec.encode(value)
        )
    except (TypeError, ValueError, RecursionError) as error:
        raise Invalid("invalid_input", f"{what} cannot be written as JSON: {error}") from None


def _bytes_of(path: Path) -> bytes:
    from decisis.files.limits import check_bytes

    check_bytes(path.stat().st_size)
    return path.read_bytes()

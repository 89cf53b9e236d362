"""A backtest's flips: kept as one Parquet file, and given out as pages, CSV and Parquet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from typing import Any

from decisis.core import codec
from decisis.core.backtest.question import Question
from decisis.core.backtest.result import FlipRow, FlipSum
from decisis.core.backtest.selection import FlipSelection
from decisis.facts.database import Database, database, identifier
from decisis.facts.numbers import Numbers
from decisis.files.export import csv_file

MAX_FLIPS = 1_000_000

_FIXED = ("id", "run_id", "subject_key", "from", "to", "from_outcome", "to_outcome", "changed", "bad")
_decoded = lru_cache(maxsize=4096)(codec.decode_stored)


def flips_file(db: Database, question: Question) -> bytes:
    """Numbered from the newest run to the oldest, and within a run in its order."""
    measures = "".join(f", {column}" for column in _measures(question))
    first = f"SELECT * FROM counted WHERE changed IS NOT NULL ORDER BY age, place LIMIT {MAX_FLIPS}"
    return db.parquet(f"""
        SELECT row_number() OVER (ORDER BY age, place) AS id, run_id, key AS subject_key,
            from_decision AS "from", to_decision AS "to", from_outcome, to_outcome, changed, bad {measures}
        FROM ({first}) ORDER BY id
    """)


@contextmanager
def opened(data: bytes, question: Question) -> Iterator["Flips"]:
    with database() as db:
        db.rows(f"CREATE VIEW flips AS FROM read_parquet({db.saved('flips.parquet', data)})")
        yield Flips(db, question)


class Flips:
    def __init__(self, db: Database, question: Question) -> None:
        self._db, self._question = db, question

    def one(self, flip_id: int) -> FlipRow | None:
        return next(map(self._flip, self._db.rows("FROM flips WHERE id = ?", flip_id)), None)

    def page(self, selection: FlipSelection, start: int, limit: int) -> list[FlipRow]:
        selected, parameters = self._selected(selection)
        rows = self._db.rows(f"SELECT * {selected} LIMIT {limit} OFFSET {start}", *parameters)
        return list(map(self._flip, rows))

    def csv(self, selection: FlipSelection) -> bytes:
        selected, parameters = self._selected(selection)
        return csv_file(
            self._headers(), map(self._cells, self._db.streamed(f"SELECT * {selected}", *parameters))
        )

    def parquet(self, selection: FlipSelection) -> bytes:
        """A sum is decimals, or text where those could not hold its numbers. Segments are text."""
        columns = [identifier(name) for name in _FIXED]
        columns[_FIXED.index("changed")] = "changed::JSON::VARCHAR[]"
        for n in range(len(self._question.sum)):
            numbers = self._numbers(n)
            columns += [
                numbers.value(c) if numbers.fits_decimal else c for c in (f"from_sum{n}", f"to_sum{n}")
            ]
        for column in (f"segment{n}" for n in range(len(self._question.by))):
            text = f"CASE WHEN {column}[1] = '\"' THEN {column} ->> '$' ELSE nullif({column}, 'null') END"
            columns.append(text)
        named = ", ".join(
            f"{c} AS {identifier(name)}" for c, name in zip(columns, self._headers(), strict=True)
        )
        selected, parameters = self._selected(selection)
        return self._db.parquet(f"SELECT {named} {selected}", *parameters)

    def _headers(self) -> list[str]:
        sums = [f"{end}:{name}" for name in self._question.sum for end in ("from", "to")]
        return [*_FIXED, *sums, *(f"segment:{name}" for name in self._question.by)]

    def _selected(self, selection: FlipSelection) -> tuple[str, list[str]]:
        selection.check(self._question)
        tests = {
            '"from" = ?': selection.before,
            '"to" = ?': selection.to,
            "subject_key = ?": selection.subject_key,
        }
        where = [test for test, value in tests.items() if value is not None]
        parameters = [value for value in tests.values() if value is not None]
        if selection.segment is not None and selection.value is not None:
            where.append(f"segment{list(self._question.by).index(selection.segment)} IN (?, ?)")
            parameters += [codec.canonical(selection.value).decode(), selection.value]
        order = "id"
        if selection.order is not None:
            n = list(self._question.sum).index(selection.order)
            amount = self._numbers(n).value(f"coalesce(to_sum{n}, from_sum{n})")
            order = f"{amount} {selection.direction} NULLS LAST, id"
        return f"FROM flips WHERE {' AND '.join(where) or 'true'} ORDER BY {order}", parameters

    def _numbers(self, n: int) -> Numbers:
        return Numbers.in_columns(self._db, "flips", [f"from_sum{n}", f"to_sum{n}"])

    def _values(self, row: Sequence[Any]) -> tuple[list[Decimal | None], list[Any]]:
        first_segment = len(_FIXED) + 2 * len(self._question.sum)
        sums = [
            text and Decimal(text.rstrip("0").rstrip(".") if "." in text else text)
            for text in row[len(_FIXED) : first_segment]
        ]
        return sums, list(map(_decoded, row[first_segment:]))

    def _cells(self, row: Sequence[Any]) -> list[Any]:
        *fixed, changed, bad = row[: len(_FIXED)]
        sums, segments = self._values(row)
        return [*fixed, ", ".join(_decoded(changed)), bad, *sums, *segments]

    def _flip(self, row: Sequence[Any]) -> FlipRow:
        fields = dict(zip(_FIXED, row, strict=False))
        sums, segments = self._values(row)
        fields["changed"] = codec.decode_stored(fields["changed"])
        fields["sums"] = {
            name: FlipSum(before=sums[2 * n], to=sums[2 * n + 1]) for n, name in enumerate(self._question.sum)
        }
        return FlipRow.model_validate(
            fields | {"segments": dict(zip(self._question.by, segments, strict=True))}
        )


def _measures(question: Question) -> list[str]:
    sums = [f"{end}_sum{n}" for n in range(len(question.sum)) for end in ("from", "to")]
    return [*sums, *(f"segment{n}" for n in range(len(question.by)))]

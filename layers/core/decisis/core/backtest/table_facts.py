"""The rows that each subject hit, as a column of the facts."""

from collections.abc import Iterable, Sequence
from functools import cache

from decisis.core.compiler.logic import Logic
from decisis.core.engine.table_hits import TableHits, Tally, count_hits
from decisis.core.verdicts import TableCounts

HIT_COLUMNS = ("from_hits", "to_hits")


def spelt_hits(tables: Sequence[TableHits], size: int) -> list[str]:
    """`0:3 1:-1` for the fourth row of the first table, and no match in the second."""

    @cache
    def spelt(table: int, tally: Tally) -> str:
        return "".join(f"{table}:{row} " for row in tally)

    columns = [[spelt(at, tally) for tally in each.by_subject()] for at, each in enumerate(tables)]
    return list(map("".join, zip(*columns, strict=True))) if columns else [""] * size


def counted_hits(logic: Logic, counted: Iterable[tuple[str, int]]) -> dict[str, TableCounts]:
    """`counted` has each `table:row` with the number of times that it occurs."""
    tallies: list[list[tuple[Tally, int]]] = [[] for _ in logic.tables]
    for hit, count in counted:
        table, row = map(int, hit.split(":"))
        tallies[table].append(((row,), count))
    pairs = zip(logic.tables.items(), tallies, strict=True)
    return {name: count_hits(compiled.table, own) for (name, compiled), own in pairs}

"""Outcomes that became known later, read from a table."""

from collections.abc import Iterator
from functools import lru_cache

from decisis.core.backtest.question import Labels
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.subjects import MAX_SUBJECTS
from decisis.core.refusals import Invalid, about
from decisis.core.tabular.table import Table

_READ = "labels"


def labels_logic(labels: Labels) -> Logic:
    """An app whose subjects are the table's keys, and whose output says which are bad."""
    return _compiled(labels.ref, labels.key, labels.bad)


def labels_of(labels: Labels, table: Table, now: str) -> Iterator[tuple[str, bool | None]]:
    """Each key with what `bad` says of it, which may be unknown. The key of a long table can come twice."""
    for start in range(0, table.size, MAX_SUBJECTS):
        episode = Episode(
            {}, now, {_READ: Source(_rows(table, start, start + MAX_SUBJECTS), f"ref:{labels.ref}")}
        )
        result = decide(labels_logic(labels), episode)
        if table.origin == "json" and not table.has(labels.key):
            with about(_READ):
                raise Invalid("missing_column", f"No row has the column '{labels.key}'.", column=labels.key)
        for key, ruling, bad in zip(result.keys, result.rulings, result.values["bad"], strict=True):
            if key is not None and not ruling.loose:
                yield key, bad if type(bad) is bool else None


@lru_cache(maxsize=16)
def _compiled(ref: str, key: str, bad: str) -> Logic:
    reads = [{"name": _READ, "kind": "reference_table", "ref": ref}]
    spec = {"subjects": {"from": _READ, "group_by": key}, "let": {"label": "row"}, "outputs": {"bad": bad}}
    try:
        return compile_content({"contract": {"reads": reads}, "logic": spec})
    except Invalid as refusal:
        errors = [error | {"path": "labels.bad"} for error in refusal.details["errors"]]
        raise Invalid("invalid_expression", f"labels.bad: {errors[0]['message']}", errors=errors) from None


def _rows(table: Table, start: int, stop: int) -> Table:
    if table.size <= MAX_SUBJECTS:
        return table
    if table.origin == "json":
        return Table.of_rows(table.rows(start, stop))
    columns = {name: table.column(name)[start:stop] for name in table.names}
    return Table.of_columns(columns, min(stop, table.size) - start, table.origin)

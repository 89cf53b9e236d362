"""Facts as a Parquet file, a row a subject."""

from collections.abc import Iterable

import msgspec

from decisis.core import codec
from decisis.core.backtest.facts import Facts, Pattern, measure_columns
from decisis.core.backtest.plan import Plan
from decisis.facts.database import database, literal

_PATTERN = ", ".join(
    f"{field.name} {'BOOLEAN' if field.type is bool else 'VARCHAR'}"
    for field in msgspec.structs.fields(Pattern)
)
_COLUMNS = f"""{{
    run_ids: 'VARCHAR[]', ages: 'BIGINT[]', patterns: 'STRUCT({_PATTERN})[]', sweeps: 'VARCHAR[]',
    first_place: 'BIGINT', run: 'INT[]', key: 'VARCHAR[]', pattern: 'INT[]', sweep: 'INT[]',
    measures: 'VARCHAR[][]'
}}"""


def facts_file(plan: Plan, facts: Iterable[Facts]) -> bytes:
    """Columns reach DuckDB as lines of JSON, which needs no library for data frames."""
    names = measure_columns(plan)
    with database(threads=1) as db:
        path, longest = db.folder / "facts.jsonl", 0
        with path.open("wb") as file:
            for part in facts:
                longest = max(longest, file.write(codec.encode(part) + b"\n"))
        measures = "".join(f", unnest(measures[{n}]) AS {name}" for n, name in enumerate(names, 1))
        return db.parquet(f"""
            SELECT run_ids[run + 1] AS run_id, ages[run + 1] AS age, place, key,
                unnest(patterns[pattern + 1]), sweeps[sweep + 1] AS sweep, {", ".join(names)}
            FROM (
                SELECT run_ids, ages, patterns, sweeps, unnest(run) AS run, unnest(key) AS key,
                    unnest(range(first_place, first_place + len(key))) AS place,
                    unnest(pattern) AS pattern, unnest(sweep) AS sweep {measures}
                FROM read_json({literal(path)}, format = 'newline_delimited', columns = {_COLUMNS},
                    maximum_object_size = {longest + 1024})
            )
        """)

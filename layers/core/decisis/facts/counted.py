"""The facts that a backtest counts: the latest occurrences or all, each with its label."""

from collections.abc import Iterable
from pathlib import Path

from decisis.core import codec
from decisis.core.backtest.plan import Plan
from decisis.facts.database import Database, literal
from decisis.facts.writing import facts_file

Label = tuple[str, bool | None]
Reviewed = tuple[str, str | None, str]
"""A run's id, a subject's key, and the outcome that a person gave it."""


def load(
    db: Database, plan: Plan, files: Iterable[bytes], labels: Iterable[Label], reviewed: Iterable[Reviewed]
) -> None:
    """Make the views `facts`, `counted` and `erased`, and the tables `labels` and `reviewed`."""
    paths = [db.saved(f"facts-{number}.parquet", data) for number, data in enumerate(files)]
    paths = paths or [db.saved("facts.parquet", facts_file(plan, []))]
    db.rows(f"CREATE VIEW occurrences AS FROM read_parquet([{', '.join(paths)}])")
    db.rows("CREATE VIEW facts AS FROM occurrences WHERE NOT erased")
    # Rows of one key that disagree give no label.
    db.rows(f"""
        CREATE TABLE labels AS
        SELECT key, CASE WHEN count(bad) = count(*) AND min(bad) = max(bad) THEN min(bad) END AS bad
        FROM {_rows(db.folder / "labels.jsonl", labels, key="VARCHAR", bad="BOOLEAN")} GROUP BY key
    """)
    columns = {"run_id": "VARCHAR", "key": "VARCHAR", "outcome": "VARCHAR"}
    db.rows(f"CREATE TABLE reviewed AS FROM {_rows(db.folder / 'reviewed.jsonl', reviewed, **columns)}")
    db.rows(f"""
        CREATE TABLE repeated AS SELECT key, min(age) AS newest FROM occurrences
        WHERE NOT loose AND {plan.question.count == "latest"} GROUP BY key HAVING count(*) > 1
    """)
    [(repeats, has_labels)] = db.rows("SELECT (SELECT count(*) FROM repeated), (SELECT count(*) FROM labels)")
    # A single decision without a key is labelled by the id of its run.
    key = "CASE WHEN single OR NOT loose THEN coalesce(facts.key, run_id) END"
    labelled = f"LEFT JOIN labels ON labels.key = {key}"
    latest = "LEFT JOIN repeated ON repeated.key = facts.key WHERE loose OR age = coalesce(newest, age)"
    db.rows(f"""
        CREATE VIEW counted AS SELECT facts.*, {"bad" if has_labels else "NULL::BOOLEAN"} AS bad FROM facts
        {labelled if has_labels else ""} {latest if repeats else ""}
    """)
    db.rows(f"CREATE VIEW erased AS SELECT run_id FROM (FROM occurrences WHERE erased) AS facts {latest}")


def _rows(path: Path, rows: Iterable[tuple[object, ...]], **columns: str) -> str:
    with path.open("wb") as file:
        file.writelines(codec.encode(dict(zip(columns, row, strict=True))) + b"\n" for row in rows)
    return f"read_json({literal(path)}, format = 'newline_delimited', columns = {columns})"

"""The rows behind a read of an app: its standing decisions, as they are now."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from decisis.core.engine.episode import Source
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import MAX_ROWS, Table
from decisis.features.reads.lookup import Resource
from decisis.features.standing.subjects import Standing, all_standings
from decisis.store import keys
from decisis.store.reader import Reader


def standings_of(reader: Reader, app: Resource, wanted: Collection[str] | None) -> Source:
    """Those of the keys that are wanted, or else all."""
    if wanted is not None:
        found = reader.get_many(Standing, [keys.standing(app.id, key) for key in sorted(wanted)])
        return Source(Table.of_rows(list(map(_row, found))), "app", keys=wanted)
    rows = list(map(_row, islice(all_standings(reader, app.id), MAX_ROWS + 1)))
    if len(rows) > MAX_ROWS:
        raise Invalid("too_many_rows", f"The app '{app.name}' has more than {MAX_ROWS:,} subjects.")
    return Source(Table.of_rows(rows), "app")


def _row(standing: Standing) -> dict[str, Any]:
    """Outputs are columns too, so that `key` and `index` can name them."""
    own = standing.model_dump(include={"subject_key", "run_id", "outcome", "decision", "outputs", "acted"})
    return standing.outputs | own | {"decided_by": standing.decided_by.type}

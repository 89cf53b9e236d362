"""The rows behind a read of an app: its standing decisions, as they are now."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from decisis.core.engine.episode import Source
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import MAX_ROWS, Table
from decisis.features.apps.catalog import load_app
from decisis.features.reads.lookup import Resource
from decisis.features.standing.key_index import unfinished_scan, untidy_keys
from decisis.features.standing.misread_keys import MisreadKeys
from decisis.features.standing.subjects import Standing, all_standings, require_standing
from decisis.store import keys
from decisis.store.reader import Reader


def standings_of(reader: Reader, app: Resource, wanted: Collection[str] | None) -> Source:
    """Those of the keys that are wanted, or else all."""
    if wanted is not None:
        found = _by_key(reader, app.id, wanted)
        rows = [_row(found[key]) | {"subject_key": key} for key in sorted(found)]
        return Source(Table.of_rows(rows), "app", keys=wanted)
    rows = list(map(_row, islice(all_standings(reader, app.id), MAX_ROWS + 1)))
    if len(rows) > MAX_ROWS:
        raise Invalid("too_many_rows", f"The app '{app.name}' has more than {MAX_ROWS:,} subjects.")
    return Source(Table.of_rows(rows), "app")


def _by_key(reader: Reader, app_id: str, wanted: Collection[str]) -> dict[str, Standing]:
    """A subject is also found where it is stored under an earlier reading of its key."""
    stored = reader.get_many(Standing, [keys.standing(app_id, key) for key in wanted])
    found = {each.subject_key: each for each in stored}
    if not (absent := {key for key in wanted if key not in found}):
        return found
    for key, earlier in MisreadKeys(reader, app_id).earlier(absent, False, {}, ()).items():
        if standings := [*earlier.untidy, *earlier.misread]:
            found[key] = max(standings, key=lambda each: len(each.acted))
    if unfinished_scan(reader, load_app(reader, app_id, deleted_too=True)):
        for key, former in untidy_keys(reader, app_id, all_standings(reader, app_id)):
            if key in absent and key not in found:
                found[key] = require_standing(reader, app_id, former)
    return found


def _row(standing: Standing) -> dict[str, Any]:
    """Outputs are columns too, so that `key` and `index` can name them."""
    own = standing.model_dump(include={"subject_key", "run_id", "outcome", "decision", "outputs", "acted"})
    return standing.outputs | own | {"decided_by": standing.decided_by.type}

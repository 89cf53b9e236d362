"""Why a run stays although it is due to be pruned."""

from functools import cached_property
from typing import Literal

from decisis.features.apps.catalog import load_app
from decisis.features.pruning.models import Reason
from decisis.features.pruning.retention import retention_of
from decisis.features.runs.lookup import pending_fan_outs
from decisis.features.runs.models import Run
from decisis.features.trust.acceptance import StoredSet, stored_set
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Unchanged

Cause = Literal["retention", "erasure"]


class _NoAcceptanceSet(Record):
    app_id: str

    def key(self) -> keys.Key:
        return keys.acceptance(self.app_id)


class Keeping:
    """Make it after reading the runs, and commit its `guards` with them.

    Whatever else would make a run stay, such as a new review, also saves that run.
    """

    def __init__(self, reader: Reader, app_id: str, cause: Cause) -> None:
        self._reader, self._cause = reader, cause
        self._app = load_app(reader, app_id, deleted_too=True)
        self._cases: StoredSet | None = stored_set(reader, self._app)
        self.retention = retention_of(reader, app_id)

    @property
    def guards(self) -> list[Unchanged]:
        return [Unchanged(self.retention), Unchanged(self._cases or _NoAcceptanceSet(app_id=self._app.id))]

    def reason(self, run: Run) -> Reason | None:
        if self.retention.hold:
            return "hold"
        if not run.ended or run.id in self._fanning_out:
            return "unfinished"
        if run.id in self._under_cases:
            return "acceptance_case"
        if self._cause == "retention" and self._has_open_review(run):
            return "open_review"
        return None

    @cached_property
    def _fanning_out(self) -> set[str]:
        return {work.run_id for work in pending_fan_outs(self._reader, self._app.id)}

    @cached_property
    def _under_cases(self) -> set[str | None]:
        in_use = self._cases if not self._app.deleted_at else None
        return set(in_use.run_ids(self._reader, self._app)) if in_use else set()

    def _has_open_review(self, run: Run) -> bool:
        waiting = self._reader.listings(keys.reviews_of_run(run.id), {"keeps_run": "yes"})
        return next(waiting, None) is not None

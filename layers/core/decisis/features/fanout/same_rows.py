"""Equal personal values have different commitments in each run, so such rows are compared by their values."""

from functools import lru_cache

from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.ledger.stored_episode import StoredEpisode, side_objects_of
from decisis.core.ledger.stored_verdicts import Matrix, hash_of_values
from decisis.features.apps.versions import logic_of
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.features.standing.subjects import Standing
from decisis.store.reader import Reader

_RUNS_KEPT = 4


class SameRows:
    def __init__(self, reader: Reader, run: Run) -> None:
        self._reader, self._run = reader, run
        self._opened = lru_cache(_RUNS_KEPT)(self._open)

    def as_before(self, before: Standing, key: str) -> bool:
        """False where this run has no personal cell, and where one of the earlier run is erased or pruned."""
        now = self._hash(self._run.id, key)
        return now is not None and now == self._hash(before.run_id, before.key_in_run)

    def _hash(self, run_id: str, key: str) -> str | None:
        if (opened := self._opened(run_id)) is None or (position := opened[2].get(key)) is None:
            return None
        return hash_of_values(opened[0], opened[1].rows_of(position))

    def _open(self, run_id: str) -> tuple[BoundEpisode, Matrix, dict[str | None, int]] | None:
        run, fetch = (
            self._run if run_id == self._run.id else require_run(self._reader, run_id),
            self._reader.fetch,
        )
        if not (run.episode_root and run.matrix_root and side_objects_of(run.episode_root, fetch)):
            return None
        logic, stored = logic_of(self._reader, run.pinned), StoredEpisode(run.episode_root, fetch)
        bound = BoundEpisode(logic, stored.episode(() if logic.batch else None, stored))
        matrix = Matrix(run.matrix_root, fetch)
        return bound, matrix, {key: position for position, key in enumerate(matrix.keys)}

"""Newer runs that are sealed and have not yet reached their subjects. Nothing older may pay those."""

from collections.abc import Collection

from decisis.core.controls.keys import tidied
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import FanOut
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing.subjects import Standing
from decisis.store import keys
from decisis.store.reader import Reader


class NewerRuns:
    """Ask just before the commit, and after reading the standing decisions that it replaces.

    A newer run is then either found here, or has moved those decisions so that the commit loses.
    """

    def __init__(self, reader: Reader, app_id: str, run_id: str) -> None:
        self._reader, self._app_id, self._run_id = reader, app_id, run_id
        self._subjects: dict[str, frozenset[str]] = {}

    def holding(self, subject_keys: Collection[str]) -> set[str]:
        """Those of the keys that a newer run holds, as they are or as a later edition reads them."""
        forms = {key: {key, tidied(key, False), tidied(key, True)} for key in subject_keys}
        asked = set().union(*forms.values())
        if len(asked) > keys.FAN_OUT_SHARDS:
            spans = keys.all_fan_outs(self._app_id)
        else:
            own = (keys.fan_outs_about(self._app_id, key) for key in asked)
            spans = [keys.fan_outs(self._app_id), *own]
        waiting = (work for span in spans for work in self._reader.query(FanOut, span))
        held = [self._subjects_of(work) for work in waiting if work.run_id > self._run_id]
        return {key for subjects in held for key in subject_keys if not forms[key].isdisjoint(subjects)}

    def _subjects_of(self, work: FanOut) -> frozenset[str]:
        if work.subject_keys is not None:
            return frozenset(work.subject_keys)
        if work.run_id not in self._subjects:
            self._subjects[work.run_id] = self._from_verdicts(work.run_id)
        return self._subjects[work.run_id]

    def _from_verdicts(self, run_id: str) -> frozenset[str]:
        run = require_run(self._reader, run_id)
        if run.matrix_root is None:
            return frozenset()
        matrix = matrix_of(self._reader, run)
        return frozenset(
            key
            for position, key in enumerate(matrix.keys)
            if key and not (key.startswith("row:") and matrix.subject(position).loose)
        )


def is_superseded(reader: Reader, standing: Standing) -> bool:
    spellings = {standing.subject_key, standing.key_in_run}
    return bool(NewerRuns(reader, standing.app_id, standing.run_id).holding(spellings))

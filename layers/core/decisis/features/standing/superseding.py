"""Newer runs that are sealed and have not yet reached their subjects. Nothing older may pay those."""

from collections.abc import Collection

from decisis.core.controls.keys import other_spelling, tidied
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import FanOut
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing.spellings import Spellings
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
        self._spellings = Spellings(reader, app_id)
        self._joined: dict[str, bool] = {}

    def holding(self, subject_keys: Collection[str]) -> set[str]:
        """Those of the keys that a newer run holds, as they are or as its version reads and spells them."""
        forms = {key: {key, tidied(key, False), tidied(key, True)} for key in subject_keys}
        respelt = self._respelt(forms)
        asked = set().union(*forms.values(), *respelt.values())
        if len(asked) > keys.FAN_OUT_SHARDS:
            spans = keys.all_fan_outs(self._app_id)
        else:
            own = (keys.fan_outs_about(self._app_id, key) for key in asked)
            spans = [keys.fan_outs(self._app_id), *own]
        waiting = (work for span in spans for work in self._reader.query(FanOut, span))
        held: set[str] = set()
        for work in (each for each in waiting if each.run_id > self._run_id):
            subjects = self._subjects_of(work)
            held.update(key for key, own in forms.items() if not own.isdisjoint(subjects))
            if respelt and self._is_joined(work.run_id) != self._is_joined(self._run_id):
                held.update(key for key, other in respelt.items() if not other.isdisjoint(subjects))
        return held

    def _respelt(self, forms: dict[str, set[str]]) -> dict[str, set[str]]:
        """As `group_by: [id]` spells the keys of `id`, or the reverse. That changes only `/` and `%`."""
        if not (differing := [key for key in forms if "/" in key or "%" in key]):
            return {}
        is_joined = self._is_joined(self._run_id)
        others = {key: {other_spelling(form, is_joined) for form in forms[key]} for key in differing}
        return {key: other for key, other in others.items() if other != forms[key]}

    def _is_joined(self, run_id: str) -> bool:
        if run_id not in self._joined:
            version = require_run(self._reader, run_id).pinned.version
            self._joined[run_id] = self._spellings.is_joined(version)
        return self._joined[run_id]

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

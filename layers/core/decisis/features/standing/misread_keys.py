"""The standing decisions of subjects whose keys were once read differently, so that none is paid again."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from decisis.core.controls.keys import in_old_century, rounded, tidied, without_zeros
from decisis.core.ledger.stored_episode import StoredEpisode
from decisis.features.apps.versions import logic_of
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.features.standing.key_index import former_keys
from decisis.features.standing.subjects import Past, Standing
from decisis.store import keys
from decisis.store.reader import Reader

_FIRST_STEPS = 20


@dataclass
class Earlier:
    """What was stored of one subject under other keys."""

    untidy: list[Standing] = field(default_factory=list)
    """Their keys look the same as its own."""
    misread: list[Standing] = field(default_factory=list)
    """Their keys are what its own was read as: 4711 for 004711."""
    rounded: list[Standing] = field(default_factory=list)
    """Their keys are its own without its last digits, and so may be another subject's."""


class _Candidate(NamedTuple):
    stored_as: str
    kind: Literal["untidy", "misread", "rounded"]
    needs_bare_sheet: bool = False


class MisreadKeys:
    def __init__(self, reader: Reader, app_id: str) -> None:
        self._reader, self._app_id = reader, app_id
        self._saw_no_formats: dict[str, bool] = {}

    def earlier(
        self,
        subject_keys: Collection[str],
        is_joined: bool,
        numbers: Mapping[str, str],
        settled: Collection[str],
    ) -> dict[str, Earlier]:
        """`numbers` are keys as their sheet stores them. Those of `settled` are known to be read rightly."""
        indexed = former_keys(self._reader, self._app_id, {tidied(key, is_joined) for key in subject_keys})
        candidates = [
            (key, each)
            for key in subject_keys
            for each in _candidates(key, is_joined, indexed, numbers.get(key))
            if each.stored_as != key and (each.kind == "untidy" or key not in settled)
        ]
        wanted = {keys.standing(self._app_id, each.stored_as) for _, each in candidates}
        standings = self._reader.get_many(Standing, wanted) if wanted else []
        stored = {each.subject_key: each for each in standings}
        found: dict[str, Earlier] = {}
        for key, each in candidates:
            standing = stored.get(each.stored_as)
            if standing and (not each.needs_bare_sheet or self._came_from_a_bare_sheet(standing)):
                getattr(found.setdefault(key, Earlier()), each.kind).append(standing)
        return found

    def _came_from_a_bare_sheet(self, standing: Standing) -> bool:
        """Whether its key came from a workbook that was read without its number formats."""
        history = self._reader.query(Past, keys.history(self._app_id, standing.subject_key))
        run_ids = [standing.run_id, *(each.standing.run_id for each in islice(history, _FIRST_STEPS))]
        return any(map(self._read_a_bare_sheet, run_ids))

    def _read_a_bare_sheet(self, run_id: str) -> bool:
        if run_id not in self._saw_no_formats:
            self._saw_no_formats[run_id] = read_a_bare_sheet(self._reader, require_run(self._reader, run_id))
        return self._saw_no_formats[run_id]


def read_a_bare_sheet(reader: Reader, run: Run) -> bool:
    if not (run.batch and run.episode_root):
        return run.read_bare_sheet
    subjects = logic_of(reader, run.pinned).content.logic.subjects
    episode = StoredEpisode(run.episode_root, reader.fetch)
    head = episode.table(subjects.read).head if subjects and subjects.read in episode else None
    return bool(head and head.origin == "sheet" and not head.has_formats)


def _candidates(
    key: str, is_joined: bool, indexed: Mapping[str, list[str]], number: str | None
) -> Iterable[_Candidate]:
    tidy = tidied(key, is_joined)
    found = [_Candidate(tidy, "untidy")]
    for each in indexed.get(tidy, ()):
        found.append(_Candidate(each, "untidy" if tidied(each, is_joined) == tidy else "misread"))
    found.append(_Candidate(in_old_century(tidy, is_joined), "misread"))
    found.append(_Candidate(number or without_zeros(tidy, is_joined), "misread", needs_bare_sheet=True))
    found += [_Candidate(each, "rounded", needs_bare_sheet=True) for each in rounded(tidy, is_joined)]
    first: dict[str, _Candidate] = {}
    for candidate in found:
        first.setdefault(candidate.stored_as, candidate)
    return first.values()

"""Deciding an app's acceptance cases with a draft. The test route, strength and the gate share this."""

from collections.abc import Iterator
from typing import Any

from decisis import clock
from decisis.core.compare.cases import Answers, CaseRun, answer_cases, own_runs
from decisis.core.compare.rerun import TABLE_KINDS, moved_reads
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of
from decisis.features.runs.models import Run
from decisis.features.trust.acceptance import StoredSet
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.history import episodes
from decisis.features.trust.pace import SECONDS
from decisis.features.trust.tables import Tables, table_loader, tables_of
from decisis.store import keys
from decisis.store.reader import Reader


class AcceptanceTest(StrictInput):
    content: dict[str, Any] | None = None


def answers_of(
    reader: Reader, app: App, stored: StoredSet, draft: Candidate, seconds: float = SECONDS
) -> Answers:
    runs = case_runs(reader, app, stored, draft, len(draft.logic.cards), seconds)
    return answer_cases(draft.logic, stored.expected, runs)


def case_runs(
    reader: Reader, app: App, stored: StoredSet, draft: Candidate, cards: int, seconds: float = SECONDS
) -> Iterator[CaseRun]:
    """Each run that cases are pinned to, then those of the cases with their own data.

    A run that froze the rows of another database or app than the draft's says nothing of the draft.
    """
    logic, by_run = draft.logic, dict[str, list[int]]()
    for position, run_id in enumerate(stored.run_ids(reader, app)):
        if run_id:
            by_run.setdefault(run_id, []).append(position)
    runs = [
        run
        for run in reader.get_many(Run, map(keys.run, sorted(by_run, reverse=True)))
        if run.app_id == app.id and run.episode_root
        if all(
            logic.reads[name].kind in TABLE_KINDS for name in moved_reads(logic_of(reader, run.pinned), logic)
        )
    ]
    tables = _tables(reader, app, draft)
    for run, (_, episode) in zip(runs, episodes(reader, runs, cards, seconds), strict=True):
        yield CaseRun(run.id, tables.episode(episode, logic_of(reader, run.pinned)), by_run[run.id])
    yield from own_runs(logic, stored.expected, clock.now(), tables.source)


def runs_with_own_data(reader: Reader, app: App, stored: StoredSet, draft: Candidate) -> Iterator[CaseRun]:
    return own_runs(draft.logic, stored.expected, clock.now(), _tables(reader, app, draft).source)


def _tables(reader: Reader, app: App, draft: Candidate) -> Tables:
    return Tables(draft.logic, tables_of(reader, app, draft.logic, draft.granted), table_loader(reader))

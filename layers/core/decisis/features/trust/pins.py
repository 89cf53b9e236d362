"""Which run each acceptance case rests on. Once it has one, no later run can change what the case means."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from decisis import clock
from decisis.core import codec
from decisis.core.compare.acceptance import Case
from decisis.core.shapes import Shape
from decisis.features.apps.models import App
from decisis.features.runs.lookup import runs_of
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing.subjects import Past, Standing
from decisis.parallel import in_parallel
from decisis.store import keys
from decisis.store.reader import Reader

_SEARCHED_RUNS = 500
_SEARCHED_SUBJECTS = 2_000_000
"""Older live runs are found through the subject's standing decision."""
_AT_ONCE = 8

SubjectKey = str | None
"""None stands for the subject of any single decision."""


class Pin(Shape):
    run_id: str | None
    saved_at: str
    """A case that had no run then takes the first one after it."""


def pinned(reader: Reader, app: App, cases: Sequence[Case], earlier: Sequence[tuple[Case, Pin]]) -> list[Pin]:
    """For a set that is being saved. A case keeps its pin unless more than its note has changed."""
    kept = {_identity(case): pin for case, pin in earlier}
    known = [kept.get(_identity(case)) for case in cases]
    now = clock.now()
    found = zip(run_ids(reader, app, cases, known), known, strict=True)
    return [Pin(run_id=run_id, saved_at=pin.saved_at if pin else now) for run_id, pin in found]


def run_ids(reader: Reader, app: App, cases: Sequence[Case], pins: Sequence[Pin | None]) -> list[str | None]:
    """The run of each case. One never pinned takes the newest live run, or else the newest dry run."""
    found = [case.run_id or (pin.run_id if pin else None) for case, pin in zip(cases, pins, strict=True)]

    def unanswered() -> list[int]:
        return [at for at, case in enumerate(cases) if found[at] is None and case.input is None]

    waiting = {at: pin.saved_at for at in unanswered() if (pin := pins[at])}
    if waiting:
        holders = _holders(reader, app, {cases[at].subject_key for at in waiting}, min(waiting.values()))
        for at, saved_at in waiting.items():
            later = [run for run in holders.get(cases[at].subject_key, ()) if run[0] >= saved_at]
            found[at] = min(later)[1] if later else None
    newest = _newest(reader, app, {cases[at].subject_key for at in unanswered()})
    for at in unanswered():
        found[at] = newest.get(cases[at].subject_key)
    return found


def _identity(case: Case) -> str:
    return codec.digest(case.model_dump(exclude={"note"}))


def _newest(reader: Reader, app: App, wanted: set[SubjectKey]) -> dict[SubjectKey, str]:
    found: dict[SubjectKey, str] = {}
    for kind in ("live", "dry"):
        for run, held in _searched(reader, app, kind, wanted) if wanted - found.keys() else ():
            found = dict.fromkeys(held, run.id) | found
            if len(found) == len(wanted):
                break
        if kind == "live":
            older = [keys.standing(app.id, key) for key in wanted - found.keys() if key]
            found |= {each.subject_key: each.run_id for each in reader.get_many(Standing, older)}
    return found


def _holders(
    reader: Reader, app: App, wanted: set[SubjectKey], since: str
) -> dict[SubjectKey, list[tuple[str, str]]]:
    """The times and ids of runs that hold each subject: the recent ones, and its first live one."""
    found: dict[SubjectKey, list[tuple[str, str]]] = {}
    for kind in ("live", "dry"):
        for run, held in _searched(reader, app, kind, wanted, since):
            for key in held:
                found.setdefault(key, []).append((run.created_at, run.id))
    standing = reader.get_many(Standing, [keys.standing(app.id, key) for key in wanted if key])
    for key in (each.subject_key for each in standing):
        first = next(reader.query(Past, keys.history(app.id, key), page_size=1), None)
        if first and (first_run := reader.get(Run, keys.run(first.standing.run_id))):
            found.setdefault(key, []).append((first_run.created_at, first_run.id))
    return found


def _searched(
    reader: Reader, app: App, kind: str, wanted: set[SubjectKey], since: str | None = None
) -> Iterator[tuple[Run, Collection[SubjectKey]]]:
    """Recent completed runs, newest first, each with the wanted subjects that it holds."""

    def held(run: Run) -> Collection[SubjectKey]:
        named = wanted.intersection(matrix_of(reader, run).keys) if wanted != {None} else set()
        return named if run.batch else named | (wanted & {None})

    runs = islice(runs_of(reader, app, {"kind": kind, "status": "completed"}, since), _SEARCHED_RUNS)
    subjects = 0
    while subjects < _SEARCHED_SUBJECTS and (batch := list(islice(runs, _AT_ONCE))):
        yield from zip(batch, in_parallel(held, batch), strict=True)
        subjects += sum(run.summary.subjects for run in batch if run.summary)

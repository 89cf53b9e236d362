"""Which run each acceptance case rests on. Once it has one, no later run can change what the case means."""

from collections.abc import Iterator, Sequence
from itertools import islice

from decisis import clock
from decisis.core import codec
from decisis.core.compare.acceptance import Case
from decisis.core.shapes import Shape
from decisis.features.apps.models import App
from decisis.features.runs.lookup import runs_from, runs_of
from decisis.features.runs.models import Run
from decisis.features.runs.outline import RunOutline
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing.subjects import Past, Standing
from decisis.parallel import in_parallel
from decisis.store import keys
from decisis.store.reader import Reader

_SEARCHED_RUNS = 500
_SEARCHED_SUBJECTS = 2_000_000
"""Past these, live runs are found through the subject's standing decision."""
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
    named = {case.run_id for case, pin in zip(cases, known, strict=True) if case.run_id and not pin}
    for run in reader.get_many(Run, map(keys.run, named)):
        if run.app_id == app.id:
            run.require_kept()
    found = zip(run_ids(reader, app, cases, known), known, strict=True)
    return [Pin(run_id=run_id, saved_at=pin.saved_at if pin else now) for run_id, pin in found]


def run_ids(reader: Reader, app: App, cases: Sequence[Case], pins: Sequence[Pin | None]) -> list[str | None]:
    """The run of each case. One never pinned takes the newest live run, or else the newest dry run."""
    found = [case.run_id or (pin.run_id if pin else None) for case, pin in zip(cases, pins, strict=True)]

    def unanswered() -> list[int]:
        return [at for at, case in enumerate(cases) if found[at] is None and case.input is None]

    waiting: dict[str, list[int]] = {}
    for at in unanswered():
        if pin := pins[at]:
            waiting.setdefault(pin.saved_at, []).append(at)
    for saved_at, positions in waiting.items():
        first = _first(reader, app, {cases[at].subject_key for at in positions}, saved_at)
        for at in positions:
            found[at] = first.get(cases[at].subject_key)
    newest = _newest(reader, app, {cases[at].subject_key for at in unanswered()})
    for at in unanswered():
        found[at] = newest.get(cases[at].subject_key)
    return found


def _identity(case: Case) -> str:
    return codec.digest(case.model_dump(exclude={"note"}))


def _newest(reader: Reader, app: App, wanted: set[SubjectKey]) -> dict[SubjectKey, str]:
    def recent(kind: str) -> Iterator[Run]:
        yield from runs_of(reader, app, {"kind": kind, "status": "completed"})

    found = _holders(reader, recent("live"), wanted)
    found |= _kept(
        reader, {each.subject_key: each.run_id for each in _standing(reader, app, wanted - found.keys())}
    )
    return found | _holders(reader, recent("dry"), wanted - found.keys())


def _first(reader: Reader, app: App, wanted: set[SubjectKey], since: str) -> dict[SubjectKey, str]:
    """The first run after a time that holds each subject, or if that came much later, its first live one."""
    found = _holders(reader, runs_from(reader, app, {"status": "completed"}, since), wanted)
    for key in (each.subject_key for each in _standing(reader, app, wanted - found.keys())):
        history = (each.standing for each in reader.query(Past, keys.history(app.id, key), page_size=10))
        if first := next((each for each in history if each.updated_at >= since), None):
            found[key] = first.run_id
    return _kept(reader, found)


def _kept(reader: Reader, found: dict[SubjectKey, str]) -> dict[SubjectKey, str]:
    runs = reader.get_many(RunOutline, map(keys.run, set(found.values())))
    pruned = {run.id for run in runs if run.pruned_at}
    return {key: run_id for key, run_id in found.items() if run_id not in pruned}


def _standing(reader: Reader, app: App, wanted: set[SubjectKey]) -> list[Standing]:
    return reader.get_many(Standing, [keys.standing(app.id, key) for key in wanted if key])


def _holders(reader: Reader, runs: Iterator[Run], wanted: set[SubjectKey]) -> dict[SubjectKey, str]:
    """For each subject, the first of these runs that holds it."""

    def held(run: Run) -> set[SubjectKey]:
        named = wanted.intersection(matrix_of(reader, run).keys) if wanted != {None} else set()
        return named if run.batch else named | (wanted & {None})

    found: dict[SubjectKey, str] = {}
    runs, subjects = (run for run in islice(runs, _SEARCHED_RUNS) if not run.pruned_at), 0
    while (
        len(found) < len(wanted) and subjects < _SEARCHED_SUBJECTS and (batch := list(islice(runs, _AT_ONCE)))
    ):
        for run, own in zip(batch, in_parallel(held, batch), strict=True):
            found = dict.fromkeys(own, run.id) | found
        subjects += sum(run.summary.subjects for run in batch if run.summary)
    return found

"""Replay: one version's logic over the episodes of past runs, against what those runs decided."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from pydantic import BeforeValidator, Field

from decisis.core.compare.replay import ReplayRow, ReplaySummary, replay_run, summarize
from decisis.core.compare.rerun import left_out, require_resident
from decisis.core.refusals import NotFound
from decisis.core.shapes import Shape, StrictInput
from decisis.core.verdicts import Subject
from decisis.features.apps.models import App
from decisis.features.apps.versions import find_version, logic_of, require_active
from decisis.features.runs.lookup import Moment, Until, runs_of
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.trust.history import MAX_RUNS, RunCount, episodes, source_warnings
from decisis.store import keys
from decisis.store.reader import Reader


class Window(StrictInput):
    since: Moment | None = Field(default=None, alias="from")
    until: Until | None = Field(default=None, alias="to")
    run_ids: Annotated[list[str], Field(max_length=MAX_RUNS)] | None = Field(default=None, alias="runIds")


def _selector(value: object) -> object:
    if value == "active" or (type(value) in (int, str) and str(value).isascii() and str(value).isdigit()):
        return value
    raise ValueError('should be "active" or a version number')


class ReplayRequest(StrictInput):
    version_selector: Annotated[str | int, BeforeValidator(_selector)] = Field(alias="versionSelector")
    window: Window
    limit: RunCount = 100


class Replay(Shape):
    version: int
    results: list[ReplayRow]
    summary: ReplaySummary
    warnings: list[str]


def replay(reader: Reader, app: App, request: ReplayRequest) -> Replay:
    selector = request.version_selector
    version = require_active(app) if selector == "active" else find_version(reader, app, selector)
    logic = logic_of(reader, version)
    require_resident(logic, "The version")
    runs = list(islice(_in_window(reader, app, request.window), request.limit))
    frozen, pruned = [run for run in runs if run.episode_root], sum(bool(run.pruned_at) for run in runs)
    rows = [
        replay_run(
            logic, run.id, episode, _original(reader, run), run.model_dump()["decided_by"], batch=run.batch
        )
        for run, (_, episode) in zip(frozen, episodes(reader, frozen, 2 * len(logic.cards)), strict=True)
    ]
    return Replay(
        version=version.version,
        results=rows,
        summary=summarize(rows, len(runs) - len(frozen), pruned),
        warnings=source_warnings(reader, frozen, logic, "The version") + left_out(pruned),
    )


def _in_window(reader: Reader, app: App, window: Window) -> Iterable[Run]:
    if window.run_ids is None:
        return runs_of(reader, app, {"kind": "live"}, window.since, window.until)
    found = {
        run.id: run for run in reader.get_many(Run, map(keys.run, window.run_ids)) if run.app_id == app.id
    }
    for position, run_id in enumerate(window.run_ids):
        if run_id not in found:
            raise NotFound(f"window.runIds[{position}]: no such run of this app.")
    return sorted(found.values(), key=lambda run: run.id, reverse=True)


def _original(reader: Reader, run: Run) -> list[Subject] | None:
    return list(matrix_of(reader, run).subjects()) if run.matrix_root else None

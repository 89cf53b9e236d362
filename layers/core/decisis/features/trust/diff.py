"""The verdict diff: two versions over the same episodes."""

from typing import Any

from pydantic import Field

from decisis.core.access import Caller
from decisis.core.compare.diff import VerdictDiff, verdict_diff
from decisis.core.compiler.logic import Logic
from decisis.core.refusals import Invalid
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App
from decisis.features.apps.versions import find_version, logic_of, require_active
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.history import (
    DEFAULT_RUNS,
    RunCount,
    episodes,
    has_more_runs,
    pruned_warnings,
    sealed_runs,
    source_warnings,
)
from decisis.store.reader import Reader


class DiffRequest(StrictInput):
    content: dict[str, Any] | None = None
    candidate: str | int | None = Field(default=None, alias="candidateVersionId")
    baseline: str | int | None = Field(default=None, alias="baselineVersionId")
    last_n_runs: RunCount = Field(default=DEFAULT_RUNS, alias="lastNRuns")


def diff(reader: Reader, caller: Caller, app: App, request: DiffRequest) -> VerdictDiff:
    candidate = _candidate(reader, caller, app, request).logic
    baseline = (
        require_active(app) if request.baseline is None else find_version(reader, app, request.baseline)
    )
    return diff_over_history(reader, app, logic_of(reader, baseline), candidate, request.last_n_runs)


def diff_over_history(reader: Reader, app: App, baseline: Logic, candidate: Logic, count: int) -> VerdictDiff:
    runs, cards = sealed_runs(reader, app, count), len(baseline.cards) + len(candidate.cards)
    found = verdict_diff(baseline, candidate, episodes(reader, runs, cards))
    found.warnings += source_warnings(reader, runs, baseline, "The baseline")
    found.warnings += pruned_warnings(reader, app, count, runs)
    if count and has_more_runs(reader, app, count):
        found.warnings.append(
            f"Only the newest {count} runs were compared. A backtest takes the older ones too."
        )
    return found


def _candidate(reader: Reader, caller: Caller, app: App, request: DiffRequest) -> Candidate:
    if request.content is not None:
        if request.candidate is not None:
            raise Invalid("invalid_request", "body: takes content or candidateVersionId, not both.")
        return Candidate.of_content(reader, caller, app, request.content)
    if request.candidate is not None:
        return Candidate.of_version(reader, find_version(reader, app, request.candidate))
    return Candidate.of_draft(reader, app, "content or candidateVersionId")

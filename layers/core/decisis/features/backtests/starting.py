"""Starting a backtest. All that can be wrong with a request is refused here, before any job runs."""

from typing import Any

from pydantic import Field

from decisis import clock
from decisis.core import codec
from decisis.core.access import Caller
from decisis.core.backtest.labels import labels_logic, labels_of
from decisis.core.backtest.plan import compile_plan
from decisis.core.backtest.question import Labels, Question
from decisis.core.compare.rerun import renewed_tables
from decisis.core.ledger.stored_table import StoredTable
from decisis.core.refusals import Forbidden, Invalid
from decisis.core.shapes import StrictInput
from decisis.features.apps.models import App
from decisis.features.apps.versions import find_version, require_active, working_version
from decisis.features.backtests.models import CONTENT_FILE, Backtest, BacktestView, PinnedSide
from decisis.features.datasets.models import NOUNS
from decisis.features.reads.grants import check_sources
from decisis.features.runs.lookup import Moment, Until
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.table_refs import TableRef
from decisis.features.trust.tables import table_of, tables_of
from decisis.store.reader import Reader
from decisis.store.receipts import Once
from decisis.store.records import Wake
from decisis.store.scope import Scope

_LABELS_TRIED = 100


class Period(StrictInput):
    since: Moment | None = Field(default=None, alias="from")
    until: Until | None = Field(default=None, alias="to")


class BacktestRequest(Question):
    content: dict[str, Any] | None = None
    version: int | str | None = None
    baseline_version: int | str | None = None
    window: Period = Field(default_factory=Period)
    dry_runs: bool = Field(default=False, description="Whether dry runs count as history too.")


def start(scope: Scope, caller: Caller, app: App, request: BacktestRequest, once: Once) -> BacktestView:
    candidate = _candidate(scope, caller, app, request)
    named = request.baseline_version
    baseline = Candidate.of_version(
        scope, require_active(app) if named is None else find_version(scope, app, named)
    )
    question = Question.model_validate(request.model_dump(include=set(Question.model_fields)))
    compile_plan(baseline.logic, candidate.logic, question)
    since, until = request.window.since, request.window.until
    if since and until and since > until:
        raise Invalid("invalid_request", "window: from is after to.")
    backtest = new_backtest(scope, app, baseline, candidate, question, since)
    backtest.until = min(backtest.until, until or backtest.until)
    backtest.live_only = not request.dry_runs
    backtest.labels = _labels(scope, caller, app, request.labels) if request.labels else None
    if candidate.version is None:
        backtest.save_file(scope, CONTENT_FILE, codec.encode(candidate.logic.document))
    view = backtest.view(scope)
    scope.commit(Wake(backtest), once.receipt(view))
    return view


def new_backtest(
    reader: Reader, app: App, baseline: Candidate, candidate: Candidate, question: Question, since: str | None
) -> Backtest:
    """Over the runs until now, with both sides and their tables as they are now. It is not saved yet."""
    now, after = clock.now(), _pinned(reader, app, candidate)
    for name in renewed_tables(baseline.logic, candidate.logic):
        if name not in after.tables:
            read = candidate.logic.reads[name]
            version = f" with a version {read.version}" if read.version else ""
            message = f"{name}: there is no {NOUNS[read.kind]} '{read.ref}'{version} that this app may read."
            raise Invalid("source_not_found", message)
    return Backtest(
        id=clock.new_id(),
        app_id=app.id,
        created_at=now,
        since=since,
        until=now,
        baseline=_pinned(reader, app, baseline),
        candidate=after,
        question=question,
    )


def _candidate(reader: Reader, caller: Caller, app: App, request: BacktestRequest) -> Candidate:
    if request.content is not None:
        if request.version is not None:
            raise Invalid("invalid_request", "body: takes content or version, not both.")
        return Candidate.of_content(reader, caller, app, request.content)
    if request.version is not None:
        return Candidate.of_version(reader, find_version(reader, app, request.version))
    if request.sweep:
        return Candidate.of_version(reader, working_version(app))
    return Candidate.of_draft(reader, app, "content or version")


def _pinned(reader: Reader, app: App, side: Candidate) -> PinnedSide:
    return PinnedSide(
        version=side.version,
        content_hash=side.logic.content_hash,
        semantics=side.logic.semantics,
        granted_reads=side.granted,
        tables=tables_of(reader, app, side.logic, side.granted),
    )


def _labels(reader: Reader, caller: Caller, app: App, labels: Labels) -> TableRef:
    content = labels_logic(labels).content
    try:
        check_sources(reader, caller, app, content)
    except Forbidden as refusal:
        raise Forbidden(
            refusal.reason, f"labels.ref:{refusal.message.partition(':')[2]}", **refusal.details
        ) from None
    if (table := table_of(reader, app, content.contract.reads[0])) is None:
        raise Invalid("source_not_found", f"labels.ref: there is no reference table '{labels.ref}'.")
    stored = StoredTable(table.root, reader.fetch)
    list(labels_of(labels, stored.take(range(min(stored.head.size, _LABELS_TRIED))), clock.now()))
    return table

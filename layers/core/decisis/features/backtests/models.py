"""A backtest, as it is stored and shown."""

from typing import ClassVar

from pydantic import Field

from decisis import clock
from decisis.core import codec
from decisis.core.backtest.question import Question
from decisis.core.backtest.result import BacktestResult
from decisis.core.refusals import Conflict
from decisis.core.shapes import Failure, Shape
from decisis.features.apps.models import App
from decisis.features.shards.models import Walk, WalkProgress, WalkStatus
from decisis.features.trust.table_refs import TableRef
from decisis.store import keys
from decisis.store.pages import Page, PageQuery, page
from decisis.store.reader import Reader
from decisis.store.records import Listing
from decisis.store.scope import Scope

CONTENT_FILE, RESULT_FILE, FLIPS_FILE, GATE_FILE = "content.json", "result.json", "flips.parquet", "gate.json"


class SideView(Shape):
    """`version` is null for content that came with the request."""

    version: int | None
    content_hash: str


class PinnedSide(SideView):
    semantics: int
    granted_reads: list[str]
    tables: dict[str, TableRef]
    """The tables that it names, as they were at the start, for the runs that froze others."""


class BacktestWindow(Shape):
    since: str | None = Field(validation_alias="from", serialization_alias="from")
    to: str


class BacktestView(Shape):
    id: str
    app_id: str
    status: WalkStatus
    progress: WalkProgress
    baseline: SideView
    candidate: SideView
    window: BacktestWindow
    dry_runs: bool = False
    question: Question
    for_gate: bool
    created_at: str
    completed_at: str | None
    expires_at: str
    error: Failure | None
    result: BacktestResult | None = Field(default=None, exclude_if=lambda result: result is None)


class Backtest(Walk):
    KIND: ClassVar[str] = "backtest"

    baseline: PinnedSide
    candidate: PinnedSide
    question: Question
    labels: TableRef | None = None
    for_gate: bool = False

    def key(self) -> keys.Key:
        return keys.backtest(self.id)

    def listings(self) -> list[Listing]:
        return [Listing(keys.backtests(self.app_id).at(self.id))]

    @property
    def expired(self) -> bool:
        return self.files_expire_at <= clock.now()

    def view(self, reader: Reader) -> BacktestView:
        window = {
            "from": self.since and self.since[: len(self.until)],
            "to": self.until,
        }  # Without a run's id.
        shown = {"progress": self.progress(reader), "window": window, "expires_at": self.files_expire_at}
        return BacktestView.model_validate(self.model_dump() | shown | {"dry_runs": not self.live_only})

    def view_with_result(self, reader: Reader) -> BacktestView:
        view = self.view(reader)
        if self.status == "completed":
            view.result = BacktestResult.model_validate(codec.decode_stored(self.file(reader, RESULT_FILE)))
        return view

    def require_completed(self) -> None:
        if self.status != "completed":
            message = f"This backtest is {self.status}, so it has no flips."
            raise Conflict("backtest_not_completed", message, status=self.status)


def find_backtest(reader: Reader, backtest_id: str) -> Backtest | None:
    found = reader.get(Backtest, keys.backtest(backtest_id))
    return None if found is None or found.expired else found


def list_backtests(reader: Reader, app: App, query: PageQuery) -> Page[BacktestView]:
    kept = (
        each
        for each in reader.listed(Backtest, keys.backtests(app.id), after=query.after)
        if not each.expired
    )
    return page(kept, query.limit, lambda each: each.view(reader), lambda each: each.id)


def cancel(scope: Scope, backtest: Backtest) -> BacktestView:
    """Shards that have not started see it, and do nothing."""
    if not backtest.ended:
        scope.commit(backtest.end("cancelled"))
    if backtest.status != "cancelled":
        raise Conflict(
            "backtest_ended", f"This backtest is {backtest.status} already.", status=backtest.status
        )
    return backtest.view(scope)

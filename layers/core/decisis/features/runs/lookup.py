"""Finding runs: one by its id, or an app's, newest first."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from decisis import clock
from decisis.core.refusals import Conflict, NotFound
from decisis.core.shapes import Shape
from decisis.features.apps.models import App, Version
from decisis.features.runs.models import FanOut, Run, RunView, Status
from decisis.features.runs.outline import RunOutline
from decisis.store import keys
from decisis.store.pages import Limit, Offset, Query, fitting
from decisis.store.reader import Reader, Tags


def _stamp(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
        return clock.stamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        raise ValueError("should be an ISO 8601 time, such as 2027-01-31T09:00:00Z") from None


def _end_of_day(value: object) -> object:
    is_date = isinstance(value, str) and re.fullmatch(r"\d{4}-?\d\d-?\d\d", value)
    return f"{value}T23:59:59.999" if is_date else value


Moment = Annotated[str, AfterValidator(_stamp), Field(json_schema_extra={"format": "date-time"})]
Until = Annotated[Moment, BeforeValidator(_end_of_day)]
"""An inclusive upper bound, so a date alone takes in its whole day."""


class RunsQuery(Query):
    limit: Limit = 50
    offset: Offset = 0
    status: Status | None = None
    dry_run: bool | None = None
    since: Moment | None = Field(default=None, alias="from")
    until: Until | None = Field(default=None, alias="to")


class Runs(Shape):
    runs: list[RunView]
    total: int


def require_run(reader: Reader, run_id: str) -> Run:
    return reader.require(Run, keys.run(run_id), "run")


def run_of_app(reader: Reader, app: App, run_id: str) -> Run:
    run = require_run(reader, run_id)
    if run.app_id != app.id:
        raise NotFound("No such run.")
    return run


def runs_of(
    reader: Reader, app: App, where: Tags, since: str | None = None, until: str | None = None
) -> Iterator[Run]:
    return reader.follow(Run, reader.listings(keys.runs(app.id), where, since or "", until or ""))


def runs_from(reader: Reader, app: App, where: Tags, since: str) -> Iterator[Run]:
    """Oldest first."""
    return reader.listed(Run, keys.runs(app.id), where, after=since, descending=False)


def run_outlines(
    reader: Reader, app_id: str, where: Tags, since: str | None = None, until: str | None = None
) -> Iterator[RunOutline]:
    """Like `runs_of`, at a fraction of the cost. A bound may also be the `position` of a run."""
    return reader.follow(RunOutline, reader.listings(keys.runs(app_id), where, since or "", until or ""))


def open_runs(reader: Reader, app_id: str, where: Tags | None = None) -> Iterator[Run]:
    """Those that have not ended, oldest first."""
    return reader.listed(Run, keys.open_runs(app_id), where, descending=False)


def pending_fan_outs(reader: Reader, app_id: str, page_size: int = 200) -> Iterator[FanOut]:
    for span in keys.all_fan_outs(app_id):
        yield from reader.query(FanOut, span, page_size=page_size)


def view_with_values(reader: Reader, run: Run) -> RunView:
    view = run.view
    if view.rules and run.personal_cards:
        from decisis.features.runs.verdicts import rules_with_values  # It loads the compiler.

        view.rules = rules_with_values(reader, run, [0]).get(0, view.rules)
    return view


def views_of(reader: Reader, runs: Iterable[Run]) -> Iterator[RunView]:
    @cache
    def content_now(app_id: str, number: int) -> str | None:
        version = reader.get(Version, keys.version(app_id, number))
        return version.content_hash if version else None

    for run in runs:
        view = view_with_values(reader, run)
        view.other_content = run.dry_run and content_now(run.app_id, view.version) != view.content_hash
        yield view


def list_runs(reader: Reader, app: App, query: RunsQuery) -> Runs:
    kind = None if query.dry_run is None else "dry" if query.dry_run else "live"
    selection = (
        keys.runs(app.id),
        {"status": query.status, "kind": kind},
        query.since or "",
        query.until or "",
    )
    shown = islice(reader.listings(*selection), query.offset, query.offset + query.limit)
    views = views_of(reader, reader.follow(Run, shown))
    return Runs(runs=fitting(views, RunView.model_dump), total=reader.count(*selection))


def completed_run(reader: Reader, app: App, run_id: str | None) -> Run:
    """The run named, or else the latest completed one. Dry runs count."""
    run = (
        run_of_app(reader, app, run_id)
        if run_id
        else next(runs_of(reader, app, {"status": "completed"}), None)
    )
    if run is None:
        raise Conflict("no_completed_run", "This app has no completed run yet. Make a dry run first.")
    if run.status != "completed":
        raise Conflict("run_not_completed", f"This run is {run.status}, so it has no verdicts.")
    run.require_kept()
    return run

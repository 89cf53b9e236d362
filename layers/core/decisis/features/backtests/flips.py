"""A completed backtest's flips: as pages, as files, and one at a time with its reasons."""

from typing import Literal

from decisis.core.backtest.result import FlipRow
from decisis.core.backtest.selection import FlipSelection
from decisis.core.compiler.logic import Logic
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode
from decisis.core.refusals import NotFound
from decisis.core.verdicts import Verdict
from decisis.facts import flips
from decisis.features.backtests.deciding import Decider
from decisis.features.backtests.models import FLIPS_FILE, Backtest
from decisis.features.runs.export import Download, text_download
from decisis.features.runs.lookup import require_run
from decisis.features.shards.models import ShardRun
from decisis.store.backend import backend
from decisis.store.pages import Page, PageQuery, fitting, pagination_at
from decisis.store.reader import Reader

PARQUET = "application/vnd.apache.parquet"


class FlipsQuery(FlipSelection, PageQuery):
    format: Literal["json", "csv", "parquet"] = "json"


class ExplainedFlip(FlipRow):
    """A side that does not have the subject is null."""

    baseline: Verdict | None
    candidate: Verdict | None


def flips_page(reader: Reader, backtest: Backtest, query: FlipsQuery) -> Page[FlipRow]:
    with flips.opened(_file(reader, backtest), backtest.question) as all_flips:
        found = all_flips.page(query, query.position, query.limit + 1)
    shown = fitting(found[: query.limit], FlipRow.model_dump)
    pagination = pagination_at(query.position, len(shown), query.position + len(found), query.limit)
    return Page(data=shown, pagination=pagination)


def flips_download(reader: Reader, backtest: Backtest, query: FlipsQuery) -> Download:
    filename = f"flips-{backtest.id}.{query.format}"
    with flips.opened(_file(reader, backtest), backtest.question) as all_flips:
        data = all_flips.csv(query) if query.format == "csv" else all_flips.parquet(query)
    if query.format == "csv":
        return text_download(reader, filename, "text/csv; charset=utf-8", data)
    url = backend().transfers.offer_download(reader.workspace_id, filename, data, PARQUET)
    return Download(filename, PARQUET, url=url)


def explained_flip(reader: Reader, backtest: Backtest, flip_id: int) -> ExplainedFlip:
    """Its run is decided again on both sides, as the backtest decided it."""
    with flips.opened(_file(reader, backtest), backtest.question) as all_flips:
        flip = all_flips.one(flip_id) if flip_id <= flips.MAX_FLIPS else None
    if flip is None:
        raise NotFound("No such flip.")
    run, decider = require_run(reader, flip.run_id), Decider(reader, backtest)
    [past] = decider.past_runs(
        [ShardRun(run.id, run.episode_root, run.pinned.content_hash, run.pinned.semantics)]
    )
    before, after = decider.comparison.episodes(past)
    return ExplainedFlip(
        **dict(flip),
        baseline=_verdict(decider.plan.baseline.logic, before, flip, flip.from_outcome),
        candidate=_verdict(decider.plan.candidate.logic, after, flip, flip.to_outcome),
    )


def _file(reader: Reader, backtest: Backtest) -> bytes:
    backtest.require_completed()
    return backtest.file(reader, FLIPS_FILE)


def _verdict(logic: Logic, episode: Episode, flip: FlipRow, outcome: str) -> Verdict | None:
    if outcome == "absent":
        return None
    result = decide(logic, episode)
    return result.verdict(result.keys.index(flip.subject_key) if logic.batch else 0)

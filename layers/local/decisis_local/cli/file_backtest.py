"""A backtest over files, with no server."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from decisis.core.backtest.comparison import Comparison, PastRun
from decisis.core.backtest.labels import labels_logic, labels_of
from decisis.core.backtest.plan import Plan
from decisis.core.compare.rerun import moved_reads
from decisis.core.engine.episode import Source
from decisis.facts.counted import Label
from decisis.facts.totals import Totals, totals
from decisis.facts.writing import facts_file
from decisis_local.cli.episodes import Feed


def backtest_files(
    plan: Plan, feed: Feed, files: Sequence[Path], new_reads: Mapping[str, Source], labels: Path | None
) -> Totals:
    """Each file is a shard. `new_reads` are rows that only the candidate gets."""
    feed.sources = {name: _shared(source) for name, source in feed.sources.items()}
    renewed = {name: _shared(source) for name, source in new_reads.items()}
    comparison = Comparison(plan, (lambda read: None, lambda read: renewed.get(read.name)))
    comparison.notes.on_old_rows = [
        f"The candidate changes the source of the read '{name}'. Give its rows with --new-read {name}=FILE."
        for name in moved_reads(plan.baseline.logic, plan.candidate.logic)
        if name not in renewed
    ]
    ages = count()

    def runs(path: Path) -> Iterator[PastRun]:
        """Where each row is a run, the last row is the newest."""
        for run_id, episode in reversed(feed.runs(path, qualified=len(files) > 1)):
            yield PastRun(run_id, next(ages), episode)

    known = list(_labels(plan, feed, labels))
    shards = (facts_file(plan, comparison.facts(runs(path))) for path in reversed(files))
    return totals(plan, shards, comparison.notes, known)


def _shared(source: Source) -> Source:
    """Named like a stored table, so that stacked runs share it and it is typed once."""
    return replace(source, packed=uuid.uuid4().hex)


def _labels(plan: Plan, feed: Feed, path: Path | None) -> Iterator[Label]:
    if (labels := plan.question.labels) and path:
        [read] = labels_logic(labels).reads.values()
        yield from labels_of(
            labels, feed.source(read.model_copy(update={"index": [labels.key]}), path).table, feed.now
        )

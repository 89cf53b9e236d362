"""One flip of a backtest, with the reasons of both sides."""

from decisis.core.backtest.result import FlipRow
from decisis.core.compiler.logic import Logic
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode
from decisis.core.refusals import NotFound
from decisis.core.verdicts import Verdict
from decisis.facts import flips
from decisis.features.backtests.deciding import Decider
from decisis.features.backtests.flips import opened_flips
from decisis.features.backtests.models import Backtest
from decisis.features.runs.lookup import require_run
from decisis.features.runs.row_numbers import number_evidence
from decisis.features.shards.models import ShardRun
from decisis.store.reader import Reader


class ExplainedFlip(FlipRow):
    """A side that does not have the subject is null."""

    baseline: Verdict | None
    candidate: Verdict | None


def explained_flip(reader: Reader, backtest: Backtest, flip_id: int) -> ExplainedFlip:
    """Its run is decided again on both sides, as the backtest decided it."""
    with opened_flips(reader, backtest) as all_flips:
        flip = all_flips.one(flip_id) if flip_id <= flips.MAX_FLIPS else None
    if flip is None:
        raise NotFound("No such flip.")
    run, decider = require_run(reader, flip.run_id), Decider(reader, backtest)
    run.require_kept()
    [past] = decider.past_runs(
        [ShardRun(run.id, run.episode_root, run.pinned.content_hash, run.pinned.semantics)]
    )
    before, after = decider.comparison.episodes(past)
    baseline = _verdict(decider.plan.baseline.logic, before, flip, flip.from_outcome)
    candidate = _verdict(decider.plan.candidate.logic, after, flip, flip.to_outcome)
    for side, verdict in ((decider.plan.baseline, baseline), (decider.plan.candidate, candidate)):
        number_evidence(reader, run, side.logic, [verdict] if verdict else [])
    return ExplainedFlip(**dict(flip), baseline=baseline, candidate=candidate)


def _verdict(logic: Logic, episode: Episode, flip: FlipRow, outcome: str) -> Verdict | None:
    if outcome == "absent":
        return None
    result = decide(logic, episode)
    return result.verdict(result.keys.index(flip.subject_key) if logic.batch else 0)

"""What a backtest does in a shard, and at its end."""

from collections.abc import Iterator

from decisis.core import codec
from decisis.core.backtest.labels import labels_of
from decisis.core.backtest.notes import Notes
from decisis.core.backtest.plan import Plan
from decisis.core.backtest.result import BacktestResult
from decisis.core.backtest.selection import FlipSelection
from decisis.core.backtest.share import FlippedShare
from decisis.core.compare.cases import Answers
from decisis.core.compare.gate import LISTED
from decisis.core.compare.rerun import Rerun
from decisis.core.ledger.stored_episode import unpack_table
from decisis.core.refusals import TooLarge
from decisis.facts import flips
from decisis.facts.counted import Label, Reviewed
from decisis.facts.totals import totals
from decisis.facts.writing import facts_file
from decisis.features.apps.catalog import load_app
from decisis.features.backtests.deciding import Decider
from decisis.features.backtests.models import FLIPS_FILE, GATE_FILE, RESULT_FILE, Backtest
from decisis.features.reviews.models import Review
from decisis.features.runs.outline import RunOutline
from decisis.features.shards.cutting import shard_run
from decisis.features.shards.jobs import Work
from decisis.features.shards.models import Shard, ShardRun
from decisis.features.trust.acceptance import stored_set
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.cases import case_runs
from decisis.parallel import in_parallel
from decisis.ports.ledger import Missing
from decisis.store import keys
from decisis.store.scope import Scope

_FETCHED_TOGETHER = 16
_CASES_SECONDS = 300


def in_shard(scope: Scope, backtest: Backtest, shard: Shard) -> None:
    listed = shard.runs(scope, backtest)
    try:
        _decide_shard(scope, backtest, shard, listed)
    except Missing:  # Some were pruned since history was cut.
        runs = scope.get_many(RunOutline, [keys.run(run.id) for run in listed])
        _decide_shard(scope, backtest, shard, list(map(shard_run, runs)))


def _decide_shard(scope: Scope, backtest: Backtest, shard: Shard, runs: list[ShardRun]) -> None:
    decider = Decider(scope, backtest)
    facts = facts_file(decider.plan, decider.facts(runs, shard.first))
    backtest.save_file(scope, f"facts-{shard.name}.parquet", facts)
    backtest.save_file(scope, f"notes-{shard.name}.json", codec.encode(decider.comparison.notes.model_dump()))


def finish(scope: Scope, backtest: Backtest, shards: list[Shard]) -> None:
    plan, notes = Decider(scope, backtest).plan, Notes()
    for data in _files(scope, backtest, [f"notes-{shard.name}.json" for shard in shards]):
        notes.add(Notes.model_validate(codec.decode_stored(data)))
    facts = _files(scope, backtest, [f"facts-{shard.name}.parquet" for shard in shards])
    reviewed = () if backtest.for_gate else _reviewed(scope, backtest)
    result, flipped = totals(plan, facts, notes, _labels(scope, backtest), reviewed)
    _score_points(scope, backtest, plan, result)
    backtest.save_file(scope, FLIPS_FILE, flipped)
    backtest.save_file(scope, RESULT_FILE, codec.encode(result.model_dump()))
    if backtest.for_gate:
        with flips.opened(flipped, plan.question) as all_flips:
            share = FlippedShare.of_result(result, notes, all_flips.page(FlipSelection(), 0, LISTED))
        backtest.save_file(scope, GATE_FILE, codec.encode(share.model_dump()))


WORK = Work(Backtest, keys.backtest, in_shard, finish)


def _files(scope: Scope, backtest: Backtest, names: list[str]) -> Iterator[bytes]:
    for start in range(0, len(names), _FETCHED_TOGETHER):
        batch = names[start : start + _FETCHED_TOGETHER]
        yield from in_parallel(lambda name: backtest.file(scope, name), batch, _FETCHED_TOGETHER)


def _labels(scope: Scope, backtest: Backtest) -> Iterator[Label]:
    if backtest.question.labels and backtest.labels:
        table = unpack_table(backtest.labels.root, scope.fetch)
        yield from labels_of(backtest.question.labels, table, backtest.created_at)


def _reviewed(scope: Scope, backtest: Backtest) -> Iterator[Reviewed]:
    """The last answer on each subject of a run."""
    seen = set()
    for review in scope.listed(Review, keys.precedents(backtest.app_id)):
        if backtest.since and review.created_at < backtest.since.partition("#")[0]:
            return
        if review.settles and review.run_id and (review.run_id, review.subject_key) not in seen:
            seen.add((review.run_id, review.subject_key))
            yield review.run_id, review.subject_key, review.answer["outcome"]


def _score_points(scope: Scope, backtest: Backtest, plan: Plan, result: BacktestResult) -> None:
    """Give each point of a sweep its score on the acceptance set."""
    app = load_app(scope, backtest.app_id, deleted_too=True)
    if result.sweep is None or (stored := stored_set(scope, app)) is None:
        return
    candidate = Candidate(plan.candidate.logic, backtest.candidate.granted_reads)
    answers = [Answers(point.logic, stored.expected) for point in plan.points]
    try:
        for run in case_runs(scope, app, stored, candidate, len(candidate.logic.cards), _CASES_SECONDS):
            rerun = Rerun(run.episode)
            for each in answers:
                # The others start from the work of the first.
                each.offer(run, rerun if each is answers[0] else rerun.branch())
    except TooLarge:
        result.warnings.append("The runs of the acceptance set are too large to score each point on.")
        return
    for point, card in zip(result.sweep.points, map(Answers.scorecard, answers), strict=True):
        point.acceptance_score = card.score if card.evaluated else None

"""A version's decisions on frozen episodes, beside what happened at the time."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Literal

from decisis.core.compare.acceptance import share
from decisis.core.compare.flips import Pairs, alike
from decisis.core.compare.rerun import Rerun, require_resident
from decisis.core.compiler.logic import Logic
from decisis.core.engine.episode import Episode
from decisis.core.engine.result import Result
from decisis.core.refusals import Refusal
from decisis.core.shapes import Number, Shape
from decisis.core.verdicts import Outcome, Subject

_VERDICT = attrgetter("outcome", "decision", "auto")


class Original(Shape):
    """Outcome and decision are those of a single decision; a batch run has none of its own."""

    outcome: Outcome | None = None
    decision: str | None = None
    decided_by: dict[str, Any] | None = None


class ReplayedDecision(Shape):
    outcome: Outcome | None = None
    decision: str | None = None
    blocked_by: list[str]


class ReplayRow(Shape):
    run_id: str
    verdict: Literal["same", "changed", "original_missing", "replay_error", "erased"]
    """`erased` where all its subjects read an erased cell."""
    original: Original | None
    replayed: ReplayedDecision | None = None
    changed_subjects: int = 0
    erased_subjects: int = 0
    error: str | None = None


class ReplaySummary(Shape):
    replayed: int
    same: int
    changed: int
    original_missing: int
    replay_error: int
    skipped_no_package: int
    pruned: int
    """Those of the skipped runs that were pruned."""
    erased: int
    """Subjects, where the others count runs."""
    agreement_rate: Number | None


def replay_run(
    logic: Logic,
    run_id: str,
    episode: Episode,
    original: Sequence[Subject] | None,
    decided_by: dict[str, Any] | None,
    *,
    batch: bool,
) -> ReplayRow:
    """`original` is None for a run that froze its episode but never decided. `batch` is the run's."""
    require_resident(logic, "The version")
    then = None if original is None else Original(**_single_decision(original, batch), decided_by=decided_by)
    try:
        result = Rerun(episode).decide(logic)
    except Refusal as refusal:
        return ReplayRow(run_id=run_id, verdict="replay_error", original=then, error=refusal.message)
    erased = len(result.erased)
    if erased and erased == len(result.keys):
        return ReplayRow(run_id=run_id, verdict="erased", original=then, erased_subjects=erased)
    blocked_by = list(dict.fromkeys(block for ruling in result.rulings for block in ruling.blocked_by))
    now = ReplayedDecision(**_single_decision(result.subjects, logic.batch), blocked_by=blocked_by)
    if original is None:
        return ReplayRow(
            run_id=run_id, verdict="original_missing", original=None, replayed=now, erased_subjects=erased
        )
    changed = _changed(original, result, single=not (batch or logic.batch))
    return ReplayRow(
        run_id=run_id,
        verdict="changed" if changed else "same",
        original=then,
        replayed=now,
        changed_subjects=changed,
        erased_subjects=erased,
    )


def summarize(rows: Sequence[ReplayRow], skipped_no_package: int, pruned: int = 0) -> ReplaySummary:
    counts = Counter(row.verdict for row in rows)
    compared = counts["same"] + counts["changed"]
    return ReplaySummary(
        replayed=len(rows),
        same=counts["same"],
        changed=counts["changed"],
        original_missing=counts["original_missing"],
        replay_error=counts["replay_error"],
        skipped_no_package=skipped_no_package,
        pruned=pruned,
        erased=sum(row.erased_subjects for row in rows),
        agreement_rate=share(counts["same"], compared) if compared else None,
    )


def _changed(original: Sequence[Subject], result: Result, single: bool) -> int:
    """Replay asks whether the decision is the same. What follows from it is for the diff to compare."""
    keys = [subject.key for subject in original]
    pairs = Pairs.of_keys(keys, keys if single and keys else result.keys)
    return sum(
        then is None
        or at is None
        or _VERDICT(then) != _VERDICT(result.rulings[at])
        or not all(
            alike(then.outputs[name], result.values[name][at]) for name in result.values.keys() & then.outputs
        )
        for then, at in zip(pairs.old(original), pairs.after, strict=True)
        if at not in result.erased
    )


def _single_decision(subjects: Sequence[Subject], batch: bool) -> dict[str, Any]:
    if subjects and not batch:
        return {"outcome": subjects[0].outcome, "decision": subjects[0].decision}
    return {}

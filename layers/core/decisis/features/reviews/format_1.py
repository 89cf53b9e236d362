"""The state behind a review that format 1 raised, which knew of no chain of approvals."""

from decisis.core.content.models import Content
from decisis.core.controls.approvals import approval_steps
from decisis.core.controls.state import Inquiry, Step, SubjectState
from decisis.features.reviews.models import Review
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.standing.format_1 import completed
from decisis.features.standing.subjects import Standing
from decisis.store.scope import Scope


def state_behind(
    scope: Scope, run: Run, content: Content, review: Review, standing: Standing | None
) -> SubjectState:
    """The review stays the first step, and the approvals that it did not ask for follow it."""
    matrix = matrix_of(scope, run)
    subject = matrix.subject(matrix.keys.index(review.subject_key))
    steps = approval_steps(content, subject)
    if not (review.kind == "approval" and steps and steps[0].card == subject.review_card):
        steps.insert(0, Step(kind=review.kind))
    inquiry = Inquiry(cause="held" if review.origin == "run" else "override", steps=steps)
    if standing:
        return completed(scope, standing).model_copy(update={"inquiry": inquiry})
    assert run.decided_by, "only a completed run has subjects"
    return SubjectState(
        run_id=run.id,
        version=run.pinned.version,
        rows_hash=subject.rows_hash,
        outcome=subject.outcome,
        decision=subject.decision,
        outputs=subject.outputs,
        decided_by=run.decided_by,
        occasion=run.id,
        inquiry=inquiry,
    )

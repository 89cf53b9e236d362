"""One subject's part in a fan-out: its standing decision, its review and its acts."""

from dataclasses import dataclass, field

from decisis import clock
from decisis.core.content.models import Act, Content
from decisis.core.verdicts import Subject, Verdict
from decisis.features.reviews.models import Review
from decisis.features.reviews.raising import raised, subject_review
from decisis.features.runs.models import Run
from decisis.features.standing import acts
from decisis.features.standing.subjects import Standing
from decisis.store.records import Change

_MAX_LOCATORS = 100


@dataclass
class Step:
    position: int
    subject: Subject
    before: Standing | None
    after: Standing | None = None
    """None when the run leaves no standing decision for the subject."""
    replaced_review: str | None = None
    needs_review: bool = False
    acts: list[Act] = field(default_factory=list)

    @property
    def needs_verdict(self) -> bool:
        return self.needs_review or bool(self.acts)


def plan(run: Run, content: Content, position: int, subject: Subject, before: Standing | None) -> Step:
    step = Step(position, subject, before)
    if (
        before and before.run_id > run.id
    ):  # Ids sort by acceptance: a stale run changes nothing and never pays.
        return step
    if before and _person_stands(before, run, subject):
        step.after = before.model_copy(update={"run_id": run.id, "updated_at": clock.now()})
        return step
    if not subject.loose:
        step.after, step.replaced_review = (
            _standing(run, subject, before),
            before.review_id if before else None,
        )
    changed = step.after is not None and step.after.departs_from_acts
    step.needs_review = changed or (subject.held and content.fallback == "hold")
    step.acts = acts.unfired(content.contract.acts, subject.acts, step.after)
    return step


def changes_of(
    step: Step, run: Run, content: Content, verdict: Verdict | None, team_ids: dict[str, str]
) -> list[Change]:
    changes: list[Change] = []
    if verdict and step.needs_review:
        changes += raised(_review(step, run, content, verdict, team_ids), content.mode)
    if verdict and step.acts:
        changes += acts.fire(run, step.acts, _settlement(run, verdict), step.after)
    return [*changes, step.after, step.after.remembered()] if step.after else changes


def _person_stands(before: Standing, run: Run, subject: Subject) -> bool:
    same_case = before.rows_hash == subject.rows_hash and before.version == run.pinned.version
    return before.decided_by.type == "human" and same_case


def _standing(run: Run, subject: Subject, before: Standing | None) -> Standing:
    decided = {
        "run_id": run.id,
        "version": run.pinned.version,
        "outcome": subject.outcome,
        "decision": subject.decision,
        "outputs": subject.outputs,
        "decided_by": run.decided_by,
        "rows_hash": subject.rows_hash,
        "review_id": None,
        "approvers": None,
        "updated_at": clock.now(),
    }
    if before:
        return before.model_copy(update=decided)
    return Standing.model_validate(decided | {"app_id": run.app_id, "subject_key": subject.key})


def _review(step: Step, run: Run, content: Content, verdict: Verdict, team_ids: dict[str, str]) -> Review:
    review = subject_review(run, content, step.subject, verdict, step.after)
    # The name of a team that does not exist stays, so that its approvals wait and are not open to all.
    review.team_id = review.team_id and team_ids.get(review.team_id, review.team_id)
    if step.after:
        step.after.review_id, step.after.approvers = review.id, review.approvers
    return review


def _settlement(run: Run, verdict: Verdict) -> acts.Settlement:
    assert run.decided_by, "only a completed run has subjects"
    deciding = [rule for rule in verdict.rules if rule.outcome == verdict.outcome]
    locators = run.cited or [item.locator for rule in deciding for item in rule.evidence]
    reasons = "; ".join(f"{rule.rule_id} {rule.outcome}: {rule.explanation}" for rule in deciding)
    return acts.Settlement(
        occasion=run.id,
        subject_key=verdict.subject_key,
        decision=verdict.decision,
        outputs=verdict.outputs,
        decided_by=run.decided_by,
        evidence=list(dict.fromkeys(locators))[:_MAX_LOCATORS],
        rationale=run.rationale or reasons[:4000] or "No card applied.",
    )

"""The ways in which a task ends. Each ends its run in the same commit, so a run ends once."""

from typing import Annotated, Any

from pydantic import Field

from decisis import clock
from decisis.core.access import SYSTEM, Actor, Caller
from decisis.core.content.models import Share
from decisis.core.engine.decide import decide
from decisis.core.external.submission import accept_outside, undecided
from decisis.core.refusals import Invalid, TooLarge
from decisis.features.apps.catalog import load_app
from decisis.features.events.payloads import DecidedBy, Failure
from decisis.features.reviews.raising import exception
from decisis.features.runs import journal, sealing
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import frozen
from decisis.features.tasks.leases import Epoch, require_lease, serving_run
from decisis.features.tasks.models import Task, TaskStatus
from decisis.store.records import Change
from decisis.store.scope import Scope
from decisis.store.timers import Job

Prose = Annotated[str, Field(min_length=1, max_length=4000)]


_OUTCOME = (
    "For a single decision, {decision, ...outputs} as the output contract says. For a batch app, "
    "{subjects: [{subject_key, rule_outcomes, auto?, detail?}]} with every subject once. "
    "rule_outcomes maps a rule's id to passed, failed, indeterminate or not_applicable, "
    "and detail is {decision?, ...outputs}."
)


class Submission(Epoch):
    outcome: dict[str, Any] = Field(description=_OUTCOME)
    evidence: Annotated[list[str], Field(max_length=10_000)] = Field(default_factory=list)
    rationale: Prose
    confidence: Share | None = None
    service_version: Annotated[str, Field(max_length=200)] | None = None


class GivingUp(Epoch):
    reason: Prose


def submit(scope: Scope, caller: Caller, task: Task, submission: Submission) -> None:
    require_lease(caller, task, submission.execution_epoch)
    run = serving_run(scope, task)
    result = accept_outside(
        *frozen(scope, run), submission.outcome, submission.evidence, submission.confidence
    )
    run.rationale, run.cited = submission.rationale, submission.evidence[:100]
    task.submitted_at = clock.now()
    entry = journal.append(run, "task.submitted", caller.actor, **submission.model_dump())
    decider = DecidedBy(type="external_agent", label=caller.label)
    scope.commit(task.move_to("submitted"), entry, *sealing.completed(scope, run, result, decider))


def give_up(scope: Scope, caller: Caller, task: Task, given: GivingUp) -> None:
    require_lease(caller, task, given.execution_epoch)
    fault = Failure(reason="task_failed", message=f"The outside decider gave up: {given.reason}")
    _fall_back(scope, task, serving_run(scope, task), "failed", fault, caller.actor)


def on_timer(job: Job) -> None:
    """A lease has lapsed, or the SLA has."""
    if (task := job.record(Task)) is None:
        return
    scope = job.scope
    run = require_run(scope, task.run_id)
    if not run.dry_run and not load_app(scope, task.app_id, deleted_too=True).live:
        scope.commit(task.move_to("cancelled"), *sealing.cancelled(scope, run))
    elif task.sla_deadline_at <= clock.now():
        fault = Failure(reason="task_timed_out", message="No outside decider answered within the SLA.")
        _fall_back(scope, task, run, "timed_out", fault, SYSTEM)
    elif not task.leased:
        scope.commit(task.move_to("available"))


def _fall_back(scope: Scope, task: Task, run: Run, status: TaskStatus, fault: Failure, actor: Actor) -> None:
    entry = journal.append(run, f"task.{status}", actor, error=fault.model_dump())
    changes = _fallback(scope, run, fault)
    # A failed run raises its own exception as it fans out.
    if run.status == "completed" and not run.dry_run:
        changes += exception(run, fault)
    scope.commit(task.move_to(status), entry, *changes)


def _fallback(scope: Scope, run: Run, fault: Failure) -> list[Change]:
    logic, episode = frozen(scope, run)
    fallback = logic.content.fallback
    if fallback == "none":
        return sealing.failed(scope, run, fault)
    try:
        result = (decide if fallback == "rules" else undecided)(logic, episode)
        run.warnings.append(fault.message)
        return sealing.completed(scope, run, result, DecidedBy(type="rules", label=f"fallback: {fallback}"))
    except (Invalid, TooLarge) as refusal:
        return sealing.failed(scope, run, Failure(reason=refusal.reason, message=refusal.message))

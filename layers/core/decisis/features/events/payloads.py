"""What each event carries. `app` is the app's slug and `app_id` its UUID."""

from typing import Any, ClassVar

from decisis.core.shapes import Failure as Failure
from decisis.core.shapes import Shape
from decisis.core.verdicts import DecidedBy as DecidedBy
from decisis.core.verdicts import Summary


class Payload(Shape):
    event_type: ClassVar[str]


class AppPayload(Payload):
    app_id: str
    app: str


class RunPayload(AppPayload):
    run_id: str
    version: int


class RunCompleted(RunPayload):
    """A live run was decided."""

    event_type = "app.run.completed"
    status: str
    outcome: str | None
    decision: str | None
    decided_by: DecidedBy | None
    summary: Summary | None


class RunFailed(RunPayload):
    """A live run failed or was cancelled."""

    event_type = "app.run.failed"
    status: str
    error: Failure | None


class RunSealed(RunPayload):
    """A live run has its sealed record. Delivery only."""

    event_type = "app.run.sealed"
    status: str
    record_hash: str
    record_set_id: str | None
    subjects: int | None


class ActionExecute(RunPayload):
    """An act is due for a settled subject."""

    event_type = "app.action.execute"
    act: str
    subject_key: str | None
    decision: str
    outputs: dict[str, Any]
    decided_by: DecidedBy
    evidence: list[str]
    rationale: str
    idempotency_key: str


class TaskOffered(RunPayload):
    """An External run waits for its decider."""

    event_type = "app.decision_task.offered"
    task_id: str
    subject_count: int
    dry_run: bool


class ReviewPayload(AppPayload):
    review_id: str
    run_id: str | None
    subject_key: str | None
    kind: str
    question: str
    team_id: str | None


class ReviewRaised(ReviewPayload):
    """A review waits for a person."""

    event_type = "app.review.raised"


class ReviewResolved(ReviewPayload):
    """A review has its answer."""

    event_type = "app.review.resolved"
    values: dict[str, Any]
    resolved_by: DecidedBy


class ExceptionRaised(ReviewPayload):
    """A fault, such as a failed run or a failed task, raised a review."""

    event_type = "app.exception.raised"
    error: Failure


class VersionPayload(AppPayload):
    version: int
    content_hash: str


class VersionActivated(VersionPayload):
    """A version was published, or rolled back to."""

    event_type = "app.version.activated"
    previous_version: int | None


class VersionFetched(VersionPayload):
    """A hosted app's manifest changed. Nothing was activated."""

    event_type = "app.version_fetched"


class InstallSuspended(AppPayload):
    """An installed app stopped serving."""

    event_type = "app.install.suspended"
    reason: str


class InstallResumed(AppPayload):
    """An installed app serves again."""

    event_type = "app.install.resumed"


class SubscriptionSuspended(AppPayload):
    """An installed app's endpoint failed too often in a row and gets no more events."""

    event_type = "app.subscription.suspended"
    endpoint: str
    failures: int


class LogCheckpoint(Payload):
    """Once a day: the signed size and root of the workspace's log, for someone else to keep."""

    event_type = "log.checkpoint"
    size: int
    root: str
    at: str
    signature: str


PAYLOADS: dict[str, type[Payload]] = {
    payload.event_type: payload
    for payload in (
        RunCompleted,
        RunFailed,
        RunSealed,
        ActionExecute,
        TaskOffered,
        ReviewRaised,
        ReviewResolved,
        ExceptionRaised,
        VersionActivated,
        VersionFetched,
        InstallSuspended,
        InstallResumed,
        SubscriptionSuspended,
        LogCheckpoint,
    )
}

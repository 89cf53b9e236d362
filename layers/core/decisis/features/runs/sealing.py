"""The end of a run. Each function stores what is bulky, and returns the changes of the last commit."""

from typing import TYPE_CHECKING, Any

from decisis import clock
from decisis.core.access import SYSTEM
from decisis.core.proof.record import DecisionRecord
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import DecidedBy, Failure, RunCompleted, RunFailed, RunSealed
from decisis.features.runs import journal
from decisis.features.runs.answer_limits import require_readable
from decisis.features.runs.models import FanOut, Run, Status
from decisis.features.runs.signing import sign
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope

if TYPE_CHECKING:
    from decisis.core.engine.decide import Result


def completed(scope: Scope, run: Run, result: "Result", decided_by: DecidedBy) -> list[Change]:
    from decisis.core.ledger.stored_verdicts import pack_matrix

    matrix = pack_matrix(result)
    require_readable(matrix)
    scope.store(matrix.parts)
    run.matrix_root, run.summary, run.decided_by = matrix.root, result.summary, decided_by
    run.warnings += result.warnings
    if not run.batch:
        verdict = result.verdict(0)
        run.outcome, run.decision, run.outputs = verdict.outcome, verdict.decision, verdict.outputs
        run.auto, run.blocked_by = verdict.auto, verdict.blocked_by
        run.rules, run.reason_codes = verdict.rules, verdict.reason_codes
    return _ended(scope, run, "completed", matrix_hash=matrix.root, decided_by=decided_by.model_dump())


def failed(scope: Scope, run: Run, error: Failure) -> list[Change]:
    run.error = error
    return _ended(scope, run, "failed", error=error.model_dump())


def cancelled(scope: Scope, run: Run) -> list[Change]:
    run.error = Failure(reason="app_disabled", message="The app was disabled before this run was decided.")
    return _ended(scope, run, "cancelled", error=run.error.model_dump())


def _ended(scope: Scope, run: Run, status: Status, **data: Any) -> list[Change]:
    run.status, run.completed_at, run.progress = status, clock.now(), None
    changes: list[Change] = [run, journal.append(run, f"run.{status}", SYSTEM, **data)]
    if run.dry_run:
        return changes
    _seal(scope, run)
    about = (
        run.model_dump(include={"status", "outcome", "decision", "decided_by", "summary", "error"})
        | run.in_events
    )
    subjects = run.summary.subjects if run.batch and run.summary else None
    sealed = {"record_hash": run.record_hash, "record_set_id": run.matrix_root if run.batch else None}
    changes.append(emit((RunCompleted if status == "completed" else RunFailed).model_validate(about)))
    changes.append(emit(RunSealed.model_validate(about | sealed | {"subjects": subjects})))
    if status != "cancelled":  # A cancelled run decided nothing, and was no fault.
        changes.append(Wake(FanOut(app_id=run.app_id, run_id=run.id)))
    return changes


def _seal(scope: Scope, run: Run) -> None:
    hashes = {
        "episode_hash": run.episode_root,
        "matrix_hash": run.matrix_root,
        "workspace_id": scope.workspace_id,
    }
    record = DecisionRecord.model_validate(
        run.pinned.model_dump() | run.model_dump() | run.in_events | hashes
    )
    run.record_hash = scope.store_document(record.model_dump())
    run.seal = sign({"run_id": run.id, "record_hash": run.record_hash})

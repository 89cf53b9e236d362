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
from decisis.features.runs.pending_leaf import PendingLeaf
from decisis.features.runs.personal import storable
from decisis.features.runs.signing import sign
from decisis.store.records import Change, Wake
from decisis.store.scope import Scope

if TYPE_CHECKING:
    from decisis.core.engine.decide import Result

_FEW_KEYS = 50


def completed(
    scope: Scope, run: Run, result: "Result", decided_by: DecidedBy, *, fans_out: bool = True
) -> list[Change]:
    from decisis.core.ledger.stored_verdicts import pack_matrix

    matrix = pack_matrix(result)
    require_readable(matrix)
    scope.store(matrix.parts)
    run.matrix_root, run.summary, run.decided_by = matrix.root, result.summary, decided_by
    run.warnings += result.warnings
    if not run.batch:
        verdict = result.sole_verdict
        run.outcome, run.decision, run.outputs = verdict.outcome, verdict.decision, verdict.outputs
        run.auto, run.blocked_by = verdict.auto, verdict.blocked_by
        run.rules, run.reason_codes = storable(run, verdict.rules), verdict.reason_codes
    noted = {"matrix_hash": matrix.root, "decided_by": decided_by.model_dump()}
    work = FanOut(app_id=run.app_id, run_id=run.id, subject_keys=_few(result)) if fans_out else None
    return _ended(scope, run, "completed", noted, work)


def _few(result: "Result") -> list[str] | None:
    if len(result.keys) > _FEW_KEYS:
        return None
    lasting = [
        key for key, ruling in zip(result.keys, result.rulings, strict=True) if key and not ruling.loose
    ]
    return lasting if sum(map(len, lasting)) <= _FEW_KEYS * 40 else None


def failed(scope: Scope, run: Run, error: Failure) -> list[Change]:
    run.error = error
    work = FanOut(app_id=run.app_id, run_id=run.id, subject_keys=[])
    return _ended(scope, run, "failed", {"error": error.model_dump()}, work)


def cancelled(scope: Scope, run: Run) -> list[Change]:
    """It decided nothing and was no fault, so nothing follows from it."""
    run.error = Failure(reason="app_disabled", message="The app was disabled before this run was decided.")
    return _ended(scope, run, "cancelled", {"error": run.error.model_dump()}, None)


def _ended(
    scope: Scope, run: Run, status: Status, noted: dict[str, Any], work: FanOut | None
) -> list[Change]:
    run.status, run.completed_at, run.progress = status, clock.now(), None
    changes: list[Change] = [run, journal.append(run, f"run.{status}", SYSTEM, **noted)]
    if run.dry_run:
        return changes
    _seal(scope, run)
    changes.append(PendingLeaf.of(run))
    about = (
        run.model_dump(include={"status", "outcome", "decision", "decided_by", "summary", "error"})
        | run.in_events
    )
    subjects = run.summary.subjects if run.batch and run.summary else None
    sealed = {"record_hash": run.record_hash, "record_set_id": run.matrix_root if run.batch else None}
    changes.append(emit((RunCompleted if status == "completed" else RunFailed).model_validate(about)))
    changes.append(emit(RunSealed.model_validate(about | sealed | {"subjects": subjects})))
    return [*changes, Wake(work)] if work else changes


def _seal(scope: Scope, run: Run) -> None:
    assert run.journal_head and run.completed_at, "a run is sealed as it ends"
    record = DecisionRecord(
        run_id=run.id,
        workspace_id=scope.workspace_id,
        app_id=run.app_id,
        app=run.app_slug,
        version=run.pinned.version,
        published_by=run.pinned.published_by,
        semantics=run.pinned.semantics,
        content_hash=run.pinned.content_hash,
        episode_hash=run.episode_root,
        matrix_hash=run.matrix_root,
        journal_seq=run.journal_seq,
        journal_head=run.journal_head,
        status=run.status,
        trigger=run.trigger,
        caller=run.caller,
        decided_by=run.decided_by.model_dump() if run.decided_by else None,
        created_at=run.created_at,
        completed_at=run.completed_at,
        summary=run.summary,
        error=run.error.model_dump() if run.error else None,
    )
    run.record_hash = scope.store_document(record.model_dump())
    run.seal = sign({"run_id": run.id, "record_hash": run.record_hash})

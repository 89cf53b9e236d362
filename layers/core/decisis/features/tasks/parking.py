"""An External run parks its task and announces it, in the commit that makes the run wait."""

from decisis import clock
from decisis.core.access import SYSTEM
from decisis.core.compiler.logic import Logic
from decisis.core.engine.episode import Episode
from decisis.core.external.submission import package_records, subject_keys
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import TaskOffered
from decisis.features.runs import journal
from decisis.features.runs.models import Run
from decisis.features.tasks.models import Task
from decisis.store.records import Change


def parked(workspace_id: str, run: Run, logic: Logic, episode: Episode) -> list[Change]:
    terms, now = logic.content.external, clock.now()
    task = Task(
        id=clock.new_id(),
        customer_id=workspace_id,
        run_id=run.id,
        app_id=run.app_id,
        lease_seconds=terms.lease_seconds,
        sla_deadline_at=clock.later(terms.sla_seconds),
        record_count=len(package_records(logic, episode)),
        created_at=now,
        updated_at=now,
    )
    offer = TaskOffered(
        **run.in_events, task_id=task.id, subject_count=len(subject_keys(logic, episode)), dry_run=run.dry_run
    )
    run.status, run.task_id, run.progress = "awaiting_decision", task.id, None
    return [run, task, emit(offer), journal.append(run, "task.offered", SYSTEM, task_id=task.id)]

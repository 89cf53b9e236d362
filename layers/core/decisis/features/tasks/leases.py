"""Claiming, keeping and releasing a task. Each claim raises the epoch, fencing off earlier claimants."""

from typing import Annotated, Any

from pydantic import Field

from decisis import clock
from decisis.core.access import Caller
from decisis.core.content.models import parse_content
from decisis.core.refusals import Conflict
from decisis.core.shapes import Shape, StrictInput
from decisis.features.apps.catalog import load_app
from decisis.features.reviews.precedents import Precedent, newest
from decisis.features.runs import journal
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run
from decisis.features.tasks.models import Task, TaskView
from decisis.store.pages import cursor
from decisis.store.reader import Reader
from decisis.store.scope import Scope

PAGE_SIZE = 500
_PRECEDENTS = 10


class Epoch(StrictInput):
    execution_epoch: Annotated[int, Field(ge=0)]


class PackageHead(Shape):
    package_kind: str = "records"
    record_count: int
    page_size: int = PAGE_SIZE
    first_cursor: str = cursor(0)
    documents: list[Any] = Field(default_factory=list)


class Claim(Shape):
    task: TaskView
    output_contract: dict[str, Any]
    precedents: list[Precedent]
    package: PackageHead


def claim(scope: Scope, caller: Caller, task: Task) -> Claim:
    _require_open(task)
    if task.leased:
        raise Conflict("task_claimed", f"This task is claimed until {task.lease_expires_at}.")
    run = serving_run(scope, task)
    contract = parse_content(scope.document(run.pinned.content_hash)).effective_output_contract()
    precedents = newest(scope, task.app_id, _PRECEDENTS)
    task.execution_epoch += 1
    task.claimed_by, task.claimed_at = caller.id, clock.now()
    _extend(task)
    run.deciders = list(dict.fromkeys([*run.deciders, caller.user_id or caller.id]))
    scope.commit(
        task, run, journal.append(run, "task.claimed", caller.actor, execution_epoch=task.execution_epoch)
    )
    package = PackageHead(record_count=task.record_count)
    return Claim(task=task.view, output_contract=contract, precedents=precedents, package=package)


def heartbeat(scope: Scope, caller: Caller, task: Task, epoch: Epoch) -> None:
    require_lease(caller, task, epoch.execution_epoch)
    _extend(task)
    scope.commit(task)


def release(scope: Scope, caller: Caller, task: Task, epoch: Epoch) -> None:
    require_lease(caller, task, epoch.execution_epoch)
    run = require_run(scope, task.run_id)
    entry = journal.append(run, "task.released", caller.actor, execution_epoch=task.execution_epoch)
    scope.commit(task.move_to("available"), run, entry)


def require_lease(caller: Caller, task: Task, execution_epoch: int) -> None:
    _require_open(task)
    if task.claimed_by != caller.id or task.execution_epoch != execution_epoch or not task.leased:
        raise Conflict("stale_epoch", "You do not hold this task's lease at that epoch. Claim it again.")


def serving_run(reader: Reader, task: Task) -> Run:
    run = require_run(reader, task.run_id)
    if not run.dry_run:
        load_app(reader, task.app_id).require_live()
    return run


def _require_open(task: Task) -> None:
    if not task.open or task.sla_deadline_at <= clock.now():
        status = "timed_out" if task.open else task.status
        raise Conflict("task_closed", f"This task is {status}.", status=status)


def _extend(task: Task) -> None:
    task.move_to("claimed")
    task.heartbeat_at = clock.now()
    task.lease_expires_at = min(clock.later(task.lease_seconds), task.sla_deadline_at)

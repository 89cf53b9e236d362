"""A decision task, as it is stored and shown."""

from typing import Literal

from decisis import clock
from decisis.core.shapes import Shape
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Listing, Record, Timer

TaskStatus = Literal["available", "claimed", "submitted", "failed", "timed_out", "cancelled"]


class TaskView(Shape):
    id: str
    customer_id: str
    run_id: str
    app_id: str
    status: TaskStatus = "available"
    execution_epoch: int = 0
    lease_seconds: int
    claimed_by: str | None = None
    claimed_at: str | None = None
    lease_expires_at: str | None = None
    heartbeat_at: str | None = None
    sla_deadline_at: str
    submitted_at: str | None = None
    created_at: str
    updated_at: str


class Task(Record, TaskView):
    record_count: int

    def key(self) -> keys.Key:
        return keys.task(self.id)

    def listings(self) -> list[Listing]:
        return [Listing(keys.tasks(self.app_id).at(self.id), {"status": self.status})]

    def timer(self) -> Timer | None:
        return Timer("task", self.lease_expires_at or self.sla_deadline_at) if self.open else None

    @property
    def open(self) -> bool:
        return self.status in ("available", "claimed")

    @property
    def leased(self) -> bool:
        return self.status == "claimed" and (self.lease_expires_at or "") > clock.now()

    @property
    def view(self) -> TaskView:
        return TaskView.model_validate(self.model_dump())

    def move_to(self, status: TaskStatus) -> "Task":
        self.status, self.updated_at = status, clock.now()
        if status == "available":
            self.claimed_by = self.claimed_at = self.lease_expires_at = self.heartbeat_at = None
        return self


def require_task(reader: Reader, task_id: str) -> Task:
    return reader.require(Task, keys.task(task_id), "decision task")

"""Calls about a decision task."""

from decisis.edge.calls import Call, View
from decisis.features.tasks.models import Task, require_task


class TaskAccess(View):
    def load(self) -> None:
        self.task: Task = require_task(self.reader, self.request.path_parameters["task_id"])
        self.authorize(self.task.app_id)


class TaskCall(TaskAccess, Call):
    pass

"""Calls about a resource of an app. The resource is read, and the caller judged against its app."""

from decisis.edge.calls import Call, View
from decisis.features.reviews.inbox import require_review
from decisis.features.reviews.models import Review
from decisis.features.runs.finding import require_run
from decisis.features.runs.models import Run
from decisis.features.tasks.models import Task, require_task


class RunAccess(View):
    def load(self) -> None:
        self.run: Run = require_run(self.reader, self.request.path_parameters["run_id"])
        self.authorize(self.run.app_id)


class ReviewAccess(View):
    def load(self) -> None:
        self.review: Review = require_review(self.reader, self.request.path_parameters["review_id"])
        self.authorize(self.review.app_id)


class ReviewCall(ReviewAccess, Call):
    pass


class TaskAccess(View):
    def load(self) -> None:
        self.task: Task = require_task(self.reader, self.request.path_parameters["task_id"])
        self.authorize(self.task.app_id)


class TaskCall(TaskAccess, Call):
    pass

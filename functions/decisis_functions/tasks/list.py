from typing import Annotated

from pydantic import Field

from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.tasks.models import Task, TaskStatus, TaskView
from decisis.store import keys
from decisis.store.pages import CursorQuery, Page, at_most, page


class TasksQuery(CursorQuery):
    status: TaskStatus | None = None
    limit: Annotated[int, Field(ge=1), at_most(100)] = 50


@route("GET /v1/apps/{app_id}/decision-tasks", Tier.DECIDE, mcp="list_decision_tasks")
def handler(call: AppView, query: TasksQuery) -> Page[TaskView]:
    """List an External app's decision tasks, newest first."""
    tasks = call.reader.listed(Task, keys.tasks(call.app.id), {"status": query.status}, after=query.after)
    return page(tasks, query.limit, lambda task: task.view, lambda task: task.id)

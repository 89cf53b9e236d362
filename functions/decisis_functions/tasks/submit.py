from decisis.core.access import Tier
from decisis.edge.resources.tasks import TaskCall
from decisis.edge.route import HEAVY, Role, route
from decisis.features.tasks.closing import Submission, submit
from decisis.features.tasks.models import TaskView


@route(
    "POST /v1/decision-tasks/{task_id}/submit",
    Tier.DECIDE,
    role=Role.RUNNER,
    memory=HEAVY,
    mcp="submit_decision",
)
def handler(call: TaskCall, body: Submission) -> TaskView:
    """Decide a task. `outcome` must fit the output contract; `evidence` holds the package's locators."""
    submit(call.scope, call.caller, call.task, body)
    return call.task.view

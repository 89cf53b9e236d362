from decisis.core.access import Tier
from decisis.edge.resources.tasks import TaskCall
from decisis.edge.route import HEAVY, Role, route
from decisis.features.tasks.closing import GivingUp, give_up
from decisis.features.tasks.models import TaskView


@route(
    "POST /v1/decision-tasks/{task_id}/fail",
    Tier.DECIDE,
    role=Role.RUNNER,
    memory=HEAVY,
    mcp="fail_decision_task",
)
def handler(call: TaskCall, body: GivingUp) -> TaskView:
    """Give a task up. This raises a review and applies the app's fallback."""
    give_up(call.scope, call.caller, call.task, body)
    return call.task.view

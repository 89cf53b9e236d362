from decisis.core.access import Tier
from decisis.edge.resources.tasks import TaskCall
from decisis.edge.route import route
from decisis.features.tasks.leases import Epoch, release
from decisis.features.tasks.models import TaskView


@route("POST /v1/decision-tasks/{task_id}/release", Tier.DECIDE, mcp="release_decision_task")
def handler(call: TaskCall, body: Epoch) -> TaskView:
    """Hand a task back for another to claim."""
    release(call.scope, call.caller, call.task, body)
    return call.task.view

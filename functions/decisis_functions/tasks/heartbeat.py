from decisis.core.access import Tier
from decisis.edge.resources.tasks import TaskCall
from decisis.edge.route import route
from decisis.features.tasks.leases import Epoch, heartbeat
from decisis.features.tasks.models import TaskView


@route("POST /v1/decision-tasks/{task_id}/heartbeat", Tier.DECIDE, mcp="heartbeat_decision_task")
def handler(call: TaskCall, body: Epoch) -> TaskView:
    """Extend your lease, at most to the SLA's deadline."""
    heartbeat(call.scope, call.caller, call.task, body)
    return call.task.view

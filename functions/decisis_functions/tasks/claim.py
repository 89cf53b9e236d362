from decisis.core.access import Tier
from decisis.edge.resources.tasks import TaskCall
from decisis.edge.route import route
from decisis.features.tasks.leases import Claim, claim


@route("POST /v1/decision-tasks/{task_id}/claim", Tier.DECIDE, mcp="claim_decision_task")
def handler(call: TaskCall) -> Claim:
    """Take a task's lease. Later calls on the task carry the `execution_epoch` of this answer."""
    return claim(call.scope, call.caller, call.task)

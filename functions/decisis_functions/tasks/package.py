from decisis.core.access import Tier
from decisis.edge.resources.tasks import TaskAccess
from decisis.edge.route import HEAVY, route
from decisis.features.tasks.package import Package, PackageQuery, package_page


@route("GET /v1/decision-tasks/{task_id}/package", Tier.DECIDE, memory=HEAVY, mcp="read_decision_package")
def handler(call: TaskAccess, query: PackageQuery) -> Package:
    """Read the frozen records of a task that you hold. Each value has the locator to cite as evidence."""
    return package_page(call.reader, call.caller, call.task, query)

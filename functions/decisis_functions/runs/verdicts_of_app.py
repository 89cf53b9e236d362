from decisis.core.access import Tier
from decisis.edge.http import Reply
from decisis.edge.resources.runs import AppRunAccess
from decisis.edge.route import HEAVY, Role, route
from decisis.edge.verdicts import verdicts_reply
from decisis.features.runs.verdicts import Verdicts, VerdictsQuery


@route(
    "GET /v1/apps/{app_id}/runs/{run_id}/verdicts",
    Tier.READ,
    status=(200, 303),
    role=Role.WRITER,
    memory=HEAVY,
    gives=("text/csv",),
)
def handler(call: AppRunAccess, query: VerdictsQuery) -> Reply[Verdicts]:
    """Read a run's verdicts through its app, as a key that has a grant and no scopes must."""
    return verdicts_reply(call.reader, call.run, query)

from decisis.core.access import Tier
from decisis.edge.http import Reply
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import HEAVY, Role, route
from decisis.edge.verdicts import verdicts_reply
from decisis.features.runs.verdicts import Verdicts, VerdictsQuery


@route(
    "GET /v1/runs/{run_id}/verdicts",
    Tier.READ,
    status=(200, 303),
    role=Role.WRITER,
    memory=HEAVY,
    mcp="get_verdicts",
    gives=("text/csv",),
)
def handler(call: RunAccess, query: VerdictsQuery) -> Reply[Verdicts]:
    """Read a batch run's verdicts with their explanations and evidence.

    `format=csv` gives all that match as a file: in the answer, or behind a 303 when it is too large for one.
    """
    return verdicts_reply(call.reader, call.run, query)

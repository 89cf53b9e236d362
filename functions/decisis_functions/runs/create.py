from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.http import Reply
from decisis.edge.route import HEAVY, Role, route
from decisis.features.datasets.files import File
from decisis.features.deciding.recovery import start
from decisis.features.deciding.request import RunOptions, RunRequest, order_of
from decisis.features.runs.lookup import view_with_values
from decisis.features.runs.models import RunView


@route(
    "POST /v1/apps/{app_id}/runs",
    Tier.RUN,
    status=(201, 200, 202),
    role=Role.RUNNER,
    memory=HEAVY,
    mcp="run_app",
)
def handler(call: AppCall, body: RunRequest | File, query: RunOptions) -> Reply[RunView]:
    """Run the app: live on its active version or, with `dry_run`, on its draft and with no effects.

    The status is 201, or 202 if it is queued, or 200 if it repeats an idempotency key and its input.
    """
    order = order_of(call.reader, call.caller, body, query, call.request.headers)
    run, is_new = start(call.scope, call.app, order)
    status = 200 if not is_new else 202 if run.status in ("queued", "running") else 201
    return Reply(view_with_values(call.reader, run), status)

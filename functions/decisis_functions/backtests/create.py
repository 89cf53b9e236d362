from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, route
from decisis.features.backtests.models import BacktestView
from decisis.features.backtests.starting import BacktestRequest, start
from decisis.store.receipts import Once


@route("POST /v1/apps/{app_id}/backtests", Tier.OPERATE, status=202, memory=HEAVY, mcp="start_backtest")
def handler(call: AppCall, body: BacktestRequest, once: Once) -> BacktestView:
    """Compare a candidate, by default the draft, with the active version over all history, in the background.

    `sum` says how much moves, `by` where, and `labels` how those subjects turned out.
    """
    return start(call.scope, call.caller, call.app, body, once)

from decisis.core.access import Tier
from decisis.edge.resources.backtests import BacktestCall
from decisis.edge.route import route
from decisis.features.backtests.models import BacktestView, cancel


@route("POST /v1/apps/{app_id}/backtests/{backtest_id}/cancel", Tier.OPERATE, mcp="cancel_backtest")
def handler(call: BacktestCall) -> BacktestView:
    """Stop a backtest through its app."""
    return cancel(call.scope, call.backtest)

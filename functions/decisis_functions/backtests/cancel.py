from decisis.core.access import Tier
from decisis.edge.resources.backtests import BacktestCall
from decisis.edge.route import route
from decisis.features.backtests.models import BacktestView, cancel


@route("POST /v1/backtests/{backtest_id}/cancel", Tier.OPERATE)
def handler(call: BacktestCall) -> BacktestView:
    """Stop a backtest."""
    return cancel(call.scope, call.backtest)

from decisis.core.access import Tier
from decisis.edge.resources.backtests import BacktestAccess
from decisis.edge.route import route
from decisis.features.backtests.models import BacktestView


@route("GET /v1/apps/{app_id}/backtests/{backtest_id}", Tier.READ, mcp="get_backtest")
def handler(call: BacktestAccess) -> BacktestView:
    """Read a backtest through its app: its progress and, once it has completed, its result."""
    return call.backtest.view_with_result(call.reader)

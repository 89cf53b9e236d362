from decisis.core.access import Tier
from decisis.edge.resources.backtests import BacktestAccess
from decisis.edge.route import route
from decisis.features.backtests.models import BacktestView


@route("GET /v1/backtests/{backtest_id}", Tier.READ)
def handler(call: BacktestAccess) -> BacktestView:
    """Read a backtest: its progress and, once it has completed, its result."""
    return call.backtest.view_with_result(call.reader)

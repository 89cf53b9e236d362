from decisis.core.access import Tier
from decisis.edge.resources.backtests import BacktestAccess
from decisis.edge.route import HEAVY, route
from decisis.features.backtests.explaining import ExplainedFlip, explained_flip


@route(
    "GET /v1/apps/{app_id}/backtests/{backtest_id}/flips/{flip_id}",
    Tier.READ,
    memory=HEAVY,
    duckdb=True,
    mcp="explain_flip",
)
def handler(call: BacktestAccess, flip_id: int) -> ExplainedFlip:
    """Read one flip of a backtest through its app, with the verdict and explanations of each side."""
    return explained_flip(call.reader, call.backtest, flip_id)

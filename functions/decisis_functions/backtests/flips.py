from decisis.core.access import Tier
from decisis.core.backtest.result import FlipRow
from decisis.edge.downloads import download_reply
from decisis.edge.http import Reply
from decisis.edge.resources.backtests import BacktestAccess
from decisis.edge.route import HEAVY, Role, route
from decisis.features.backtests.flips import FlipsQuery, flips_download, flips_page
from decisis.store.pages import Page


@route(
    "GET /v1/backtests/{backtest_id}/flips",
    Tier.READ,
    status=(200, 303),
    role=Role.WRITER,
    memory=HEAVY,
    duckdb=True,
    gives=("text/csv",),
)
def handler(call: BacktestAccess, query: FlipsQuery) -> Reply[Page[FlipRow]]:
    """List the flips of a backtest, by move and segment, and in the order of a sum.

    `format=csv` or `parquet` gives all that match as a file, which may be behind a 303.
    """
    if query.format == "json":
        return Reply(flips_page(call.reader, call.backtest, query))
    return download_reply(flips_download(call.reader, call.backtest, query))

from decisis.core.access import Tier
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.backtests.models import BacktestView, list_backtests
from decisis.store.pages import Page, PageQuery


@route("GET /v1/apps/{app_id}/backtests", Tier.READ, mcp="list_backtests")
def handler(call: AppView, query: PageQuery) -> Page[BacktestView]:
    """List the app's backtests that have not expired, newest first, without their results."""
    return list_backtests(call.reader, call.app, query)

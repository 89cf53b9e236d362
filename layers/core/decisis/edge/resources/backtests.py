"""Calls about a backtest, which the path names by itself or under its app."""

from decisis.core.refusals import NotFound
from decisis.edge.calls import Call, View
from decisis.features.backtests.models import Backtest, find_backtest


class BacktestAccess(View):
    def load(self) -> None:
        under_app = "app_id" in self.request.path_parameters
        found = find_backtest(self.reader, self.request.path_parameters["backtest_id"])
        if found is None or (under_app and found.app_id != self._app_id):
            raise NotFound("No such backtest. It may have expired.")
        if not under_app:
            self.authorize(found.app_id)
        self.backtest: Backtest = found


class BacktestCall(BacktestAccess, Call):
    pass

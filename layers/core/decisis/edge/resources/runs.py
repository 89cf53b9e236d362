"""Calls about a run."""

from decisis.edge.calls import View
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Run


class RunAccess(View):
    def load(self) -> None:
        self.run: Run = require_run(self.reader, self.request.path_parameters["run_id"])
        self.authorize(self.run.app_id)

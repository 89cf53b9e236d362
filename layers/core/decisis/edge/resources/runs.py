"""Calls about a run."""

from decisis.edge.calls import PastAppView, View
from decisis.features.runs.lookup import require_run, run_of_app
from decisis.features.runs.models import Run


class RunAccess(View):
    def load(self) -> None:
        self.run: Run = require_run(self.reader, self.request.path_parameters["run_id"])
        self.authorize(self.run.app_id)


class AppRunAccess(PastAppView):
    """Through its app, as a key that has a grant and no scopes must read it."""

    def load(self) -> None:
        super().load()
        self.run: Run = run_of_app(self.reader, self.app, self.request.path_parameters["run_id"])

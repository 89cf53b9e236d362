from decisis.core.access import Tier
from decisis.core.compare.acceptance import Scorecard, score
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.runs.lookup import completed_run
from decisis.features.runs.verdicts import matrix_of
from decisis.features.trust.acceptance import require_set
from decisis.store.pages import Query


class CheckQuery(Query):
    run_id: str | None = None


@route("GET /v1/apps/{app_id}/acceptance/check", Tier.READ, memory=HEAVY, mcp="check_acceptance")
def handler(call: AppView, query: CheckQuery) -> Scorecard:
    """Score a completed run, by default the latest, against the app's acceptance set."""
    expected = require_set(call.reader, call.app).expected
    run = completed_run(call.reader, call.app, query.run_id)
    return score(expected, run.id, matrix_of(call.reader, run).subjects(), batch=run.batch)

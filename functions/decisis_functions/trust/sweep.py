from decisis.core.access import Tier
from decisis.core.compare.sweep import Sweep, SweepRequest, sweep
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.apps.versions import working_version
from decisis.features.trust.acceptance import stored_set
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.cases import runs_with_own_data
from decisis.features.trust.history import episodes, pruned_warnings, sealed_runs
from decisis.features.trust.pace import Pace


@route("POST /v1/apps/{app_id}/replay/sweep", Tier.OPERATE, memory=HEAVY, mcp="sweep")
def handler(call: AppView, body: SweepRequest) -> Sweep:
    """Decide recent runs again for each value of one parameter of the draft, or else the active version."""
    draft = Candidate.of_version(call.reader, working_version(call.app))
    logic, stored = draft.logic, stored_set(call.reader, call.app)
    runs = sealed_runs(call.reader, call.app, body.last_n_runs)
    history = episodes(call.reader, runs, len(logic.cards) + 2 * (body.steps or len(body.values or [])))
    own = runs_with_own_data(call.reader, call.app, stored, draft) if stored else ()
    found = sweep(logic, body, history, stored.expected if stored else None, Pace().require, own)
    found.warnings += pruned_warnings(call.reader, call.app, body.last_n_runs, runs)
    return found

from decisis.core.access import Tier
from decisis.core.compare.cases import CaseRun
from decisis.core.compare.strength import Strength, strength
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.apps.versions import working_version
from decisis.features.runs.lookup import completed_run
from decisis.features.trust.acceptance import require_set
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.cases import case_runs
from decisis.features.trust.history import episodes
from decisis.features.trust.pace import Pace


class StrengthRequest(StrictInput):
    run_id: str | None = None


@route("POST /v1/apps/{app_id}/acceptance/strength", Tier.OPERATE, memory=HEAVY, mcp="acceptance_strength")
def handler(call: AppView, body: StrengthRequest) -> Strength:
    """List small mistakes in the draft, or else the active version, that the acceptance set misses.

    They are tried on all the set's runs, or on the one that `run_id` names.
    """
    reader, app, pace = call.reader, call.app, Pace()
    stored, draft = require_set(reader, app), Candidate.of_version(reader, working_version(app))
    cards = 16 * len(draft.logic.cards)
    runs = [] if body.run_id else list(case_runs(reader, app, stored, draft, cards))
    if not runs:
        runs = [CaseRun(*each) for each in episodes(reader, [completed_run(reader, app, body.run_id)], cards)]
    return strength(draft.logic, stored.expected, runs, pace.require)

from decisis.core.access import Tier
from decisis.core.compare.strength import Strength, strength
from decisis.core.shapes import StrictInput
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.apps.versions import logic_of, working_version
from decisis.features.runs.lookup import completed_run
from decisis.features.trust.acceptance import require_expected
from decisis.features.trust.history import episodes
from decisis.features.trust.pace import Pace


class StrengthRequest(StrictInput):
    run_id: str | None = None


@route("POST /v1/apps/{app_id}/acceptance/strength", Tier.OPERATE, memory=HEAVY, mcp="acceptance_strength")
def handler(call: AppView, body: StrengthRequest) -> Strength:
    """List small mistakes in the draft, or else the active version, that the acceptance set misses."""
    expected, logic = (
        require_expected(call.reader, call.app),
        logic_of(call.reader, working_version(call.app)),
    )
    run = completed_run(call.reader, call.app, body.run_id)
    [(run_id, episode)] = episodes(call.reader, [run], 16 * len(logic.cards))
    return strength(logic, expected, run_id, episode, Pace().require)

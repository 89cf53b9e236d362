from decisis.core.access import Tier
from decisis.core.compare.acceptance import Scorecard
from decisis.edge.calls import AppView
from decisis.edge.route import HEAVY, route
from decisis.features.apps.versions import working_version
from decisis.features.trust.acceptance import require_set
from decisis.features.trust.candidate import Candidate
from decisis.features.trust.cases import AcceptanceTest, answers_of


@route("POST /v1/apps/{app_id}/acceptance/test", Tier.OPERATE, memory=HEAVY, mcp="test_acceptance")
def handler(call: AppView, body: AcceptanceTest) -> Scorecard:
    """Decide every acceptance case with `content`, or else the draft or the active version. It only reads."""
    stored = require_set(call.reader, call.app)
    if body.content is None:
        draft = Candidate.of_version(call.reader, working_version(call.app))
    else:
        draft = Candidate.of_content(call.reader, call.caller, call.app, body.content)
    return answers_of(call.reader, call.app, stored, draft).scorecard()

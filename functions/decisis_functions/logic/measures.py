from decisis.core.access import Tier
from decisis.core.backtest.proposals import ProposedMeasures, proposed_measures
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.apps.versions import VersionNumber, load_version, logic_of, working_version
from decisis.store.pages import Query


class MeasuresQuery(Query):
    version: VersionNumber | None = None


@route("GET /v1/apps/{app_id}/logic/measures", Tier.READ)
def handler(call: AppView, query: MeasuresQuery) -> ProposedMeasures:
    """Propose expressions for a backtest's `sum` and `by`, from a version or else the draft."""
    reader, app = call.reader, call.app
    version = load_version(reader, app, query.version) if query.version else working_version(app)
    return proposed_measures(logic_of(reader, version))

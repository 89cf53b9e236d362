from decisis.core.access import Tier
from decisis.edge.calls import AppCall
from decisis.edge.route import HEAVY, Role, route
from decisis.features.hosted.installing import unhosted
from decisis.features.lifecycle.switch import delete
from decisis.store.pages import Deleted, Query


class DeleteQuery(Query):
    drop_acts: bool = False


@route("DELETE /v1/apps/{app_id}", Tier.OWNER, role=Role.RUNNER, memory=HEAVY)
def handler(call: AppCall, query: DeleteQuery) -> Deleted:
    """Delete an app, and close its reviews. Its runs and records stay readable.

    While acts have yet to leave this is refused, unless `drop_acts` says to drop them and journal that.
    """
    along = unhosted(call.reader, call.app)
    delete(call.scope, call.caller.actor, call.app, *along, drop_acts=query.drop_acts)
    return Deleted(id=call.app.id)

from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import HEAVY, route
from decisis.features.datasets.files import File
from decisis.features.editing.profiles import (
    Profile,
    ProfileOptions,
    ProfileRequest,
    profile,
    requested_table,
)


@route("POST /v1/files/profile", Tier.CONFIGURE, memory=HEAVY)
def handler(call: View, body: ProfileRequest | File, query: ProfileOptions) -> Profile:
    """List the columns of a file or a stored table, with likely types, a likely key and sample values."""
    return profile(requested_table(call.reader, body, query.encoding))

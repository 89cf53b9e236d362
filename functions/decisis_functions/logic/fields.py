from decisis.core.access import Tier
from decisis.core.compiler.logic import FieldUse
from decisis.core.shapes import Shape
from decisis.edge.calls import AppView
from decisis.edge.route import route
from decisis.features.apps.versions import logic_of, working_version


class Fields(Shape):
    version: int
    fields: list[FieldUse]


@route("GET /v1/apps/{app_id}/logic/fields", Tier.READ)
def handler(call: AppView) -> Fields:
    """List the fields that the draft, or else the active version, declares or reads."""
    version = working_version(call.app)
    return Fields(version=version.version, fields=logic_of(call.reader, version).fields_used())

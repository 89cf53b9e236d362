from decisis.core.access import Tier
from decisis.edge.calls import View
from decisis.edge.route import route
from decisis.features.editing.translation import TranslationRequest, Translations, translate


@route("POST /v1/conditions", Tier.READ)
def handler(call: View, body: TranslationRequest) -> Translations:
    """Turn expressions into structured conditions and values, and those into expressions."""
    return translate(body)

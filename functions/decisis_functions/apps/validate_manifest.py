from typing import Any

from pydantic import RootModel

from decisis.core.access import Tier
from decisis.edge.route import route
from decisis.features.lifecycle.validation import Validation, validation


class Document(RootModel[Any]):
    """A manifest: content, with `slug`, `display_name` and `description` beside its keys."""


@route("POST /v1/apps/manifest/validate", Tier.PUBLIC, mcp="validate_manifest")
def handler(body: Document) -> Validation:
    """Check a manifest and compile its logic. Nothing is stored or fetched."""
    return validation(body.root)

"""The part of a catalog entry that comes from content, kept on the app so that the catalog reads none."""

from typing import Any

from decisis.core.content.models import Content
from decisis.store.receipts import MAX_IDEMPOTENCY_KEY

_SHOWN = {
    "mode",
    "triggers",
    "thresholds",
    "fallback",
    "display",
    "surface",
    "required_grants",
    "subscriptions",
    "subscriptions_endpoint",
    "identity",
    "requires",
    "allowed_origins",
}


def face_of(content: Content) -> dict[str, Any]:
    return content.model_dump(include=_SHOWN) | {
        "contract": {"reads": [], "acts": []} | content.contract.model_dump(exclude_unset=True),
        "output_contract": content.effective_output_contract(),
        "input_schema": {
            "type": "object",
            "properties": {
                "input": _embedded(content.input_contract or {"type": "object"}),
                "idempotency_key": {"type": "string", "maxLength": MAX_IDEMPOTENCY_KEY},
                "dry_run": {"type": "boolean"},
            },
        },
    }


def _embedded(schema: Any) -> Any:
    """The schema as a part of `input_schema`: its references to its own root follow it there."""
    if isinstance(schema, list):
        return [_embedded(each) for each in schema]
    if not isinstance(schema, dict) or "$id" in schema:
        return schema
    moved = {name: _embedded(each) for name, each in schema.items()}
    if isinstance(target := schema.get("$ref"), str) and (target == "#" or target.startswith("#/")):
        moved["$ref"] = "#/properties/input" + target[1:]
    return moved

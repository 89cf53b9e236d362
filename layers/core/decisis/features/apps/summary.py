"""The part of a catalog entry that comes from content, kept on the app so that the catalog reads none."""

from typing import TYPE_CHECKING, Any, Literal, NotRequired

from pydantic import with_config
from typing_extensions import TypedDict

from decisis.core.shapes import Shape
from decisis.store.receipts import MAX_IDEMPOTENCY_KEY

if TYPE_CHECKING:
    from decisis.core.content.models import Content

# The parts below name the keys that features go by, and keep the others as the content gave them.


@with_config(extra="allow")
class ReadSummary(TypedDict):
    name: str
    kind: str
    ref: NotRequired[str | None]
    version: NotRequired[int | None]


@with_config(extra="allow")
class ActSummary(TypedDict):
    name: str


class ContractSummary(TypedDict):
    reads: list[ReadSummary]
    acts: list[ActSummary]


@with_config(extra="allow")
class TriggersSummary(TypedDict):
    api: bool
    manual: bool
    data_product: NotRequired[bool]


class SurfaceSummary(TypedDict):
    embed: str
    scopes: list[str]
    context: list[str]
    url: str | None


class SlotSummary(TypedDict):
    slot: str
    kind: Literal["data_product", "reference_table", "database", "app"]
    description: str | None


class ContentSummary(Shape):
    mode: Literal["rules", "assisted", "external"]
    contract: ContractSummary
    output_contract: dict[str, Any]
    input_schema: dict[str, Any]
    triggers: TriggersSummary
    thresholds: dict[str, Any]
    fallback: str
    display: dict[str, Any] | None
    surface: SurfaceSummary
    required_grants: list[str]
    subscriptions: list[str]
    subscriptions_endpoint: str | None
    identity: dict[str, Any] | None
    requires: list[SlotSummary]
    allowed_origins: list[str]


def summary_of(content: "Content") -> ContentSummary:
    shown = content.model_dump(include=set(ContentSummary.model_fields)) | {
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
    return ContentSummary.model_validate(shown)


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

"""What a version asks of its workspace, in a form in which two versions can be compared."""

import re
from typing import TYPE_CHECKING, Any

from pydantic import Field

from decisis.core.shapes import Shape

if TYPE_CHECKING:
    from decisis.core.content.models import Content


class SlotRight(Shape):
    slot: str
    kind: str


class QueryRight(Shape):
    """A connection reaches a whole database, so what a version may read there is its query."""

    slot: str
    query: str


class Rights(Shape):
    required_grants: list[str] = Field(default_factory=list)
    requires: list[SlotRight] = Field(default_factory=list)
    queries: list[QueryRight] = Field(default_factory=list)
    surface_scopes: list[str] = Field(default_factory=list)
    surface_origins: list[str] = Field(default_factory=list)
    allowed_origins: list[str] = Field(default_factory=list)
    subscriptions: list[str] = Field(default_factory=list)
    subscriptions_endpoints: list[str] = Field(default_factory=list)

    @classmethod
    def asked_by(cls, content: "Content") -> "Rights":
        reads, surface, endpoint = content.contract.reads, content.surface, content.subscriptions_endpoint
        return cls(
            required_grants=sorted(set(content.required_grants)),
            requires=[SlotRight(slot=each.slot, kind=each.kind) for each in content.requires],
            queries=[QueryRight(slot=read.ref or "", query=read.query) for read in reads if read.query],
            surface_scopes=sorted(set(surface.scopes)),
            surface_origins=[origin_of(surface.url)] if surface.url else [],
            allowed_origins=sorted(set(map(origin_of, content.allowed_origins))),
            subscriptions=sorted(set(content.subscriptions)),
            subscriptions_endpoints=[endpoint] if endpoint else [],
        )

    def beyond(self, other: "Rights") -> "Rights":
        return Rights(**{kind: [x for x in rights if x not in getattr(other, kind)] for kind, rights in self})

    def by_kind(self) -> dict[str, Any]:
        """Only the kinds of which it holds any."""
        return self.model_dump(exclude_defaults=True)


def origin_of(address: str) -> str:
    """As a browser writes it in `Origin`."""
    scheme, _, rest = address.lower().partition("://")
    host = re.split(r"[/?#\\]", rest, maxsplit=1)[0]
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"

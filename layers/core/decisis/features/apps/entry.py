"""An app as the catalog shows it."""

from typing import Any, Literal

from decisis.core import codec
from decisis.core.shapes import Shape
from decisis.features.apps.models import App, InstallStatus


class Endpoints(Shape):
    mcp_tool: str
    rest: str


class CatalogEntry(Shape):
    app_id: str
    id: str
    slug: str
    display_name: str
    description: str | None
    version: int | None
    content_hash: str | None
    mode: str
    enabled: bool
    display_icon: str | None
    nav_pinned: bool
    nav_pinned_at: str | None
    trigger_floor_at: str | None
    created_at: str
    updated_at: str
    contract: dict[str, Any]
    output_contract: dict[str, Any]
    input_schema: dict[str, Any]
    triggers: dict[str, Any]
    thresholds: dict[str, Any]
    fallback: str
    display: dict[str, Any] | None
    endpoints: Endpoints
    surface: dict[str, Any]
    required_grants: list[str]
    subscriptions: list[str]
    subscriptions_endpoint: str | None
    source: Literal["pushed", "hosted"]
    manifest_url: str | None
    install_status: InstallStatus | None
    identity: dict[str, Any] | None
    requires: list[dict[str, Any]]
    allowed_origins: list[str]


def short_id(app_id: str) -> str:
    return "app_" + codec.sha256(app_id.encode())[:16]


def entry(app: App) -> CatalogEntry:
    return CatalogEntry.model_validate(
        app.model_dump(exclude={"summary"})
        | app.summary.model_dump()
        | {
            "app_id": short_id(app.id),
            "version": app.active and app.active.version,
            "content_hash": app.active and app.active.content_hash,
            "nav_pinned": app.nav_pinned_at is not None,
            "endpoints": {"mcp_tool": "app_" + app.slug.replace("-", "_"), "rest": f"/v1/apps/{app.id}"},
            "surface": {**app.summary.surface, "url": _surface_url(app)},
            "source": "hosted" if app.manifest_url else "pushed",
            "install_status": app.install and app.install.status,
        }
    )


def fingerprint(app: App) -> str:
    """What the catalog's ETag covers of one app."""
    content_hash = app.active and app.active.content_hash
    shown = [app.enabled, app.nav_pinned_at, app.display_name, app.display_icon, _surface_url(app)]
    return codec.digest([app.id, content_hash, *shown, app.install and app.install.status])[:16]


def _surface_url(app: App) -> str | None:
    """A surface is offered only while its version is in force."""
    installed = app.manifest_url is None or (app.install and app.install.status == "active")
    return app.summary.surface["url"] if app.active and installed else None

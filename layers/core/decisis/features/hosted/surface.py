"""The short-lived token with which an app's own page acts for the person who has it open."""

from decisis.core import access
from decisis.core.access import Caller, Tier
from decisis.core.shapes import Shape
from decisis.features.access.app_tokens import surface_token
from decisis.features.apps.models import App
from decisis.features.apps.rights import origin_of
from decisis.features.apps.versions import require_active
from decisis.store.scope import Scope

_LEAST_TIER = {"apps:read": Tier.READ, "apps:operate": Tier.RUN}


class SurfaceSession(Shape):
    token: str
    expires_at: str
    app_id: str
    scopes: list[str]
    allowed_origins: list[str]
    url: str | None
    embed: str
    context: list[str]


def open_session(scope: Scope, person: Caller, app: App) -> SurfaceSession:
    """The face is the active version's, so it holds nothing that is not approved."""
    app.require_installed()
    require_active(app)
    surface = app.summary.surface
    scopes = [
        name for name, tier in _LEAST_TIER.items() if name in surface["scopes"] and access.may(person, tier)
    ]
    origins = sorted(set(map(origin_of, app.summary.allowed_origins)))
    token, credential = surface_token(person, app.id, scopes, origins)
    scope.commit(credential)
    return SurfaceSession.model_validate(
        surface | credential.model_dump() | {"token": token, "allowed_origins": origins}
    )

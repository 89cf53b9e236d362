"""The verdict on a caller and a route, as the authorizer hands it to the handler."""

from collections.abc import Mapping
from typing import Any, Literal

from decisis.core import access, codec
from decisis.core.access import Caller, Need, Tier
from decisis.core.refusals import Forbidden, Unauthenticated
from decisis.core.shapes import Shape
from decisis.features.apps.catalog import resolve_app_id
from decisis.store.reader import Reader

_RESOURCES_OF_AN_APP = ("{run_id}", "{task_id}", "{review_id}", "{candidate_id}", "{backtest_id}")


class Refused(Shape):
    reason: str
    message: str
    details: dict[str, Any]


class Admission(Shape):
    caller: Caller
    app_id: str | None = None
    """The UUID of the app in the path, when there is such an app."""
    refused: Refused | None = None

    def to_context(self) -> dict[str, str]:
        return {"admission": codec.encode(self.model_dump()).decode()}

    @classmethod
    def of_event(cls, event: Mapping[str, Any]) -> "Admission":
        text = (event["requestContext"].get("authorizer") or {}).get("admission")
        if not text:
            raise Unauthenticated("unauthenticated", "The request did not pass the authorizer.")
        return cls.model_validate(codec.decode_stored(text))

    def enforce(self) -> None:
        if self.refused:
            raise Forbidden(self.refused.reason, self.refused.message, **self.refused.details)


def app_found_via(path: str) -> Literal["path", "resource"] | None:
    if "{app_id}" in path:
        return "path"
    return "resource" if any(parameter in path for parameter in _RESOURCES_OF_AN_APP) else None


def admit(caller: Caller, tier: Tier, path: str, path_parameters: Mapping[str, str]) -> Admission:
    """Judge a call of the route whose path template is `path`."""
    via = app_found_via(path)
    app_id = None
    if via == "path" and caller.workspace_id:
        app_id = resolve_app_id(Reader(caller.workspace_id), path_parameters["app_id"])
    refusal = access.refusal(caller, Need(tier, via, app_id))
    refused = refusal and Refused(reason=refusal.reason, message=refusal.message, details=refusal.details)
    return Admission(caller=caller, app_id=app_id, refused=refused)

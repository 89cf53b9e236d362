"""What a handler receives: the caller, and its workspace's data. A view cannot write; a call can."""

from functools import cached_property

from decisis.core import access
from decisis.core.access import Need, Tier
from decisis.edge.admission import Admission
from decisis.edge.http import Request
from decisis.features.apps.catalog import load_app
from decisis.features.apps.models import App
from decisis.store.reader import SHARED, Reader
from decisis.store.scope import Scope


class View:
    def __init__(self, request: Request, admission: Admission, tier: Tier) -> None:
        self.request = request
        self.caller = admission.caller
        self._app_id = admission.app_id
        self._tier = tier
        self.load()

    def load(self) -> None:
        """Read what the path names, before the handler runs."""

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.caller.workspace_id or SHARED)

    def authorize(self, app_id: str) -> None:
        """Judge the call again, now that a resource has shown which app it is about."""
        access.require(self.caller, Need(self._tier, "resource", app_id))


class Call(View):
    @cached_property
    def scope(self) -> Scope:
        return Scope(self.reader.workspace_id)


class AppView(View):
    deleted_too = False

    def load(self) -> None:
        self.app: App = load_app(self.reader, self._app_id, deleted_too=self.deleted_too)


class AppCall(AppView, Call):
    pass


class PastAppView(AppView):
    """For an app's history, which outlives the app."""

    deleted_too = True

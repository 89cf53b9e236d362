import pytest

from tests.api.hosted.publisher import HostedApp, Publisher, table
from tests.harness.apps import ok
from tests.harness.receiver import Receiver


@pytest.fixture
def publisher():
    with Publisher() as serving:
        serving.offer()
        yield serving


@pytest.fixture
def endpoint():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def pending(workspace, api, publisher):
    """Registered, with its slot bound to a table whose limit is 100."""
    app = HostedApp(workspace, publisher.register(api), publisher)
    app.table_id = table(api, "ours", 100)
    ok(app.post("/install", bindings={"limits": "ours"}), 201)
    return app


@pytest.fixture
def app(stack, pending):
    pending.approval = ok(pending.as_owner("approve"))
    pending.service = stack.client(pending.approval["service_key"])
    return pending

import pytest

from tests.api.access.cast import Cast
from tests.harness.apps import bus_events
from tests.harness.model import ScriptedModel


@pytest.fixture
def cast(stack, workspace):
    return Cast(stack, workspace)


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr("decisis.outbound.model.PAUSES", (0, 0))
    with ScriptedModel(500) as scripted:
        yield scripted.configure(monkeypatch)


@pytest.fixture
def events(stack, aws_calls):
    def published(event_type):
        stack.drain()
        return bus_events(aws_calls, event_type)

    return published

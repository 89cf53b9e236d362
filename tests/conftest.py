"""Fixtures for all tests. Those of the stack import it when first used, so that pure tests start quickly."""

import os
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
import time_machine

from decisis_local.stack.environment import isolate_from_aws

isolate_from_aws("not-a-secret")
for name in [name for name in os.environ if name.startswith("DECISIS_")]:
    del os.environ[name]


@pytest.fixture(scope="session")
def shared():
    """The folder of reference material and real data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared, which holds the reference and the real data, is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def process_stack(tmp_path_factory):
    """The one stack of this process. Fixtures that outlive a test use this; tests use `stack`."""
    from tests.harness.stack import Stack

    with Stack.open(tmp_path_factory.mktemp("stack")) as opened:
        yield opened


@pytest.fixture
def stack(process_stack):
    """The local stack with its pump off. The test fails if a function makes a call that its role forbids."""
    yield process_stack
    process_stack.forget_pending_work()
    denied = process_stack.aws.take_denied()
    assert not denied, f"The template's roles do not allow: {denied}"


@pytest.fixture
def workspace(stack):
    return stack.workspace()


@pytest.fixture
def api(workspace):
    """A client with the workspace's key, which has the scopes read and write."""
    return workspace.api


@pytest.fixture
def owner(workspace):
    """A client with the session of the workspace's owner."""
    return workspace.owner


@pytest.fixture
def travel():
    """`travel(seconds)` moves the clock of this process on, and it keeps ticking."""
    with time_machine.travel(datetime.now(UTC), tick=True) as traveller:
        yield traveller.shift


@pytest.fixture
def aws_calls(stack):
    """A list of every `AwsCall` that a function makes. Clear it before the step that is counted."""
    calls = []
    with stack.aws.intercepting(lambda call, proceed: calls.append(call) or proceed()):
        yield calls


@pytest.fixture
def faults(stack, monkeypatch):
    from tests.harness.faults import Faults

    injected = Faults(stack, monkeypatch)
    with stack.aws.intercepting(injected.intercept):
        yield injected


@pytest.fixture
def served(tmp_path):
    """A real `decisis serve` in a process of its own."""
    from tests.harness.served import Served

    with closing(Served(tmp_path / "data")) as server:
        yield server

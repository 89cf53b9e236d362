"""Fixtures for all tests. Those of the stack import it when first used, so that pure tests start quickly."""

import os
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest
import time_machine

from decisis_local.stack.environment import isolate_from_aws

isolate_from_aws()
for name in [name for name in os.environ if name.startswith("DECISIS_")]:
    del os.environ[name]

_SEEING_AWS = {"aws_calls", "faults"}


def pytest_addoption(parser):
    parser.addoption(
        "--backend", choices=["embedded", "aws"], default="embedded", help="What `stack` runs on."
    )


@pytest.fixture(scope="session")
def shared():
    """The folder of reference material and real data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared, which holds the reference and the real data, is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def stacks(tmp_path_factory):
    """`stacks(name)` is this process's one stack on that back end, which functions then use."""
    with ExitStack() as held:

        @cache
        def opened(name):
            if name == "aws":
                from tests.harness.moto_stack.stack import AwsStack as Kind
            else:
                from tests.harness.stack import EmbeddedStack as Kind
            return held.enter_context(Kind.open(tmp_path_factory.mktemp(name)))

        yield lambda name: opened(name).activate()


@pytest.fixture(scope="module")
def process_stack(request, stacks):
    """For fixtures that outlive a test. Tests use `stack`."""
    return stacks("aws" if request.node.get_closest_marker("aws") else request.config.getoption("backend"))


@pytest.fixture
def backend_name(request):
    sees_aws = request.node.get_closest_marker("aws") or _SEEING_AWS.intersection(request.fixturenames)
    return "aws" if sees_aws else request.config.getoption("backend")


@pytest.fixture
def stack(stacks, backend_name):
    """A stack whose workers rest. On moto, the test fails if a function oversteps its role."""
    chosen = stacks(backend_name)
    yield chosen
    chosen.forget_pending_work()
    denied = chosen.aws.take_denied() if backend_name == "aws" else []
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

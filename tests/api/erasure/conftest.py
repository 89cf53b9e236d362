import pytest

from tests.harness.stack import EmbeddedStack


@pytest.fixture(scope="session")
def small_stack(tmp_path_factory):
    """With a data folder of its own, since searching that of all other tests would take long."""
    with EmbeddedStack.open(tmp_path_factory.mktemp("erasure")) as own:
        yield own


@pytest.fixture
def stack(stack, backend_name, request):
    if backend_name == "aws":
        yield stack
        return
    own = request.getfixturevalue("small_stack").activate()
    yield own
    own.forget_pending_work()
    stack.activate()

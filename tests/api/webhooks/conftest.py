import pytest

from tests.harness.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as listening:
        yield listening

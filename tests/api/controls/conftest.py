import pytest

from tests.api.controls.payables import Office
from tests.harness.receiver import Receiver


@pytest.fixture
def office(stack, workspace):
    with Receiver() as receiver:
        yield Office(stack, workspace, receiver)

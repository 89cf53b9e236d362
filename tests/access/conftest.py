import pytest

from tests.access.cast import Cast


@pytest.fixture
def cast(stack, workspace):
    return Cast(stack, workspace)

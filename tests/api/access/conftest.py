import pytest

from tests.api.access.cast import Cast


@pytest.fixture
def cast(stack, workspace):
    return Cast(stack, workspace)

import pytest

from tests.api.access.conftest import cast  # noqa: F401


@pytest.fixture
def client_id(cast):  # noqa: F811
    return cast.register()["client_id"]

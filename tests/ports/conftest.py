"""The contract of the ports. Every test here runs on both back ends."""

import pytest


@pytest.fixture(params=["embedded", "aws"])
def backend_name(request):
    return request.param

import pytest

from decisis_local.stack.functions import functions_of
from decisis_local.stack.template import Template


@pytest.fixture(scope="session")
def template():
    return Template.load()


@pytest.fixture(scope="session")
def functions(template):
    return functions_of(template)

import random
import socket
from urllib.parse import urlsplit

import pytest

from decisis.outbound import guard
from tests.system.fuzz.prober import OPERATIONS, Prober

QUICK_OPERATIONS = 30


def pytest_addoption(parser):
    parser.addoption("--full-fuzz", action="store_true", help="Send far more bad input to each route.")


def pytest_generate_tests(metafunc):
    """By default each test takes a seeded sample of the operations that have something to get wrong."""
    if "operation" not in metafunc.fixturenames:
        return
    labels = list(OPERATIONS)
    if not metafunc.config.getoption("full_fuzz", False):
        takers = [label for label in labels if OPERATIONS[label].body or OPERATIONS[label].query]
        labels = sorted(random.Random(metafunc.function.__name__).sample(takers, QUICK_OPERATIONS))
    metafunc.parametrize("operation", [OPERATIONS[label] for label in labels], ids=labels)


def pytest_terminal_summary(terminalreporter):
    reports = [each for each in terminalreporter.getreports("") if each.when == "teardown"]
    counts = [value for each in reports for name, value in each.user_properties if name == "requests"]
    if counts:
        terminalreporter.write_line(f"{sum(counts)} requests with generated or bad input")


@pytest.fixture
def full(pytestconfig):
    return pytestconfig.getoption("full_fuzz", False)


@pytest.fixture
def sealed_off(stack, monkeypatch):
    """No name resolves, and no socket reaches anything but the stack. The test fails if one tries."""
    own = urlsplit(stack.url)
    tried, connect = [], socket.socket.connect

    def resolve(host):
        if host != own.hostname:
            raise socket.gaierror
        return [host]

    def only_to_the_stack(address):
        if tuple(address[:2]) != (own.hostname, own.port):
            tried.append(address)
            raise OSError("This test connects to its own stack alone.")
        return address

    def look_up(host, port, *_, **__):
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", only_to_the_stack((host, port)))]

    monkeypatch.setenv("DECISIS_ALLOWED_NETWORKS", "")
    monkeypatch.setattr(guard, "resolve", resolve)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket.socket, "connect", lambda own, to: connect(own, only_to_the_stack(to)))
    yield
    assert tried == []


@pytest.fixture
def prober(stack, sealed_off, record_property):
    made = Prober(stack)
    yield made
    record_property("requests", made.sent)

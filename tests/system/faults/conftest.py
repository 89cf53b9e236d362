import logging

import pytest

from decisis.edge.log import logger


def pytest_addoption(parser):
    parser.addoption("--full-faults", action="store_true", help="Try every fault of every flow.")


def pytest_terminal_summary(terminalreporter):
    reports = [*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")]
    counts = [value for each in reports for name, value in each.user_properties if name == "faults"]
    if counts:
        terminalreporter.write_line(f"{sum(counts)} faults injected into {len(counts)} flows")


@pytest.fixture
def raised(monkeypatch):
    """The exceptions that functions log. A retry would otherwise hide a crash."""
    errors = []
    handler = logging.Handler()
    handler.emit = lambda record: record.exc_info and errors.append(record.exc_info[1])
    monkeypatch.setattr(logging.getLogger(logger().name), "handlers", [handler])
    return errors

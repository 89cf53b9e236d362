import threading

import pytest

from decisis_local.stack import right_of_way

PATIENCE = 10


@pytest.fixture
def long_moment(monkeypatch):
    monkeypatch.setattr(right_of_way, "MOMENT_SECONDS", 600)


def giving_way(background=True):
    """An event that is set once a thread is let through."""
    through = threading.Event()

    def call():
        right_of_way.in_background.set(background)
        right_of_way.give()
        through.set()

    threading.Thread(target=call, daemon=True).start()
    return through


def test_a_worker_waits_until_the_request_is_answered(long_moment):
    with right_of_way.taken():
        through = giving_way()
        assert not through.wait(0.1)
    assert through.wait(PATIENCE)


def test_a_request_waits_for_no_other(long_moment):
    with right_of_way.taken():
        assert giving_way(background=False).wait(PATIENCE)


def test_a_long_request_loses_the_right_of_way():
    with right_of_way.taken():
        assert giving_way().wait(PATIENCE)


def test_a_later_request_does_not_hold_a_waiting_worker(long_moment):
    first = right_of_way.taken()
    first.__enter__()
    through = giving_way()
    assert not through.wait(0.3)
    with right_of_way.taken():
        first.__exit__(None, None, None)
        assert through.wait(PATIENCE)

import pytest

import decisis


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("date('2027-01-31T23:00:00-05:00')", "2027-01-31T00:00:00Z"),
        ("date(timestamp('2027-01-31T23:00:00-05:00'))", "2027-02-01T00:00:00Z"),
        ("timestamp('2027-01-31T23:00:00Z').getHours('02:00')", 1),
        ("duration('.5h')", "1800s"),
    ],
)
def test_times_are_read_as_written(expression, value):
    assert decisis.evaluate(expression) == value

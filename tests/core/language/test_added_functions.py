"""The functions that models from other engines need."""

from decimal import Decimal

import pytest

import decisis

DATA = {"order": {"total": 5, "note": None, "tags": ["a", 1]}}
JAN_31 = "date('2027-01-31')"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("pow(1.1, 2)", Decimal("1.21")),
        ("pow(10, -5)", Decimal("0.00001")),
        ("pow(2, 0.5)", Decimal("1.414213562373095048801688724209698")),
        ("[floor(-1.5), ceil(-1.5), floor(2), ceil(2.01)]", [-2, -1, 2, 3]),
        ("[places(1.50), places(100)]", [1, 0]),
        ("[fixed(2.5, 2), fixed(2.5, 0), fixed(-0.001, 2)]", ["2.50", "3", "0.00"]),
        ("[avg([1, 2]), median([9, 1, 2]), median([1, 2, 4, 9])]", [Decimal("1.5"), 2, 3]),
        ("flatten([[1], [2, [3]], 4])", [1, 2, [3], 4]),
        ("[slice([1, 2, 3], 1), slice([1, 2, 3], 0, 1)]", [[2, 3], [1]]),
        ("['É'.lowerCase(), 'é'.upperCase(), sizeUtf8('é'), sizeUtf8([1])]", ["é", "É", 2, 1]),
        (f"daysBetween({JAN_31}, timestamp('2027-02-02T23:00:00Z'))", 2),
        (f"daysBetween(timestamp('2027-02-02T23:00:00Z'), {JAN_31})", -2),
        (
            f"[monthsBetween({JAN_31}, date('2027-02-27')), monthsBetween({JAN_31}, date('2027-02-28'))]",
            [0, 1],
        ),
        (
            f"[yearsBetween(date('2009-02-01'), {JAN_31}), yearsBetween(date('2009-01-31'), {JAN_31})]",
            [17, 18],
        ),
        (
            f"[addMonths({JAN_31}, 13), addDays({JAN_31}, -31)]",
            ["2028-02-29T00:00:00Z", "2026-12-31T00:00:00Z"],
        ),
        (
            f"[startOf({JAN_31}, 'week'), startOf({JAN_31}, 'quarter')]",
            ["2027-01-25T00:00:00Z", "2027-01-01T00:00:00Z"],
        ),
        ("coalesce(order.note, order.nothing.deeper, order.tags[5], order.total, 1 / 0)", 5),
        (
            "[order.total.is(4, 5), order.total.is('5'), order.nothing.is(1), order.nothing.is(null)]",
            [True, False, False, True],
        ),
        (
            "[order.tags.holds(1), order.tags.holds(true), order.holds('note'), 'abc'.holds('b')]",
            [True, False, True, True],
        ),
        (
            "[type(order), type(order.total), type(order.nothing), type(now)]",
            ["object", "number", "null", "timestamp"],
        ),
        (
            "merge({'a': {'x': 1}, 'b': 2}, order.nothing, {'a': {'y': 2}, 'b': null})",
            {"a": {"x": 1, "y": 2}},
        ),
        ("compact({'a': null, 'b': null}, {'a': true, 'b': false})", {"a": None}),
        ("[compact({'a': null, 'b': 1}), compact({'a': null})]", [{"b": 1}, None]),
    ],
)
def test_the_value(source, expected):
    assert decisis.evaluate(source, DATA) == expected


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("pow(0, -1)", "division_by_zero"),
        ("pow(-8, 0.5)", "invalid_value"),
        ("pow(10, 1000)", "number_out_of_range"),
        ("avg([])", "missing_field"),
        ("median([1, 'a'])", "type_mismatch"),
        ("addMonths(now, 0.5)", "invalid_value"),
        ("addMonths(now, 1e6)", "number_out_of_range"),
        ("coalesce(order.nothing + 1, 0)", "missing_field"),
        ("coalesce(order.total.deeper, 0)", "type_mismatch"),
        ("order.tags.is(order.tags)", "type_mismatch"),
    ],
)
def test_what_is_unknown(source, reason):
    with pytest.raises(decisis.Indeterminate) as unknown:
        decisis.evaluate(source, DATA)
    assert unknown.value.reason == reason

import decimal
from decimal import Decimal

import pytest

from decisis import Indeterminate, evaluate
from decisis.core import codec

VARIABLES = {
    "m": {"a": 1, "n": None},
    "nothing": None,
    "xs": [1, 2, 3],
    "mixed": [1, "a"],
    "holes": [1, None],
}


def answer(expression, variables=VARIABLES):
    try:
        return evaluate(expression, variables)
    except Indeterminate as unknown:
        return ("unknown", unknown.reason)


def test_every_shared_case_gives_its_result(shared):
    cases = codec.decode((shared / "cases" / "expressions.json").read_bytes())
    expected = {
        case["kind"]: case["value"] if "value" in case else ("unknown", case["unknown"]) for case in cases
    }
    assert {case["kind"]: answer(case["expr"], case["vars"]) for case in cases} == expected


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("7 / 2", Decimal("3.5")),
        ("1 / 3", Decimal("0." + "3" * 34)),
        ("-7 % 3", -1),
        ("0x1F + .5 + 1e2", Decimal("131.5")),
        ("99999999999999999999 * 99999999999999999999", (10**20 - 1) ** 2),
        ("[round(2.5), round(-2.5), round(1250, -2), round(1.005, 2)]", [3, -3, 1300, Decimal("1.01")]),
        ("[int(-2.9), int('12'), number(' 1.50 '), double(2), abs(-3)]", [-2, 12, Decimal("1.5"), 2, 3]),
        ("[sum([]), sum(xs), min(xs), max(1, 5, 2), min(['b', 'a'])]", [0, 6, 1, 5, "a"]),
        ("distinct([2, 1, 2.0])", [2, 1]),
        ("string(1.50) + string(true)", "1.5true"),
        (r"""'\x41\u00e9\101\n' + r'\d' + '''a'b''' + "\"" """, "AéA\n\\da'b\""),
        ("1 + // a comment\n 2", 3),
        ("size('Größe📦')", 6),
        ("' Ä-b '.trim().upperAscii() + 'ÄB'.lowerAscii()", "Ä-BÄb"),
        (
            "['a,b,c'.split(','), 'a,b,c'.split(',', 2), 'ab'.split('')]",
            [list("abc"), ["a", "b,c"], ["a", "b"]],
        ),
        ("'hello'.substring(1, 3) + 'hello'.substring(4) + 'aaa'.replace('a', 'b', 2)", "elobba"),
        ("'PO-12'.matches(r'^PO-\\d+$') && 'é'.matches('^.$') && 'abc'.contains('b')", True),
        ("'abc'.startsWith('ab') && 'abc'.endsWith('bc')", True),
        ("xs.map(x, x > 1, x * 2)", [4, 6]),
        ("xs.filter(x, xs.exists(y, y > x))", [1, 2]),
        ("xs.map(x, xs.map(x, x)[0] + x)", [2, 3, 4]),
        ("xs.exists_one(x, x > 2)", True),
        ("{'b': 1, 'a': 2}.map(key, key)", ["a", "b"]),
        ("{1: 'a'}[1.0]", "a"),
        ("[1, [2]] == [1.0, [2]] && {'a': 1} != {'b': 1}", True),
        ("[has(m.a), has(m.n), has(m.z), has(m['a']), 'n' in m]", [True, False, False, True, True]),
        (
            "[nothing == null, null != m.a, nothing in ['a', null], 'b' in ['a', null]]",
            [True, True, True, False],
        ),
        ("[false && m.z, m.z && false, true || m.z, m.z || true]", [False, False, True, True]),
        ("[holes.all(x, x > 1), holes.exists(x, x == 1), 1 in mixed]", [False, True, True]),
        ("true ? 1 : m.z", 1),
        ("timestamp('2027-01-31T10:00:00+01:00') + duration('1h30m')", "2027-01-31T10:30:00Z"),
        ("date('2027-03-01') - date('2027-02-28')", "86400s"),
        ("date('2027-01-31T23:00:00Z') == timestamp('2027-01-31')", True),
        ("[date('2027-01-31').getMonth(), date('2027-01-31').getDayOfWeek()]", [0, 0]),
        ("timestamp('2027-01-31T23:30:00Z').getDate('Asia/Tokyo')", 1),
        (
            "[duration('-90m').getHours(), duration('1.5s').getMilliseconds(), int(timestamp(60))]",
            [-1, 1500, 60],
        ),
        ("similar('ACME Corp.', 'acme  corp', 1)", True),
        ("similar('abcd', 'abce', 0.75)", True),
        ("similar('abcd', 'wxyz', 0.9)", False),
        ("similar('abcd', 'abce', 0.8, 0.8)", False),
    ],
)
def test_an_expression_gives_its_value(expression, value):
    assert codec.encode(answer(expression)) == codec.encode(value)


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("m.z == null", "missing_field"),
        ("xs[3]", "missing_field"),
        ("xs[-1]", "missing_field"),
        ("min([])", "missing_field"),
        ("true && m.z", "missing_field"),
        ("m.z ? 1 : 1", "missing_field"),
        ("has(m.z.y)", "missing_field"),
        ("nothing == nothing", "null_value"),
        ("nothing in []", "null_value"),
        ("nothing[0]", "null_value"),
        ("sum(holes)", "null_value"),
        ("2 in holes", "null_value"),
        ("holes.filter(x, x > 0)", "null_value"),
        ("holes.exists_one(x, x == 1)", "null_value"),
        ("2 in mixed", "type_mismatch"),
        ("true in xs", "type_mismatch"),
        ("[true] == [1]", "type_mismatch"),
        ("{1: 'a'}[true]", "type_mismatch"),
        ("1 && true", "type_mismatch"),
        ("true + 1", "type_mismatch"),
        ("'a' in 'abc'", "type_mismatch"),
        ("now < '2027-01-01'", "type_mismatch"),
        ("0 / 0", "division_by_zero"),
        ("1 % 0", "division_by_zero"),
        ("number('1,5')", "invalid_value"),
        ("number('NaN')", "invalid_value"),
        ("'abc'.substring(4)", "invalid_value"),
        ("'a'.matches('(' + '')", "invalid_value"),
        ("{'a': 1, 'a': 2}", "invalid_value"),
        ("similar('-', '.', 0.9)", "invalid_value"),
        ("similar('abcd', 'abce', 0.9)", "fuzzy_below_threshold"),
        ("1e100 * 1e100", "number_out_of_range"),
        ("1e100 + 1e-100", "number_out_of_range"),
        ("date('9999-12-31') + duration('48h')", "number_out_of_range"),
    ],
)
def test_an_expression_is_unknown_for_its_reason(expression, reason):
    assert answer(expression) == ("unknown", reason)


def test_the_threads_decimal_context_changes_nothing():
    with decimal.localcontext(prec=2, rounding=decimal.ROUND_DOWN, traps=[decimal.Inexact]):
        found = evaluate("[-x + 0.001, abs(x) * 3, round(x, 2), x / 8, sum([x, x])]", {"x": 1234.565})
    assert found == [Decimal(each) for each in ("-1234.564", "3703.695", "1234.57", "154.320625", "2469.13")]


def test_a_backtracking_pattern_finishes():
    assert evaluate("text.matches('^(a+)+$')", {"text": "a" * 5000 + "!"}) is False

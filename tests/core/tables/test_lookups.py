import random
from decimal import Decimal
from itertools import combinations, product

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.language.tables.index import ColumnIndex
from decisis.core.language.tables.notation import parse_test
from decisis.core.refusals import Invalid
from tests.core.apps import batch, cited, reference, run, single
from tests.core.tables.tables import DOMAINS, app, looked_up, matching, random_table, subjects, table

APPROVER = {
    "hit": "unique",
    "inputs": [{"name": "amount", "value": "total"}, {"name": "centre", "value": "row.centre"}],
    "outputs": ["team", "days"],
    "rows": [
        ["<= 1000", "-", "'Payables'", 3],
        ["(1000..params.large]", "'IT', 'R&D'", "'CTO'", 5],
        ["(1000..params.large]", "not('IT', 'R&D')", "'Controller'", 5],
        ["> params.large", "-", "'CFO'", 10],
    ],
}
LOGIC = {"params": {"large": 5000}, "let": {"total": "row.a"}}
MISSING = {}


def test_the_approval_matrix():
    given = [1000, {"a": 1000.01, "centre": "IT"}, {"a": 5000, "centre": "HR"}, 5001, 2000, MISSING]
    assert looked_up(APPROVER, *given, **LOGIC) == [
        {"team": "Payables", "days": 3},
        {"team": "CTO", "days": 5},
        {"team": "Controller", "days": 5},
        {"team": "CFO", "days": 10},
        "missing_field",
        "missing_field",
    ]


@pytest.mark.parametrize(
    ("cell", "passing", "failing"),
    [
        (5, [5, 5.0], [4]),
        (True, [True], [False]),
        ("-1.5", [-1.5], [1.5]),
        ("= 5", [5], [6]),
        ("!= 5", [6], [5]),
        ("]1..3[", [2], [1, 3]),
        ("]1..3[, 7, ]8..9]", [2, 7, 9], [1, 3, 8]),
        ("[1.5..max(2, 3)), > 9", [1.5, 10], [3, 9]),
        ("not(< 1, > 3)", [1, 3], [0, 4]),
        ("'a, b', \"c..d\", 'it\\'s'", ["a, b", "c..d", "it's"], ["a", "c"]),
        ("['10000'..'19999']", ["10000", "15000"], ["20000"]),
        ("params.codes", ["x", "y"], ["z"]),
        ("not(params.codes)", ["z"], ["x"]),
        ("null, > 3", [None, 4], [3]),
        ("not(null)", [0, "x"], [None]),
        ("?.startsWith('A') ? size(?) > 1 : false", ["Ab"], ["A", "Bb"]),
        ("> row.b", [{"a": 2, "b": 1}], [{"a": 1, "b": 1}]),
        ("row.b", [{"a": 2, "b": [1, 2]}, {"a": 1, "b": 1}], [{"a": 3, "b": [1, 2]}]),
        ("", [1, None, MISSING], []),
    ],
)
def test_the_notation(cell, passing, failing):
    found = looked_up(table([[cell, True]], default=False), *passing, *failing, params={"codes": ["x", "y"]})
    assert found == [True] * len(passing) + [False] * len(failing)


def test_dates_are_ends_like_any_other():
    day = {"name": "day", "value": "date(row.a)"}
    spec = table([["[date('2027-01-01')..date('2027-02-01'))", 1], [">= now", 2]], [day], hit="first")
    assert looked_up(spec, "2027-01-31", "2027-02-01", "2026-01-01") == [1, 2, "no_matching_row"]


@pytest.mark.parametrize(
    ("cell", "value", "reason"),
    [
        ("> 5", "7", "type_mismatch"),
        ("not('a')", 1, "type_mismatch"),
        ("1", True, "type_mismatch"),
        ("> 5", None, "null_value"),
        ("null", MISSING, "missing_field"),
        ("> 1 / 0", 1, "division_by_zero"),
        ("> row.b", 1, "missing_field"),
        ("< '800'", "1200", "ambiguous_order"),
    ],
)
def test_what_cannot_be_judged_is_never_no_match(cell, value, reason):
    assert looked_up(table([[cell, 1]], default=0), value, value) == [reason] * 2


def test_a_lenient_table_fails_what_it_cannot_judge():
    spec = table([["> 5", 1], ["!= 'a'", 2], ["-", 3]], hit="first", lenient=True)
    assert looked_up(spec, 6, "7", None, MISSING, "a") == [1, 2, 2, 2, 3]


def test_a_lenient_table_does_not_pass_over_an_unknown_result():
    spec = table([["> 5", 1], ["-", 2]], [{"name": "a", "value": "twice"}], hit="first", lenient=True)
    assert looked_up(spec, MISSING, let={"twice": "row.a * 2"}) == ["missing_field"]


def test_an_input_outside_its_values_is_unknown():
    spec = table([["'x'", 1], ["not('x')", 2]], [{"name": "a", "value": "row.a", "values": ["x", "y"]}])
    assert looked_up(spec, "x", "y", "typo") == [1, 2, "invalid_value"]


@pytest.mark.parametrize("values", [["no", "maybe", "yes"], ["'no'", "'maybe'", "'yes'"]])
def test_outputs_rank_by_their_values(values):
    rows, outputs = [["> 0", "'yes'"], ["> 2", "'no'"], ["> 1", "'maybe'"]], [{"name": "o", "values": values}]
    assert looked_up(table(rows, outputs=outputs, hit="priority"), 1, 2, 3) == ["yes", "maybe", "no"]
    assert looked_up(table(rows, outputs=outputs, hit="output_order"), 3) == [["no", "maybe", "yes"]]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"default": ["'a'", 1]}, {"x": "a", "y": 1}),
        ({"default": {"y": 1, "x": "row.a"}}, {"x": 0, "y": 1}),
        ({"default": None}, None),
        ({"default": [], "hit": "collect"}, []),
        ({"default": [1, 2], "hit": "collect"}, [{"x": 1, "y": 2}]),
        ({"hit": "collect"}, "no_matching_row"),
    ],
)
def test_the_default(keys, expected):
    assert looked_up(table([["> 0", 8, 9]], outputs=["x", "y"], **keys), 0) == [expected]


def test_outputs_are_computed_only_for_the_row_that_matched():
    spec = table([["0", 0], ["!= 0", "10 / row.a"]])
    assert looked_up(spec, 0, 4) == [0, Decimal("2.5")]


def test_a_table_for_each_row_of_a_subject():
    spec = table([["< 5", 1], [">= 5", "line.a * 2"]], [{"name": "a", "value": "line.a"}])
    spec["each"] = {"name": "line", "value": "rows"}
    result = run(app(spec), [{"id": 1, "a": 1}, {"id": 1, "a": 6}, {"id": 2, "a": 7}])
    assert result.values["t"] == [[1, 12], [14]]
    assert result.summary.tables[0].hits == {"1": 1, "2": 2}
    assert result.verdict(0).tables[0].rows == [1, 2]


def by_policy(hit, aggregate, outputs, rows):
    """The definition of each hit policy. A lower output ranks higher."""
    values = [outputs[row] for row in rows]
    if not values:
        return "no_matching_row"
    if aggregate:
        return {"sum": sum, "min": min, "max": max, "count": len}[aggregate](values)
    if (hit == "unique" and len(values) > 1) or (hit == "any" and len(set(values)) > 1):
        return "conflicting_rows"
    return {"priority": min(values), "collect": values, "output_order": sorted(values)}.get(hit, values[0])


POLICIES = [(hit, None) for hit in ("unique", "first", "any", "priority", "collect", "output_order")]
POLICIES += [("collect", aggregate) for aggregate in ("sum", "min", "max", "count")]


@pytest.mark.parametrize(("hit", "aggregate"), POLICIES)
def test_each_policy_against_brute_force(hit, aggregate):
    """A result is known just where no choice among the rows that cannot be judged would change it."""
    chance = random.Random(f"{hit}{aggregate}")
    for _ in range(25):
        kinds, rows, tests, outputs = random_table(chance)
        names, keys = "abc"[: len(kinds)], {"aggregate": aggregate} if aggregate else {}
        points = [[chance.choice([*DOMAINS[kind], None]) for kind in kinds] for _ in range(30)]
        given = [
            {name: each for name, each in zip(names, point, strict=True) if each is not None}
            for point in points
        ]
        spec = table(rows, names, [{"name": "o", "values": [0, 1, 2]}], hit=hit, **keys)
        # With `row.id * 0` in them, the same cells are computed for each subject and not indexed.
        computed = [
            [cell.replace("1", "(1 + row.id * 0)") if ".." not in cell else cell for cell in row[:-1]]
            + row[-1:]
            for row in rows
        ]
        found = looked_up(spec, *given)
        assert found == looked_up(spec | {"rows": computed}, *given)
        for point, value in zip(points, found, strict=True):
            known = [[t if v is not None else None for t, v in zip(row, point, strict=True)] for row in tests]
            possible = matching(known, point)
            open_rows = [row for row in possible if known[row] != tests[row]]
            sure = [row for row in possible if row not in open_rows]
            choices = (
                sorted([*sure, *some])
                for size in range(len(open_rows) + 1)
                for some in combinations(open_rows, size)
            )
            first, *others = (by_policy(hit, aggregate, outputs, each) for each in choices)
            assert value == (first if all(each == first for each in others) else "missing_field"), (
                spec,
                point,
            )


def test_an_index_that_saves_memory_finds_the_same_rows():
    chance = random.Random(1)
    ranges = [sorted(chance.sample(range(200), 2)) for _ in range(300)]
    tests = [parse_test(f"[{low}..{high})", "x") for low, high in ranges]
    for memory, value in product((1 << 24, 500), range(-1, 201, 7)):
        rows = sum(1 << row for row, (low, high) in enumerate(ranges) if low <= value < high)
        axis = ColumnIndex(tests, lenient=False, memory=memory).axis(Decimal)
        assert (axis.split(value), list(axis.rows_of_each([value]))) == ((rows, 0), [rows])


def test_a_large_run_decides_as_small_ones_do():
    given = [{"a": at * 7 % 9000, "centre": ["IT", "HR", None][at % 3]} for at in range(6000)]
    assert looked_up(APPROVER, *given, **LOGIC)[::97] == looked_up(APPROVER, *given[::97], **LOGIC)


def test_collecting_is_paid_for():
    spec = table([["-", 1]] * 2000, hit="collect", aggregate="sum", each={"name": "x", "value": "row.items"})
    assert looked_up(spec, {"a": 1, "items": [0] * 2}, {"a": 1, "items": [0] * 1100}) == [
        [2000] * 2,
        "cost_exceeded",
    ]


def test_the_explanation_names_the_row_and_cites_its_cells():
    content = app(APPROVER, "t.days < 10", logic=LOGIC)
    matched, open_one = run(content, subjects({"a": 2000, "centre": "IT"}, 2000)).verdicts
    assert matched.rules[0].explanation == "t.days is 5; row 2 of t matched"
    assert (matched.tables[0].rows, matched.tables[0].reason) == ([2], None)
    assert matched.tables[0].explanation == 'total is 2000; row.centre is "IT"; row 2 of t matched'
    assert cited(matched.rules[0]) == {"input:lines:0:a": 2000, "input:lines:0:centre": "IT"}
    assert open_one.rules[0].reason == "missing_field"
    assert "row.centre is missing" in open_one.rules[0].explanation
    assert "row 2 of t cannot be judged" in open_one.rules[0].explanation


@pytest.mark.parametrize(
    ("value", "reason", "told"),
    [(0, "no_matching_row", "no row of t matched"), (9, "conflicting_rows", "rows 1 and 2 of t conflict")],
)
def test_a_card_says_why_a_table_gave_nothing(value, reason, told):
    [rule] = run(app(table([["> 1", 1], ["> 5", 2]]), "t > 0"), subjects(value)).verdict(0).rules
    assert (rule.outcome, rule.reason) == ("indeterminate", reason)
    assert rule.explanation.endswith(told)


def test_the_summary_counts_the_hits_of_each_row():
    tables = {"t": table([["> 1", 1], ["> 5", 2], ["< -9", 3]]), "fixed": table([[1]], inputs=[])}
    summary = run(batch(logic={"tables": tables}), subjects(2, 3, 9, 0, MISSING)).summary.model_dump()
    assert summary["tables"] == [
        {"table": "t", "rows": 3, "hits": {"1": 2}, "unmatched": 1, "undecided": 2},
        {"table": "fixed", "rows": 1, "hits": {"1": 5}, "unmatched": 0, "undecided": 0},
    ]


def test_content_without_tables_shows_nothing_of_them():
    result = run(batch("row.a > 1"), subjects(2))
    assert set(result.summary.model_dump()) == {
        "subjects",
        "passed",
        "failed",
        "indeterminate",
        "auto",
        "rules",
    }
    assert not {"tables", "decision_explanation"} & set(result.verdict(0).model_dump())
    assert not {"tables", "decision"} & set(result.bound.logic.content.logic.model_dump())


def test_a_table_takes_on_the_confidence_of_its_cells():
    result = run(app(table([["> 1", True]]), "t"), subjects({"a": 2, "_confidence": {"a": 0.5}}))
    assert result.subjects[0].confidence == Decimal("0.5")


def test_tables_lets_and_reads_depend_on_each_other_in_any_order():
    first = table([["-", "caps[input.k].cap"]], [{"name": "a", "value": "input.k"}])
    second = table([["> 5", "'high'"]], [{"name": "a", "value": "twice"}])
    logic = {"tables": {"b": second, "a": first}, "let": {"twice": "a * 2"}, "outputs": {"o": "b"}}
    result = run(
        single(logic=logic, reads=[reference("caps", key="k")]), {"k": "x"}, caps=[{"k": "x", "cap": 3}]
    )
    assert (result.verdict(0).outputs, result.warnings) == ({"o": "high"}, [])


@pytest.mark.parametrize(
    ("spec", "path", "message"),
    [
        (table([["> 1"]]), "rows[0]", "row 1 has 1 cells, and the columns are 2: a, out."),
        (table([["1..5", 1]]), "rows[0][0]", "Write a range as [1..5]"),
        (
            table([["1", 1], ["2, 3 +", 1]]),
            "rows[1][0]",
            "row 2 under 'a', line 1, column 7: the expression ends",
        ),
        (table([["1,", 1]]), "rows[0][0]", "a test is missing"),
        (table([[[1, 5], 1]]), "rows[0][0]", "Put a range in quotes"),
        (table([["IT", 1]]), "rows[0][0]", "A text needs quotes of its own"),
        (table([["-", "CFO"]]), "rows[0][1]", "unknown name 'CFO'"),
        (table([["-", ""]]), "rows[0][1]", "should be an expression"),
        (table([["> params.nope", 1]]), "rows[0][0]", "'nope' is not declared in params"),
        (table([["-", "t + 1"]]), "", "depends on itself: t → t"),
        (table([["-", 1]], hit="priority"), "outputs", "ranks by an output's values"),
        (table([["-", 1]], aggregate="sum"), "aggregate", "needs hit: collect"),
        (
            table([["-", "'Yse'"]], outputs=[{"name": "o", "values": ["Yes"]}]),
            "rows[0][1]",
            "Did you mean 'Yes'?",
        ),
        (
            table([["-", "row.a"]], outputs=[{"name": "o", "values": [1]}], hit="priority"),
            "rows[0][1]",
            "computed",
        ),
        (table([["-", 1]], default=[1, 2]), "default", "one cell for each output"),
        (table([["-", 1]] * 10_001), "", "10,001 rows are more than the limit of 10,000"),
        (table([], inputs=[f"c{at}" for at in range(30)]), "", "31 columns are more than the limit of 30"),
        ({"file": "matrix.xlsx"}, "", "names a file"),
    ],
)
def test_a_mistake_names_its_cell(spec, path, message):
    with pytest.raises(Invalid) as refusal:
        compile_content(app(spec))
    error = refusal.value.details["errors"][0]
    assert error["path"] == f"logic.tables.t.{path}".rstrip(".")
    assert message in error["message"]


def test_a_misspelt_output_is_refused():
    with pytest.raises(Invalid, match="Did you mean 'team'"):
        compile_content(app(APPROVER, "t.taem == 'CFO'", logic=LOGIC))


def test_tables_may_make_content_as_large_as_4_mb():
    rows = [["-", f"'{row:03000}'"] for row in range(1000)]
    assert len(compile_content(app(table(rows))).tables["t"].table.numbers) == 1000
    with pytest.raises(Invalid, match="limit of 4 MB"):
        compile_content(batch(logic={"tables": {"a": table(rows), "b": table(rows)}}))
    with pytest.raises(Invalid, match="256 KB, apart from its tables"):
        compile_content(app(table(rows[:1]), logic={"params": {"long": "x" * 300_000}}))

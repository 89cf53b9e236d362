import pytest

from tests.core.apps import batch, run

PAY = [{"name": "pay", "outcome": "passed"}]
LINES = {"fields": {"id": "text", "limit": "number"}}


def decided(output, row, acts=PAY, **content):
    logic = {"outputs": {"limit": output}, "let": {"optional": "has(row.limit) ? row.limit : null"}}
    return run(batch("true", lines=LINES, logic=logic, acts=acts, **content), [{"id": "a", **row}])


@pytest.mark.parametrize(
    ("output", "row"),
    [
        ("row.limit", {"limit": "n/a"}),
        ("row.limit", {"limit": None}),
        ("row.limit", {}),
        ("row.limit", {"limit": 5, "_confidence": {"limit": 0.05}}),
        ("{'of': [row.limit]}", {"limit": "n/a"}),
        ("row", {"limit": "n/a"}),
        ("row.limit != null ? row.limit : row.limit", {"limit": None}),
        ("optional", {"limit": "n/a"}),
    ],
)
def test_an_unknown_or_unsure_output_blocks_the_act_or_else_warns(output, row):
    [subject] = decided(output, row).subjects
    assert (subject.auto, subject.held, subject.acts) == (False, True, ())
    assert (subject.outcome, subject.blocked_by) == ("passed", ("outputs.limit",))
    idle = decided(output, row, acts=[])
    absent = [] if row else ["Read 'lines': a rule names the column 'limit', which no row has."]
    assert (idle.subjects[0].auto, idle.warnings) == (
        True,
        [*absent, "The output 'limit' is unknown or unsure for 1 subjects, first a."],
    )
    first_edition = decided(output, row, semantics=1)
    assert (first_edition.subjects[0].acts, first_edition.warnings) == (("pay",), absent)


@pytest.mark.parametrize(
    ("output", "row"), [("null", {}), ("optional", {"limit": None}), ("row.limit", {"limit": 5})]
)
def test_a_null_that_the_expression_says_is_no_unknown(output, row):
    result = decided(output, row)
    assert (result.subjects[0].acts, result.warnings) == (("pay",), [])


def test_an_act_on_failure_is_blocked_too():
    content = batch(
        "false",
        lines=LINES,
        logic={"outputs": {"n": "row.limit"}},
        acts=[{"name": "no", "outcome": "failed"}],
    )
    [subject] = run(content, [{"id": "a", "limit": "n/a"}]).subjects
    assert (subject.outcome, subject.blocked_by, subject.acts) == ("failed", ("outputs.n",), ())

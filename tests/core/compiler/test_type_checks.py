import pytest

from decisis.core.compiler.logic import compile_content

FIELDS = {"id": "text", "amount": "number", "day": "date", "paid": "boolean", "tags": "list"}
READS = [
    {"name": "lines", "kind": "input", "fields": FIELDS},
    {"name": "caps", "kind": "reference_table", "ref": "caps", "key": "id", "fields": FIELDS},
    {"name": "rates", "kind": "reference_table", "ref": "rates", "index": ["id"], "fields": FIELDS},
]


def compiled(require):
    logic = {
        "subjects": {"from": "lines", "group_by": "id"},
        "params": {"limit": 1200, "quoted": "1200", "codes": ["a", "b"]},
        "let": {"total": "sum(rows.map(r, r.amount))"},
        "cards": [{"id": "a", "require": require}],
    }
    return compile_content({"contract": {"reads": READS}, "logic": logic})


@pytest.mark.parametrize(
    ("require", "column", "words"),
    [
        ("total <= params.quoted", 10, "total is a number and params.quoted is a text"),
        ("total", 1, "total is a number, not a condition"),
        ("row.paid && rows", 13, "rows is a list or a row, not a condition"),
        ("rows.all(r, r.amount)", 13, "r.amount is a number, not a condition"),
        ("row.day > '2027-01-31'", 11, "row.day is a date and '2027-01-31' is a text"),
        ("row.amount in params.codes", 15, "params.codes holds a text"),
        ("sum(rows.map(r, r.id)) > 1", 5, "holds a text, where a number is needed"),
        ("caps[row.id].amount == row.id", 24, "caps[row.id].amount is a number"),
        ("rates[row.id].exists(r, r.paid == 'yes')", 35, "r.paid is yes or no"),
        ("total + params.quoted > 1", 9, "params.quoted is a text"),
    ],
)
def test_a_term_that_no_subject_could_settle_is_located(require, column, words):
    logic = compiled(require)
    [mistake] = logic.type_mistakes
    assert (mistake.path, mistake.column) == ("logic.cards[0].require", column)
    assert words in mistake.message
    assert f"{mistake.path}: {mistake.message}" in logic.warnings


@pytest.mark.parametrize(
    "require",
    [
        "total <= params.limit && row.paid",
        "total <= number(params.quoted)",
        "input.anything && input.other > 1",
        "row.id in caps && 'a' in row.tags && row.id in params.codes",
        "now - row.day > duration('24h') && row.day + duration('1h') < now",
        "caps.all(key, key == 'a')",
        "row.id + 'x' == 'ax' && -total < 0 && row.amount != null",
        "(row.paid ? 1 : 'none') == 1",
    ],
)
def test_what_may_be_settled_is_left_alone(require):
    assert compiled(require).type_mistakes == []

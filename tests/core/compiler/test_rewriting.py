"""Renaming, and deciding rows in place of one input, leave every decision as it was."""

import random

import pytest

from decisis.core.compiler.batching import batched
from decisis.core.compiler.logic import compile_content
from decisis.core.compiler.lookups import lookups_of
from decisis.core.compiler.renaming import renamed
from decisis.core.refusals import Invalid
from tests.core.apps import batch, reference, run, single
from tests.core.engine.random_apps import FIELDS as RANDOM_FIELDS
from tests.core.engine.random_apps import RATES as RANDOM_RATES
from tests.core.engine.random_apps import random_app, random_rows

LINES = {"fields": {"id": "text", "a": "number"}}
RATES = reference("rates", key="id", fields={"id": "text", "a": "number"})


def app(*cards, **logic):
    logic = {"params": {"limit": 5}, "let": {"total": "sum(rows.map(r, r.a))"}} | logic
    return compile_content(batch(*cards, lines=LINES, reads=[RATES], logic=logic))


@pytest.mark.parametrize(
    ("what", "before", "after"),
    [
        (("param", "limit"), "params.limit < params[ 'limit' ]", "params.new < params[ 'new' ]"),
        (("param", "limit"), "input.limit == 'params.limit' // params.limit", None),
        (
            ("param", "limit"),
            "has(params.limit) && (params).limit > 1",
            "has(params.new) && (params).new > 1",
        ),
        (("let", "total"), "( total ) > input.total", "( new ) > input.total"),
        (("let", "total"), "[total].all(total, total > 0)", "[new].all(total, total > 0)"),
        (("field", "a", "lines"), "row.a > rates[row.id].a", "row.new > rates[row.id].a"),
        (("field", "a", "rates"), "row.a > rates[row.id].a", "row.a > rates[row.id].new"),
        (("field", "a", "rates"), "row.id in rates && rates[row.id] != null", None),
        (
            ("field", "a", "lines"),
            "sum(rows.map(x, x.a > 0, coalesce(x.a, 0))) > size(rows) + rows[0].a",
            "sum(rows.map(x, x.new > 0, coalesce(x.new, 0))) > size(rows) + rows[0].new",
        ),
    ],
)
def test_only_what_names_it_is_changed(what, before, after):
    kind, name, *read = what
    [card] = renamed(app(before), kind, name, "new", *read)["logic"]["cards"]
    assert card["require"] == (after or before)


def test_a_name_is_followed_into_every_part_of_the_logic():
    def logic(limit, total, grid, a):
        rows = [[f"]1..params.{limit}[, > {total}", f"line.{a}"], [f"not(? > params.{limit})", 1], ["-", "0"]]
        table = {
            "hit": "first",
            "each": {"name": "line", "value": f"rows.filter(r, r.{a} > 0)"},
            "inputs": [{"name": "a", "value": f"line.{a}", "values": f">= -params.{limit}"}],
            "outputs": ["total"],
            "rows": rows,
            "default": {"total": total},
        }
        card = {
            "id": "c",
            "when": f"{total} > 0",
            "require": f"sum({grid}) > big[0].{a}",
            "on_fail": "review",
            "review": {"team_from": f"string(params.{limit})"},
        }
        return {
            "cards": [card],
            "params": {limit: 5},
            "let": {total: f"sum(rows.map(r, r.{a}))", "big": f"rows.filter(r, r.{a} > params.{limit})"},
            "tables": {grid: table},
            "decision": f"{total} > 9 ? 'a' : 'b'",
            "outputs": {"total": total},
        }

    content = app(**logic("limit", "total", "grid", "a")).document
    for rename in [("param", "limit", "most"), ("let", "total", "due"), ("table", "grid", "fees")]:
        content = renamed(compile_content(content), *rename)
    content = renamed(compile_content(content), "field", "a", "net", "lines")
    subjects = {"subjects": {"from": "lines", "group_by": "id"}}
    assert content["logic"] == logic("most", "due", "fees", "net") | subjects


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 7, 9])
def test_random_rules_decide_alike_under_other_names(seed):
    """The seeds between these use `rows` as a whole, which is refused."""
    chance = random.Random(seed)
    before = random_app(chance, cards=5)
    before["contract"]["reads"][0]["fields"] = RANDOM_FIELDS
    after = before
    for kind, name, read in [("param", "limit", None), ("let", "v", None), ("field", "a", "lines")]:
        after = renamed(compile_content(after), kind, name, f"new_{name}", read)
    rows = random_rows(chance, chance.choices(range(8), k=20))
    was, now = (run(each, rows, rates=RANDOM_RATES).subjects for each in (before, after))
    assert after != before
    assert [(each.rule_outcomes, each.outputs) for each in now] == [
        (each.rule_outcomes, each.outputs) for each in was
    ]


def test_another_column_renamed_subject_key_is_not_fetched_as_the_key():
    paid = {"name": "paid", "kind": "app", "ref": "a", "key": "decision", "fields": {"decision": "text"}}
    before = compile_content(batch("row.id in paid", reads=[paid]))
    after = compile_content(renamed(before, "field", "decision", "subject_key", "paid"))
    assert lookups_of(after, after.reads["paid"]) is None


def test_a_field_keeps_its_column_and_stays_the_key():
    content = app("row.a <= rates[row.id].a").document
    for read in ("lines", "rates"):
        content = renamed(compile_content(content), "field", "id", "code", read)
    result = run(content, [{"id": "x", "a": 1}, {"id": "y", "a": 3}], rates=[{"id": k, "a": 2} for k in "xy"])
    assert [(each.key, each.outcome) for each in result.subjects] == [("x", "passed"), ("y", "failed")]


@pytest.mark.parametrize(
    ("card", "rename", "message"),
    [
        ("rows.all(r, r.a < total)", ("let", "total", "r"), "where r stands for one line"),
        ("true", ("let", "total", "rates"), "is in use"),
        ("true", ("let", "total", "now"), "now"),
        ("true", ("let", "total", "a b"), "cannot spell"),
        ("true", ("param", "limt", "x"), "Did you mean"),
        ("true", ("field", "a", "x", "nothing"), "no read"),
        ("params[row.id] > 0", ("param", "limit", "x"), "params is used as a whole"),
        ("'a' in row", ("field", "a", "x", "lines"), "row is used as a whole"),
        ("has([row][0].a)", ("field", "a", "x", "lines"), "row is used as a whole"),
    ],
)
def test_a_rename_that_could_change_a_decision_is_refused(card, rename, message):
    with pytest.raises(Invalid, match=message):
        renamed(app(card), *rename)


READ = {"name": "lines", "kind": "input", "fields": {"id": "text", "kg": "number", "age": "number"}}
FIELDS = {("Weight (kg)",): "kg", ("driver", "age"): "age"}


def test_rows_are_decided_as_each_input_was():
    table = {
        "inputs": [{"name": "w", "value": "input['Weight (kg)']"}],
        "outputs": ["price"],
        "rows": [["<= input.driver.age", 1], ["> input.driver.age", "input['Weight (kg)'] * 2"]],
    }
    logic = {"tables": {"fee": table}, "outputs": {"fee": "fee"}, "key": "input.number"}
    contract = {"type": "object", "required": ["driver"]}
    before = single("has(input.driver.age) && fee < 80", logic=logic, input_contract=contract)
    after = batched(compile_content(before), READ, "id", FIELDS)
    rows = [{"id": str(kg), "kg": kg, "age": 30} for kg in (30, 31, 40)]
    assert [(each.outcome, each.outputs["fee"]) for each in run(after, rows).subjects] == [
        ("passed", 1),
        ("passed", 62),
        ("failed", 80),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (single("has(input.other)"), r"has\(input.other\) is used by a rule"),
        (single("size(input) > 0"), "no column takes its place"),
        (single("[1].all(row, input.driver.age > row)"), "row stands for something else"),
        (
            single("input.driver.age > 1") | {"contract": {"personal": ["driver"]}},
            "Mark its column as personal",
        ),
        (batch("true"), "rows already"),
    ],
)
def test_what_rows_cannot_replace_is_refused(content, message):
    with pytest.raises(Invalid, match=message):
        batched(compile_content(content), READ, "id", FIELDS)

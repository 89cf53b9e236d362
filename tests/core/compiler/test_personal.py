import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.refusals import Invalid
from tests.core.apps import batch, reference, single

PERSONAL = {"type": "text", "personal": True}
LINES = {
    "fields": {
        "id": "text",
        "amount": "number",
        "name": PERSONAL | {"column": "Full Name"},
        "alias": {"type": "text", "column": "full name"},
    }
}
STAFF = reference("staff", key="mail", fields={"mail": PERSONAL, "team": "text"})
PAID = {"name": "paid", "kind": "app", "ref": "paid", "key": "subject_key"}


def content(card="true", **logic):
    made = batch(card, lines=LINES, reads=[STAFF, PAID], logic=logic)
    made["contract"]["personal"] = ["buyer.email", "guests.name"]
    return made


def problems(document):
    try:
        compile_content(document)
    except Invalid as refusal:
        return {error["path"]: error["message"] for error in refusal.details["errors"]}
    return {}


@pytest.mark.parametrize(
    "output",
    [
        "row.name",
        "row.alias",
        "row",
        "rows",
        "lines[0]",
        "row['na' + 'me']",
        "rows.map(r, r.name)",
        "rows.filter(r, r.amount > 0)",
        "rows.map(r, [r])[0][0].name",
        "'Dear ' + row.name.split(' ')[0]",
        "size(row.name)",
        "row.amount > 0 ? row.name : ''",
        "coalesce(row.name, '')",
        "{'who': row.name}",
        "{'who': row}.who.name",
        "{row.name: 1}",
        "merge(row, {'a': 1})",
        "staff.map(mail, mail)",
        "staff['a@b.c'].mail",
        "input",
        "input.buyer",
        "input.buyer.email",
        "input.guests[0].name",
        "input.guests.map(g, g)",
        "input[row.id]",
        "input.lines[0]['Full Name']",
    ],
)
def test_a_personal_value_cannot_flow_into_an_output(output):
    for logic in ({"outputs": {"x": output}}, {"let": {"a": output, "b": "a"}, "outputs": {"x": "b"}}):
        assert "the personal field" in problems(content(**logic))["logic.outputs.x"]


@pytest.mark.parametrize(
    "output",
    [
        "row.amount",
        "size(rows)",
        "rows[size(rows) - 1].amount",
        "has(row.name)",
        "row.name == 'x' ? 1 : 2",
        "sum(rows.filter(r, r.name != '').map(r, r.amount))",
        "staff[row.name].team",
        "{'who': row.name, 'n': 1}.n",
        "input.buyer.country",
        "size(input.guests)",
        "input.guests.map(g, g.age)",
    ],
)
def test_tests_of_it_and_its_neighbours_can(output):
    assert problems(content(outputs={"x": output})) == {}


def table(cell):
    return {
        "t": {
            "inputs": [{"name": "n", "value": "row.name"}],
            "outputs": [{"name": "o"}],
            "rows": [["'a'", cell]],
        }
    }


def test_a_table_may_test_it_and_not_give_it():
    assert problems(content(tables=table("1"), outputs={"x": "t"})) == {}
    assert list(problems(content(tables=table("row.name"), outputs={"x": "t"}))) == ["logic.outputs.x"]


def test_it_cannot_be_a_key_a_decision_or_a_team():
    keyed = single("true", logic={"key": "input.email.lowerAscii()"})
    keyed["contract"]["personal"] = ["email"]
    routed = {"require": "true", "on_fail": "review", "review": {"team_from": "row.name"}}

    assert list(problems(batch("true", lines=LINES, group_by=["id", "name"]))) == ["logic.subjects.group_by"]
    assert list(problems(keyed)) == ["logic.key"]
    assert list(problems(content("!(row.name in paid)"))) == ["logic.cards[0]"]
    assert list(problems(content(decision="row.name"))) == ["logic.decision"]
    assert list(problems(content(routed))) == ["logic.cards[0].review.team_from"]


@pytest.mark.parametrize("path", ["input.email", "guests[0].name", "a..b", "$.email", "lines"])
def test_a_path_that_could_mark_nothing_is_refused(path):
    document = content()
    document["contract"]["personal"] = [path]
    assert list(problems(document)) == ["contract.personal[0]"]


def test_keeping_the_declared_columns_needs_them_declared():
    contract = {"properties": {"lines": {"items": {"required": ["note"]}}}}
    for lines, more in (({}, {}), (LINES, {"input_contract": contract})):
        assert list(problems(batch("true", lines=lines | {"keep": "declared"}, **more))) == [
            "contract.reads[0].keep"
        ]


def test_the_cards_that_could_quote_it_are_known():
    cards = [
        "row.amount > 0",
        "known",
        "input.prices[row.name] > 0",
        "similar(row.name, 'x', 0.9)",
        "row == rows[0]",
    ]
    document = content(let={"known": "row.name in staff"})
    document["logic"]["cards"] = [{"id": f"c{n}", "require": card} for n, card in enumerate(cards)]

    use = compile_content(document).personal_use()

    assert (use.cards, use.compares_likeness) == ({"c1": False, "c2": True, "c3": False}, True)

from playwright.sync_api import expect

from tests.harness.apps import LOADS, TestApp, loads, ok

JANE = "jane@example.com"


def ask(console, value, verb="Erase"):
    console.field("A value that only this person has").fill(value)
    console.field("I understand that this cannot be undone").check()
    console.confirm(verb)


def test_an_erasure_reports_what_went_and_what_remains_and_can_prune_that(console, stack, api):
    people = [{"id": 1, "email": JANE, "name": "Jane"}, {"id": 2, "email": "bo@example.com", "name": "Bo"}]
    ok(
        api.post(
            "/v1/reference-data", json={"name": "people", "data": people, "personal": ["email", "name"]}
        ),
        201,
    )
    rows = loads(a=1)
    rows["loads"][0]["contact"] = JANE
    run = TestApp.live(api, LOADS).run(rows)
    stack.drain()
    console.sign_in()
    console.open("/settings/erasure")
    console.button("Erase a person").click()
    with console.failing("POST", "**/v1/erasures"):
        ask(console, JANE)
        expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.check("erasure-dialog")
    console.confirm("Erase")
    expect(console.main).to_contain_text("Searching all runs and tables")
    stack.drain()

    expect(console.main).to_contain_text("Cells erased2")
    expect(console.rows("Where the value remains").locator("td")).to_contain_text(["Run", "contact"])
    console.check("erasure")
    assert "jane" not in console.page.evaluate(
        "() => location.href + JSON.stringify([sessionStorage, localStorage])"
    )
    assert [row["name"] for row in ok(api.get("/v1/reference-data/people/rows"))["data"]] == [None, "Bo"]

    console.button("Prune these runs").click()
    ask(console, JANE, "Erase and prune")
    expect(console.main).to_contain_text("Searching all runs and tables")
    with stack.pumping():
        expect(console.main).to_contain_text("No cell has the value any more")
    assert ok(api.get(f"/v1/runs/{run['id']}"))["pruned_at"]
    console.tab("Erasure")
    expect(console.rows("Erasures")).to_have_count(2)


def test_a_value_that_no_cell_has_is_not_reported_as_a_success(console, stack):
    console.sign_in()
    console.open("/settings/erasure")
    console.button("Erase a person").click()
    ask(console, "nobody@example.com")
    expect(console.main).to_contain_text("Searching")
    stack.drain()
    expect(console.main).to_contain_text("No cell had this value")

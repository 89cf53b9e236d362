"""An app's Runs page: starting runs, and their history."""

from decimal import Decimal

from playwright.sync_api import expect

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, varied

FILE = b"id;quantity\r\na;20,5\r\nb;151\r\n"


def runs_of(app):
    return ok(app.get("/runs"))["runs"]


def test_a_file_is_decided_for_real_once_even_if_the_first_answer_is_lost(console, api):
    app = TestApp.live(api, LOADS)
    email = console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    console.button("Live run").click()
    console.upload("File for a live run", "März.csv", FILE)
    expect(console.dialog).to_contain_text("It fires “bill” where due")
    console.check("live-run")
    assert runs_of(app) == []

    def lose_the_answer(route):
        headers = route.request.headers | {"content-type": "text/csv"}
        ok(api.post(route.request.url, content=FILE, headers=headers), 201)
        console.expect_refusal(504)
        route.fulfill(status=504, json={})

    console.page.route("**/runs?*idempotency_key*", lose_the_answer, times=1)
    console.confirm("Decide for real")
    expect(console.dialog.get_by_role("alert")).to_contain_text("Try again")
    console.confirm("Decide for real")
    expect(console.page.get_by_role("heading", level=1)).to_have_text("Run of März.csv")
    [run] = runs_of(app)
    assert (run["dry_run"], run["started_by"], run["summary"]["passed"]) == (False, email, 1)


def test_a_file_that_cannot_be_read_is_told_here_or_wherever_she_has_gone(console, api):
    app = TestApp(api, LOADS)
    console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    console.expect_refusal(422)
    console.choose_file("other.csv", b"name,city\nAda,London\n")
    expect(console.main.get_by_role("alert")).to_contain_text("Column 'id' is not in the file")
    console.button("Live run").click()
    expect(console.main).to_contain_text("A live run needs a published version")
    console.button("Dry run").click()
    with console.slow("POST", "**/runs?*", then_fail=503) as held:
        console.choose_file("loads.csv", FILE)
        held.wait()
        expect(console.main).to_contain_text("Deciding loads.csv")
        console.tab("Rules")
    expect(console.toast).to_contain_text("The run of loads.csv may not have started")


def test_a_file_too_large_for_a_request_is_uploaded_first(console, api):
    app = TestApp(api, LOADS)
    rows = "".join(f"L{number},1,{'x' * 4000}\n" for number in range(900))
    console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    console.choose_file("wide.csv", f"id,quantity,note\n{rows}".encode())
    expect(console.main).to_contain_text("1–50 of 900")


def test_a_single_decision_is_typed_into_a_form_that_keeps_every_digit(console, api):
    app = TestApp(api, CLAIM)
    console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    console.field("Amount").fill("1,200")
    console.button("Start a dry run").click()
    console.tab("Rules")
    console.tab("Runs")
    expect(console.field("Amount")).to_have_value("1,200")
    expect(console.main.get_by_role("alert")).to_contain_text("Amount: write a number")
    console.check("single-form")
    console.field("Amount").fill("100.00000000000000001")
    console.button("Start a dry run").click()
    expect(console.main).to_contain_text("OutcomeFailed")
    expect(console.page.get_by_role("group", name="Input")).to_contain_text("amount100.00000000000000001")
    console.check("single-decision")
    assert [run["outputs"] for run in runs_of(app)] == [{"amount": Decimal("100.00000000000000001")}]


def test_a_dropped_json_file_is_decided_with_every_digit(console, api):
    app = TestApp(api, CLAIM)
    console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    console.button("Type JSON").click()
    dropped = console.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'claim.json')); return d }",
        '{"amount": 100.00000000000000001}',
    )
    console.main.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    expect(console.main).to_contain_text("amount100.00000000000000001")


def test_dry_runs_of_other_rules_are_marked_and_the_list_keeps_its_place(console, api):
    app = TestApp(api, varied(LOADS, limit=7777))
    app.run(loads(a=5), dry_run=True, file_name="early.csv")
    app.publish(LOADS)
    ok(app.post("/enable"))
    for _ in range(25):
        app.run(loads(a=5), dry_run=True)
    app.run(loads(a=5, b=500), file_name="live.csv")
    console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    expect(console.rows("Runs").first).to_contain_text("Version 1")
    console.check("runs")
    console.field("Kind").select_option("Dry")
    expect(console.main).to_contain_text("1–25 of 26")
    console.button("Next").click()
    expect(console.rows("Runs")).to_contain_text(["An earlier draft of version 1"])
    console.main.get_by_role("link", name="early.csv").click()
    console.main.get_by_role("link", name="See those that decided it").click()
    expect(console.main).to_contain_text("7777")
    console.page.go_back()
    console.page.go_back()
    console.page.reload()
    expect(console.main).to_contain_text("26–26 of 26")
    console.field("To").fill("2001-01-01")
    expect(console.main).to_contain_text("No run matches")


def test_she_is_told_that_unsaved_edits_do_not_decide(console, api):
    app = TestApp(api, LOADS)
    console.sign_in()
    console.open(f"/apps/{app.id}/runs")
    console.button("Choose a file").wait_for()
    expect(console.main).not_to_contain_text("unsaved edits")
    console.open(f"/apps/{app.id}/edit?param=limit&value=1500")
    expect(console.main).to_contain_text("Unsaved")
    console.tab("Runs")
    expect(console.main).to_contain_text("You have unsaved edits, and a dry run here does not use them.")

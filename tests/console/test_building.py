"""An owner's way from an edit to a published version."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.api.hosted.publisher import Publisher, table
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, varied


@pytest.fixture
def app(api):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=50, b=120, c=140, d=400))
    return app


def edit(console, app):
    console.sign_in()
    console.open(f"/apps/{app.id}/edit")


def save(console, version):
    console.button("Save draft").click()
    expect(console.toast).to_contain_text(f"Saved as draft {version}")
    console.settle()


def content(app, version):
    return ok(app.get(f"/versions/{version}"))["content"]


def test_an_owner_edits_reads_the_diff_publishes_and_rolls_back(console, app):
    edit(console, app)
    console.field("limit").fill("150")
    save(console, 2)

    console.tab("Verdict diff")
    expect(console.main).to_contain_text("2 of 4 subjects would be decided differently")
    expect(console.rows("Flips").get_by_role("link")).to_have_text(["b", "c"])
    expect(console.page.get_by_role("img", name="1 passed, 3 failed")).to_be_visible()
    expect(console.page.get_by_role("img", name="3 passed, 1 failed")).to_be_visible()

    console.button("Publish draft 2").click()
    expect(console.dialog).to_contain_text("params.limit100becomes150")
    console.confirm("Publish")
    expect(console.toast).to_contain_text("Version 2 is published")
    assert app.run(loads(e=140))["summary"]["passed"] == 1

    console.tab("Versions")
    console.button("Roll back to 1").click()
    console.confirm("Make it active")
    expect(console.toast).to_contain_text("Version 1 is active")
    assert ok(app.get())["version"] == 1


def test_publishing_waits_for_the_gates_backtest(console, app, stack, monkeypatch):
    monkeypatch.setattr("decisis.features.gate.flipped_share.MAX_RUNS", 0)
    app.run(loads(a=1))
    app.draft(varied(LOADS, limit=101, gate={"max_flipped_share": 0, "days": 90}))
    console.sign_in()
    console.open(f"/apps/{app.id}/acceptance")
    console.expect_refusal(409)
    console.button("Publish draft 2").click()
    console.page.get_by_role("button", name="Publish", exact=True).click()
    expect(console.page.get_by_role("dialog")).to_contain_text("comparing this version with history")
    stack.drain()
    expect(console.toast).to_contain_text("Version 2 is published")
    assert [each["status"] for each in ok(app.get("/backtests"))["data"]] == ["completed"]


def test_a_dry_run_fails_acceptance_and_the_gate_takes_a_reason(console, app):
    app.draft(varied(LOADS, limit=150, gate={"acceptance": True}))
    console.sign_in()
    console.open(f"/apps/{app.id}/acceptance")
    console.button("Add case").click()
    console.field("Subject key").fill("b")
    console.field("Expected outcome").select_option("failed")
    console.confirm("Add case")
    expect(console.main).to_contain_text("The set passes")

    console.tab("Runs")
    console.choose_file("loads.csv", "id;quantity\r\nb;120,5\r\nç;151\r\n".encode("utf-8-sig"))
    expect(console.rows("Verdicts")).to_contain_text(["bPassed", "çFailed"])
    console.page.get_by_role("link", name="Check acceptance").click()
    expect(console.rows("Mismatches")).to_contain_text(["bFailedPassed"])

    console.expect_refusal(409)
    console.button("Publish draft 2").click()
    console.confirm("Publish")
    console.field("Reason to publish anyway").fill("The limit rose.")
    console.confirm("Override and publish")
    expect(console.toast).to_contain_text("Version 2 is published")
    assert ok(app.get("/versions/2"))["override_reason"] == "The limit rose."


def test_the_acceptance_set_grows_from_a_verdict_and_from_its_weak_spots(console, app):
    console.sign_in("senior_member")
    console.open(f"/runs/{ok(app.get('/runs'))['runs'][0]['id']}")
    console.button("a").click()
    console.confirm("Keep as an acceptance case")
    expect(console.toast).to_contain_text("in the acceptance set")
    console.open(f"/apps/{app.id}/acceptance")
    console.button("Tolerance").click()
    console.field("Share of cases that may mismatch").fill(".10000000000000000001")
    console.confirm("Save")
    console.button("Test strength").click()
    console.button("Add as a case").first.click()
    expect(console.main).to_contain_text("2 cases")
    saved = ok(app.get("/acceptance"))["acceptance"]
    assert saved["tolerance"] == Decimal("0.10000000000000000001")
    assert [case["expected_outcome"] for case in saved["cases"]] == ["passed", "failed"]


def test_a_dropped_json_file_is_decided_with_every_digit(console, api):
    app = TestApp(api, CLAIM)
    console.sign_in("member")
    console.open(f"/apps/{app.id}/runs")
    dropped = console.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'claim.json')); return d }",
        '{"amount": 100.00000000000000001}',
    )
    console.page.get_by_role("region", name="Dry run").dispatch_event("drop", {"dataTransfer": dropped})
    expect(console.main).to_contain_text("OutcomeFailed")
    expect(console.main).to_contain_text("amount100.00000000000000001")


def test_the_sweep_charts_and_lists_each_value(console, app):
    console.sign_in("senior_member")
    console.open(f"/apps/{app.id}/sweep")
    console.field("Steps").fill("3")
    console.button("Sweep").click()
    expect(console.rows("Sweep").locator("td:nth-child(1)")).to_have_text(["0", "100", "200"])
    expect(console.rows("Sweep").locator("td:nth-child(2)")).to_have_text(["0", "1", "3"])
    expect(console.page.get_by_role("img", name="Outcomes for each value of limit")).to_be_visible()


def test_an_owner_binds_and_approves_a_hosted_app(console, api):
    table(api, "ours", 100)
    console.sign_in()
    with Publisher() as publisher:
        publisher.offer()
        console.button("Add from URL").click()
        console.field("Manifest URL").fill(f"{publisher.url}/app.json")
        console.confirm("Fetch it")
        expect(console.main).to_contain_text("apps:read")
    expect(console.button("Approve")).to_be_disabled()
    console.button("Bind slots").click()
    console.field("limits").select_option(label="ours")
    console.confirm("Save")
    console.button("Approve").click()
    expect(console.dialog).to_contain_text("Service key")
    run = ok(api.post("/v1/apps/hosted-limits/runs", json={"input": {"amount": 50}}), 201)
    assert run["decision"] == "approve"

"""An owner's way from an edit to a published version."""

from playwright.sync_api import expect

from tests.api.hosted.publisher import Publisher, table
from tests.harness.apps import CLAIM, TestApp, ok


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

"""A hosted app, from its URL to its uninstall."""

import pytest
from playwright.sync_api import expect

from tests.api.hosted.publisher import HostedApp, Publisher, table
from tests.api.webhooks.subscribing import spend_all_retries
from tests.harness.apps import ok
from tests.harness.receiver import Receiver


def capped(cap, **more):
    card = {"id": "cap", "sentence": "Hold above the cap.", "require": "input.amount <= params.cap"}
    return {"logic": {"params": {"cap": cap}, "cards": [card]}, **more}


@pytest.fixture
def publisher():
    with Publisher() as serving:
        serving.offer()
        yield serving


def installed(console, publisher, **manifest):
    publisher.offer(**manifest)
    app = HostedApp(console.workspace, publisher.register(console.workspace.api), publisher)
    table(app.api, "ours", 100)
    ok(app.post("/install", bindings={"limits": "ours"}), 201)
    app.service = console.stack.client(ok(app.as_owner("approve"))["service_key"])
    return app


def bind(console, name):
    console.button("Bind slots").click()
    console.field("limits").select_option(label=name)
    console.confirm("Save")
    expect(console.rows("Slots")).to_contain_text(name)


def test_the_first_approval_shows_the_rules_and_checks_the_bound_table(console, api, publisher):
    table(api, "ours", 100)
    for name, rows in [("no-most", [{"id": "a"}]), ("twice", [{"id": "a", "most": 1}] * 2)]:
        ok(api.post("/v1/reference-data", json={"name": name, "data": rows}), 201)
    console.sign_in()
    console.button("Add from URL").click()
    console.field("Manifest URL").fill(f"{publisher.url}/app.json")
    console.confirm("Fetch it")
    expect(console.main).to_contain_text("Hold above the limit.")
    expect(console.main).to_contain_text("read this app, its runs and its reviews")
    expect(console.button("Approve")).to_be_disabled()

    bind(console, "twice")
    expect(console.main.get_by_role("alert")).to_contain_text("Every run would fail")
    expect(console.button("Approve")).to_be_disabled()
    bind(console, "no-most")
    expect(console.main).to_contain_text("the column 'most', which no row has")
    console.check("install-first")
    console.button("Approve").click()
    console.field("Approve it although a table does not fit its rules").check()
    console.confirm("Approve")
    expect(console.dialog).to_contain_text("Service key")
    console.confirm("Done")

    bind(console, "ours")
    expect(console.main).to_contain_text("The bindings wait for approval")
    console.button("Approve").click()
    with console.failing("POST", "**/install/approve"):
        console.confirm("Approve")
        expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.confirm("Approve")
    expect(console.rows("Slots")).to_contain_text("In use")
    run = ok(api.post("/v1/apps/hosted-limits/runs", json={"input": {"amount": 50}}), 201)
    assert run["outcome"] == "passed"


def test_a_publishers_higher_limit_is_shown_with_its_impact_and_meets_the_gate(console, stack, publisher):
    gate = {"max_flipped_share": 0.1}
    app = installed(console, publisher, **capped(1000, gate=gate))
    for amount in (50, 5000):
        app.run({"amount": amount})
    publisher.offer(**capped(100_000, gate=gate))
    console.sign_in()
    console.open(f"/apps/{app.id}")
    with stack.pumping():
        console.button("Fetch now").click()
        waiting = console.page.get_by_role("group", name="Version 2 waits for approval")
        expect(waiting).to_contain_text("100,000")
        expect(console.page.get_by_role("group", name="Impact")).to_contain_text("1 of 2")
        console.check("install-change")
        console.button("Approve").click()
        console.expect_refusal(409)
        console.confirm("Approve")
        expect(console.dialog.get_by_role("alert")).to_contain_text("The gate stopped this version")
    console.field("Reason to approve anyway").fill("The board raised it.")
    console.confirm("Override and approve")
    expect(waiting).to_have_count(0)
    assert app.state()["active_version"] == 2


def test_a_binding_that_changes_while_the_owner_reads_is_not_approved(console, api, publisher):
    app = installed(console, publisher)
    for name in ("read", "unseen"):
        table(api, name, 1)
    ok(app.bind(limits="read"))
    console.sign_in()
    console.open(f"/apps/{app.id}")
    console.button("Approve").click()
    ok(app.bind(limits="unseen"))
    console.expect_refusal(409)
    console.confirm("Approve")
    expect(console.dialog.get_by_role("alert")).to_contain_text("has changed since you read it")
    console.confirm("Cancel")
    expect(console.rows("Slots")).to_contain_text("unseen")


def test_suspending_rotating_and_uninstalling_do_what_they_say(console, stack, publisher):
    app = installed(console, publisher)
    console.sign_in()
    console.open("/settings/keys")
    console.button("Revoke hosted-limits service key").click()
    expect(console.dialog).to_contain_text("This also suspends Limits")
    console.open(f"/apps/{app.id}")

    console.button("Suspend").click()
    expect(console.dialog).to_contain_text("can still read")
    console.confirm("Suspend")
    expect(console.page.locator(".page-head")).to_contain_text("Suspended")
    assert app.service.get(app.path).status_code == 200
    console.button("Resume").click()
    console.button("Suspend").click()
    console.dialog.get_by_label("Revoke the service key too").check()
    console.confirm("Suspend")
    expect(console.main).to_contain_text("Its service key was revoked.")
    assert app.service.get(app.path).status_code == 401

    keys = []
    for steps in (["Resume"], ["Rotate secrets", "Rotate"]):
        for step in steps:
            console.button(step).click()
        keys.append(stack.client(console.dialog.locator("code").first.inner_text()))
        console.confirm("Done")
    assert [key.get(app.path).status_code for key in keys] == [401, 200]

    console.button("Uninstall").click()
    console.expect_refusal(404)
    console.confirm("Uninstall")
    console.button("Begin the install").click()
    expect(console.main).to_contain_text("Hold above the limit.")
    assert keys[1].get(app.path).status_code == 401


def test_five_dead_letters_show_as_stopped_events_until_the_endpoint_answers(
    console, stack, travel, publisher
):
    with Receiver(500) as endpoint:
        app = installed(
            console, publisher, subscriptions=["app.run.completed"], subscriptions_endpoint=endpoint.url
        )
        for amount in range(5):
            app.run({"amount": amount})
        spend_all_retries(stack, travel)
        console.sign_in()
        console.open(f"/apps/{app.id}")
        expect(console.main).to_contain_text("Decides, but its events have stopped")
        console.check("install-stopped")
        console.button("Test the endpoint").click()
        expect(console.toast).to_contain_text("answered 500")
        endpoint.answer(204)
        console.button("Test the endpoint").click()
        expect(console.main).not_to_contain_text("events have stopped")
    assert app.state()["subscription"]["status"] == "active"

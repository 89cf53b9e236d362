"""Signing in and out, and the settings."""

from playwright.sync_api import expect

from tests.api.hosted.publisher import table
from tests.harness.apps import LOADS, TestApp, loads, ok
from tests.harness.receiver import Receiver


def test_sign_in_at_the_issuer_returns_to_the_page_that_was_asked_for(console, stack, workspace):
    console.open("/settings/keys")
    console.button("Sign in").click()
    console.page.get_by_label("Session token").fill(stack.session(workspace.owner_email))
    console.button("Sign in").click()
    expect(console.main).to_contain_text("API keys")
    assert console.page.url == f"{stack.url}/#/settings/keys"

    console.button("Sign out").click()
    console.button("Sign in").wait_for()
    assert console.page.evaluate("() => localStorage.getItem('decisis.session')") is None


def test_a_code_that_this_tab_did_not_ask_for_is_refused(console, stack):
    console.page.goto(f"{stack.url}/?code=one&state=two")
    expect(console.page.get_by_role("alert")).to_contain_text("began in another tab")


def test_an_ended_session_and_a_stranger_are_told_what_to_do(console, stack, workspace):
    console.expect_refusal(401)
    console.open(f"session={stack.session(workspace.owner_email, seconds=-3600)}")
    console.button("Sign in").wait_for()
    assert "session=" not in console.page.url
    console.open(f"session={stack.session('stranger@example.com')}")
    expect(console.main).to_contain_text("Ask an owner to invite stranger@example.com")


def test_a_person_in_two_workspaces_switches_between_them(console, stack, workspace):
    other = stack.workspace()
    TestApp(other.api, display_name="Theirs")
    TestApp(workspace.api, display_name="Ours")
    ok(other.owner.post("/v1/team/invite", json={"email": workspace.owner_email, "role": "viewer"}), 201)
    console.sign_in()
    for chosen, name in [(other, "Theirs"), (workspace, "Ours")]:
        with console.page.expect_navigation(url=f"{stack.url}/"):
            console.field("Workspace").select_option(chosen.id)
        expect(console.main.get_by_role("link")).to_have_text([name])


def test_an_owner_manages_members_keys_and_grants(console, stack, api):
    app = TestApp(api, LOADS)
    table(api, "limits", 1)
    console.sign_in()
    console.open("/settings")
    console.button("Invite").click()
    console.field("Email").fill("ada@example.com")
    console.confirm("Invite")
    console.confirm("Done")
    console.button("Change role of ada@example.com").click()
    console.field("Role").select_option("senior_member")
    console.confirm("Save")
    expect(console.rows("Members").filter(has_text="ada@")).to_contain_text("Senior Member")
    console.button("Remove ada@example.com").click()
    console.confirm("Remove")
    expect(console.rows("Members")).to_have_count(1)

    console.tab("Keys")
    console.button("New key").click()
    console.field("Name").fill("ERP")
    console.field("Read").uncheck()
    console.confirm("Create key")
    holder = stack.client(console.dialog.locator("code").inner_text())
    console.confirm("Done")
    assert holder.get(app.path).status_code == 403

    console.tab("Grants")
    console.button("Grant a key").click()
    console.field("Key").select_option(ok(holder.get("/v1/me"))["id"])
    console.confirm("Grant")
    expect(console.rows("Keys that may call")).to_contain_text(["ERP"])
    assert holder.get(app.path).status_code == 200
    console.button("Grant a source").click()
    console.field("Source").select_option(label="limits (reference table)")
    console.confirm("Grant")
    expect(console.rows("Sources that")).to_contain_text(["limits"])

    console.tab("Keys")
    console.button("Revoke ERP").click()
    console.confirm("Revoke")
    expect(console.main).to_contain_text("Revoked")
    assert holder.get(app.path).status_code == 401


def test_a_webhooks_attempts_are_listed_and_sent_again(console, stack, api):
    app = TestApp.live(api, LOADS)
    console.sign_in()
    console.open("/settings/webhooks")
    with Receiver(204) as receiver:
        console.button("New webhook").click()
        console.field("URL").fill(receiver.url)
        console.field("app.run.completed").check()
        console.confirm("Save")
        console.confirm("Done")
        app.run(loads(a=1))
        stack.drain()
        console.button("Deliveries").click()
        expect(console.rows("Attempts").locator("td:nth-child(3)")).to_have_text(["204"])
        console.confirm("Send again")
        expect(console.toast).to_contain_text("sent again")
        stack.drain()
        assert len(receiver.events("app.run.completed")) == 2

"""Signing in and out, and the frame around every screen."""

from playwright.sync_api import expect

from tests.harness.apps import TestApp, ok


def test_sign_in_at_the_issuer_returns_to_the_page_that_was_asked_for(console, stack, workspace):
    console.open("/settings/keys")
    console.button("Sign in").wait_for()
    console.check("sign-in")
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
        expect(console.main.get_by_role("list").get_by_role("link")).to_have_text([name])


def test_signing_out_ends_every_tab_and_leaves_no_unsaved_work(console, api):
    app = TestApp(api)
    console.sign_in()
    other = console.new_tab()
    other.open(f"/apps/{app.id}/settings")
    other.field("Description").fill("Not for the next person")

    console.button("Sign out").click()
    other.button("Sign in").wait_for()
    assert other.page.evaluate("() => sessionStorage.length") == 0
    other.open("/settings/keys")
    expect(other.main).to_contain_text("Sign in to Decisis")


def test_a_tab_follows_when_someone_else_signs_in_beside_it(console):
    console.sign_in()
    other = console.new_tab()
    viewer = other.sign_in("viewer")
    expect(console.page.get_by_role("banner")).to_contain_text(viewer)


def test_a_console_that_cannot_start_says_so_and_tries_again(console, stack, workspace):
    with console.failing("GET", "**/v1/me"):
        console.open(f"session={stack.session(workspace.owner_email)}")
        expect(console.main).to_contain_text("The console could not start")
    console.check("trouble")
    console.button("Try again").click()
    expect(console.main).to_contain_text("No apps yet")


def test_an_unknown_address_leads_back_and_the_keyboard_can_skip_the_frame(console):
    console.sign_in()
    console.open("/nowhere/%E0")
    expect(console.main).to_contain_text("There is no such page")
    console.button("Skip to content").focus()
    console.page.keyboard.press("Enter")
    console.page.keyboard.press("Tab")
    console.page.keyboard.press("Enter")
    expect(console.main).to_contain_text("No apps yet")

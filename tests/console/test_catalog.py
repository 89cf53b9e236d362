"""The catalog, and an app's name and deletion."""

from playwright.sync_api import expect

from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import LOADS, TestApp, loads, ok
from tests.harness.receiver import Receiver


def test_apps_are_found_pinned_and_stopped(console, api):
    for name in ["Claims", "Expenses", "Freight", "Invoices", "Prüfung März", "Returns"]:
        TestApp(api, display_name=name)
    live = TestApp.live(api, LOADS)
    ok(api.patch(f"{live.path}/presentation", json={"display_name": "Loads"}))
    console.sign_in()
    tiles = console.main.get_by_role("listitem")
    console.button("Pin Loads").click()
    expect(console.page.get_by_role("navigation", name="Pinned apps")).to_contain_text("Loads")
    expect(tiles.first).to_contain_text("Loads")
    console.check("catalog")

    console.button("Disable Loads").click()
    console.confirm("Disable")
    expect(tiles.first).to_contain_text("Disabled")
    console.field("Find an app").press_sequentially("märz")
    console.page.reload()
    expect(tiles).to_contain_text(["Prüfung März"])
    expect(tiles).to_have_count(1)


def test_a_failure_is_shown_wherever_the_user_has_gone_meanwhile(console, api):
    TestApp(api, display_name="Claims")
    console.sign_in()
    with console.slow("POST", "**/pin", then_fail=503) as held:
        console.button("Pin Claims").click()
        held.wait()
        console.button("Pin Claims").click()
        console.open("/settings")
        console.rows("Members").wait_for()
    expect(console.toast).to_contain_text("The service is busy")
    assert len(held.routes) == 1
    console.button("Dismiss this message").click()

    with console.failing("GET", "**/v1/apps"):
        console.open("/apps")
        expect(console.main).to_contain_text("This could not be loaded")
    console.button("Try again").click()
    expect(console.main).to_contain_text("Claims")


def test_a_viewer_is_offered_nothing_that_changes_anything(console, api):
    app = TestApp.live(api, LOADS)
    console.sign_in("viewer")
    for place in ["/apps", "/data", "/settings/members", "/settings/teams", "/settings/retention"]:
        console.open(place)
        console.settle()
        expect(console.main.get_by_role("button")).to_have_count(0)
    console.open(f"/apps/{app.id}/settings")
    expect(console.page.locator(".tabs [aria-current]")).to_have_text("Rules")


def test_a_new_name_is_kept_through_a_reload_and_a_failed_save(console, api):
    app = TestApp(api, display_name="Claims")
    console.sign_in()
    console.open(f"/apps/{app.id}/settings")
    console.field("Name").fill("   ")
    expect(console.main.get_by_role("alert")).to_have_text("An app needs a name.")
    console.field("Name").fill("Travel claims")
    console.page.reload()
    with console.failing("PATCH", "**/presentation"):
        console.button("Save").click()
        expect(console.main.get_by_role("alert")).to_contain_text("The service is busy")
    console.check("app-settings")
    console.button("Save").click()
    expect(console.page.get_by_role("heading", level=1)).to_have_text("Travel claims")


def test_deleting_an_app_asks_before_it_drops_acts_that_wait(console, stack, api):
    content = LOADS | {"contract": LOADS["contract"] | {"acts": [{"name": "pay", "outcome": "passed"}]}}
    app = TestApp.live(api, content)
    slug = ok(app.get(""))["slug"]
    with Receiver(500) as receiver:
        add_webhook(api, receiver)
        app.run(loads(a=1))
        stack.drain()
    console.sign_in()
    console.open(f"/apps/{app.id}/settings")
    console.button("Delete app").click()
    expect(console.dialog.get_by_role("button", name="Delete")).to_be_disabled()
    console.field(f"Type {slug} to confirm").fill(slug)
    console.expect_refusal(409)
    console.confirm("Delete")
    expect(console.dialog).to_contain_text("1 act has not been sent yet")
    console.dialog.get_by_label("Drop the acts").check()
    console.confirm("Delete")
    expect(console.main).to_contain_text("No apps yet")

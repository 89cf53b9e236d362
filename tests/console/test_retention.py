from playwright.sync_api import expect

from tests.harness.apps import LOADS, TestApp, loads, ok


def change(console):
    console.open("/settings/retention")
    console.main.get_by_role("button", name="Change retention").click()


def test_a_retention_says_what_it_will_prune_and_asks_first(console, stack, travel, api):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=1))
    stack.drain()
    travel(3 * 86_400)
    console.sign_in()
    change(console)
    console.field("Days to keep live runs").fill("2,555")
    expect(console.dialog.get_by_role("alert")).to_contain_text("with no separators")
    console.field("Days to keep live runs").fill("2")
    expect(console.dialog).to_contain_text("Saving prunes live runs that ended before")
    console.confirm("Save and prune")
    console.check("retention-dialog")
    assert ok(app.get("/retention"))["days"] is None

    console.field("I understand that this cannot be undone").check()
    with console.failing("PUT", "**/retention"):
        console.confirm("Save and prune")
        expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.confirm("Save and prune")
    expect(console.rows("Retention")).to_contain_text("2 days")
    stack.sweep()
    expect(console.rows("Retention")).to_contain_text("1 run pruned")
    console.check("retention")
    assert ok(api.get(f"/v1/runs/{run['id']}"))["pruned_at"]


def test_a_hold_that_was_placed_meanwhile_is_not_lifted(console, api, owner):
    app = TestApp.live(api, LOADS)
    console.sign_in()
    change(console)
    ok(owner.put(f"{app.path}/retention", json={"hold": True}))
    console.field("Days to keep dry runs").fill("30")
    console.field("I understand that this cannot be undone").check()
    console.confirm("Save and prune")
    expect(console.rows("Retention")).to_contain_text("On hold")
    assert ok(app.get("/retention"))["dry_run_days"] == 30

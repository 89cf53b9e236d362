"""Reading an earlier version, and going back to it."""

from playwright.sync_api import expect

from tests.console.history import FREIGHT, app_with_history, link, visit
from tests.harness.apps import ok, varied


def test_a_version_shows_all_its_content_and_what_the_gate_found(console, api, owner):
    app = app_with_history(api)
    content = varied(
        FREIGHT, limit=150, gate={"max_flipped_share": 0.02}, thresholds={"ceilings": {"sum": 9000}}
    )
    content["logic"] |= {"outputs": {"sum": "row.amount"}, "decisions": {"passed": "settle"}}
    app.draft(content)
    ok(owner.post(f"{app.path}/versions/2/publish", json={"override_reason": "Year end"}))
    visit(console, app, "versions", "viewer")
    expect(console.rows("Versions")).to_contain_text(["Gate overridden: Year end", "Superseded"])
    expect(console.main.get_by_role("button")).to_have_count(0)
    link(console, "Version 2").click()
    console.page.reload()
    for text in ("3 of 5 subjects flip", "9000", "settle", "At most 2%", "A load stays within the limit."):
        expect(console.dialog).to_contain_text(text)
    console.check("version")


def test_rolling_back_and_discarding_show_what_they_change(console, api):
    app = app_with_history(api)
    app.publish(varied(FREIGHT, limit=150))
    app.draft(varied(FREIGHT, limit=7))
    visit(console, app, "versions")
    console.button("Roll back to 1").wait_for()
    console.check("versions")
    console.button("Roll back to 1").click()
    expect(console.dialog).to_contain_text("limit 150 becomes 100")
    with console.slow("POST", "**/activate", then_fail=503) as held:
        console.confirm("Make it active")
        held.wait()
    expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.confirm("Make it active")
    expect(console.toast).to_have_text("Version 1 is active. Draft 3 is still there, and dry runs use it.")
    assert ok(app.get())["version"] == 1

    console.button("Discard").click()
    expect(console.dialog).to_contain_text("limit 100 becomes 7")
    app.draft(varied(FREIGHT, limit=8))
    console.expect_refusal(409)
    console.confirm("Discard the draft")
    expect(console.toast).to_contain_text("it was not discarded")
    console.button("Discard").click()
    expect(console.dialog).to_contain_text("limit 100 becomes 8")
    console.confirm("Discard the draft")
    expect(console.rows("Versions")).to_have_count(2)


def test_changes_are_shown_against_the_version_that_is_active_by_now(console, api):
    app = app_with_history(api)
    app.publish(varied(FREIGHT, limit=150))
    app.publish(varied(FREIGHT, limit=200))
    app.draft(varied(FREIGHT, limit=7))
    visit(console, app, "versions")
    expect(console.main).to_contain_text("Compare with 3")
    ok(api.post(f"{app.path}/versions/2/activate"))
    console.button("Roll back to 1").click()
    expect(console.dialog).to_contain_text("It replaces version 2")
    expect(console.dialog).to_contain_text("limit 150 becomes 100")
    console.confirm("Cancel")
    console.button("Discard").click()
    expect(console.dialog).to_contain_text("limit 150 becomes 7")

"""From a draft to the active version."""

from playwright.sync_api import expect

from tests.api.hosted.publisher import table
from tests.console.history import FREIGHT, LOADS_CSV, app_with_history, finish_backtest, link, panel, visit
from tests.harness.apps import TestApp, ok, varied

CARDS = FREIGHT["logic"]["cards"]


def changes(console):
    return panel(console, "What changes from version 1").get_by_role("listitem")


def test_a_broken_case_comes_first_and_the_changes_are_in_words(console, api):
    app = app_with_history(api)
    ok(app.expect({"subject_key": "b", "expected_outcome": "failed", "note": "Disputed"}))
    draft = varied(FREIGHT, limit=150, cards=[CARDS[0], CARDS[1] | {"require": "row.carrier != 'Pale'"}])
    draft["contract"]["reads"].append({"name": "rates", "kind": "reference_table", "ref": "rates"})
    table(api, "rates", 100)
    app.draft(draft)
    visit(console, app, "versions")
    with console.slow("POST", "**/check") as held:
        link(console, "Publish draft 2").click()
        held.wait()
        expect(console.button("Publish")).to_be_disabled()
    expect(console.main.get_by_role("heading", level=2).first).to_have_text(
        "This draft breaks 1 acceptance case"
    )
    expect(console.rows("Broken cases")).to_have_text(["bFailedPassedDisputed"])
    expect(changes(console)).to_contain_text(
        [
            "limit 100 becomes 15050% more.",
            "carrier is not “Grey” becomes carrier is not “Pale”",
            "Adds the data rates",
        ]
    )
    finish_backtest(console)
    expect(panel(console, "Impact")).to_contain_text("390.30 of “amount” moves from hold to approve")
    console.check("publish")

    with console.failing("POST", "**/publish"):
        console.button("Publish").click()
        expect(console.main.get_by_role("alert")).to_contain_text("Draft 2 was not published")
    console.button("Publish").click()
    expect(console.toast).to_contain_text("Version 2 is published")
    assert ok(app.get())["version"] == 2


def test_what_someone_else_saved_meanwhile_is_shown_and_can_then_be_published(console, api):
    app = app_with_history(api)
    app.draft(varied(FREIGHT, limit=150))
    visit(console, app, "publish")
    expect(console.button("Publish")).to_be_enabled()
    app.draft(varied(FREIGHT, limit=15000))
    console.expect_refusal(409)
    console.button("Publish").click()
    expect(console.main).to_contain_text("New since you came:The parameter limit 150 becomes 15,000")
    assert ok(app.get())["version"] == 1
    console.button("Publish").click()
    expect(console.toast).to_contain_text("Version 2 is published")
    assert ok(app.get("/logic"))["active"]["params"] == {"limit": 15000}


def test_the_gate_waits_for_its_backtest_and_takes_a_reason(console, api, monkeypatch):
    monkeypatch.setattr("decisis.features.gate.flipped_share.MAX_RUNS", 0)
    app = app_with_history(api)
    app.draft(varied(FREIGHT, limit=150, gate={"max_flipped_share": 0.1, "days": 90}))
    visit(console, app, "publish")
    expect(console.page.get_by_role("progressbar")).to_have_count(2)
    expect(console.button("Publish")).to_be_disabled()
    console.stack.drain()
    expect(panel(console, "Gate")).to_contain_text(
        "2 of 5 decisions in the last 90 days would flip (40%). At most 10%"
    )
    console.field("Reason to publish anyway").fill("The board raised the limit.")
    console.page.reload()
    expect(panel(console, "Impact")).to_be_visible()
    console.check("publish-gate")
    console.button("Override and publish").click()
    expect(console.toast).to_contain_text("Version 2 is published")
    assert ok(app.get("/versions/2"))["override_reason"] == "The board raised the limit."


def test_a_draft_that_needs_a_second_person_goes_to_another_owner(console, api, owner):
    app = TestApp(owner, varied(FREIGHT, cards=[*CARDS, {"id": "later", "sentence": "No detours."}]))
    visit(console, app, "publish")
    expect(console.main.get_by_role("alert")).to_contain_text("“No detours.” has no condition yet")
    app.draft(varied(FREIGHT, gate={"second_person": True}))
    console.page.reload()
    expect(console.main.get_by_role("alert")).to_contain_text("another owner must publish it")
    expect(console.button("Publish")).to_be_disabled()
    console.check("publish-second-person")

    ok(owner.post("/v1/team/invite", json={"email": f"{app.slug}@example.com", "role": "owner"}), 201)
    console.open(f"session={console.stack.session(f'{app.slug}@example.com')}")
    console.page.get_by_role("heading", name="Apps", exact=True).wait_for()
    console.open(f"/apps/{app.id}/publish")
    console.button("Publish").click()
    expect(console.toast).to_contain_text("Version 1 is published")
    assert ok(app.get("/versions/1"))["published_by"] == f"{app.slug}@example.com"


def test_a_new_gated_app_gets_its_first_cases_and_goes_live(console, api):
    app = TestApp(api, varied(FREIGHT, gate={"acceptance": True}))
    ok(app.run_file(LOADS_CSV, dry_run=True), 201)
    app.run({"loads": [{"id": "z", "amount": 900}]}, dry_run=True, content=varied(FREIGHT, limit=1000))
    visit(console, app, "publish")
    console.button("Choose cases").click()
    console.dialog.get_by_role("checkbox", name="a Passed").check()
    console.dialog.get_by_role("checkbox", name="d Failed").check()
    console.check("publish-first-cases")
    console.confirm("Keep as cases")
    expect(panel(console, "Gate")).to_contain_text("2 of 2 acceptance cases decided as expected")
    console.button("Publish").click()
    expect(console.toast).to_contain_text("Version 1 is published")
    assert ok(app.get())["enabled"]

"""Every key of content has a form."""

from decimal import Decimal

from playwright.sync_api import expect

from tests.console.editing import add_named, choose, edit, group, part, problems, save
from tests.harness.apps import LOADS, TestApp, ok


def test_safeguards_are_set(console, api):
    app = TestApp(api, LOADS)
    edit(console, app, "?part=safeguards")
    console.field("The gate is on").check()
    console.field("Subjects that may flip, in %").fill("120")
    expect(problems(console)).to_contain_text("The gate Write a percentage from 0 to 100.")
    console.field("Subjects that may flip, in %").fill("0.7 %")
    console.field("Days of history").fill("30")
    console.field("The acceptance cases must pass").check()
    console.field("Someone other than its last editor must publish a draft").check()
    console.field("Ceiling of quantity").fill("5000.10")
    console.field("Confidence needed, in %").fill("85")
    console.field("Team that must approve an override").fill("CFO ")
    console.field("Whoever asks for an override may approve it").uncheck()
    console.field("A program, through the API").uncheck()
    console.field("A schedule").check()
    choose(console.page, "Days", "Monday to Friday")
    console.field("Time").fill("07:30")
    console.field("Time zone").fill("Europe/Berlin")
    console.check("edit-safeguards")
    gate = {"max_flipped_share": Decimal("0.007"), "days": 30, "acceptance": True, "second_person": True}
    assert save(console, app) == LOADS | {
        "gate": gate,
        "thresholds": {
            "ceilings": {"quantity": Decimal("5000.1")},
            "auto_execute_above_confidence": Decimal("0.85"),
        },
        "overrides": {"team": "CFO", "self_approve": False},
        "triggers": {"api": False, "schedule": {"cron": "30 7 * * 1-5", "timezone": "Europe/Berlin"}},
    }


def test_results_and_approvals_are_set(console, api):
    ok(api.post("/v1/review-teams", json={"name": "Managers"}), 201)
    app = TestApp(api, LOADS)
    edit(console, app, "?part=results")
    console.field("Failed").fill("reject")
    add_named(console, "Add output", "Load id")
    choose(group(console.page, "load_id"), "Value", "id")
    console.button("Add act").click()
    expect(problems(console)).to_contain_text("Act 2 Fill this in.")
    console.page.keyboard.type("notify")
    choose(group(console.page, "Act 2"), "Fires when", "A subject gets a decision")
    console.field("The decision").fill("reject")
    console.check("edit-results")

    part(console, "Cards")
    choose(console.page, "If it does not hold", "Ask a person")
    choose(console.page, "What the person gives", "An approval, by a second person")
    console.field("Team").fill("Manager")
    expect(console.main).to_contain_text("There is no such team yet")
    console.field("Team").fill("Managers")
    console.page.get_by_text("Its id, reason code and more").click()
    console.field("Reason code").fill("TOO_MANY")
    group(console.page, "Outputs that the person may change").get_by_label("quantity").check()

    content = save(console, app)
    assert content["contract"]["acts"][1] == {"name": "notify", "decision": "reject"}
    assert content["logic"]["decisions"] == {"failed": "reject"}
    assert content["logic"]["outputs"]["load_id"] == "row.id"
    review = {"kind": "approval", "team": "Managers", "may_set": ["quantity"]}
    asking = {"on_fail": "review", "code": "TOO_MANY", "review": review}
    assert content["logic"]["cards"] == [LOADS["logic"]["cards"][0] | asking]


def test_fields_are_declared_and_marked_personal(console, api):
    app = TestApp(api, LOADS)
    ok(app.run_file("id,quantity,Driver Name\na,1,Kim\n", dry_run=True), 201)
    edit(console, app, "?part=data")
    console.button("Add all its columns").click()
    console.field("driver_name is personal").check()
    choose(console.page, "How quantity is written", "1.200,50")
    choose(console.page, "A run stores", "Only the columns that have a field")
    console.field("id is personal").check()
    expect(problems(console)).to_contain_text("What one decision is about")
    console.field("id is personal").uncheck()
    [read] = save(console, app)["contract"]["reads"]
    assert read["keep"] == "declared"
    assert read["fields"] == {
        "id": "text",
        "quantity": {"type": "number", "decimal": ","},
        "driver_name": {"type": "text", "column": "Driver Name", "personal": True},
    }


def test_an_app_with_no_content_gets_its_input_its_mode_and_its_hosting(console, api):
    app = TestApp(api)
    edit(console, app, "?part=data")
    add_named(console, "Add input field", "amount")
    console.field("amount is required").check()
    choose(group(console.page, "It is known by"), "Value", "amount")
    part(console, "Advanced")
    choose(console.page, "Mode", "Your own agent decides")
    console.field("Seconds that the agent holds a task").fill("60")
    console.field("Home page").fill("example.com")
    expect(problems(console)).to_contain_text("Write an address that starts with https://.")
    console.field("Home page").fill("")
    console.field("Allowed origins").fill("https://a.example\nhttps://b.example\n")
    console.check("edit-advanced")
    schema = {"type": "object", "properties": {"amount": {"type": "number"}}, "required": ["amount"]}
    assert save(console, app) == {
        "mode": "external",
        "gate": {"max_flipped_share": Decimal("0.05"), "days": 90},
        "input_contract": schema,
        "logic": {"key": "input.amount"},
        "external": {"lease_seconds": 60},
        "allowed_origins": ["https://a.example", "https://b.example"],
    }

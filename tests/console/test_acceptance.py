"""Subjects whose right answer is known."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.console.history import FREIGHT, app_with_history, panel, visit
from tests.harness.apps import ok, varied


@pytest.fixture
def app(api):
    return app_with_history(api)


def case(key, outcome, **more):
    return {"subject_key": key, "expected_outcome": outcome, **more}


def saved(app):
    return ok(app.get("/acceptance"))["acceptance"]


def test_the_draft_is_scored_on_the_cases_of_every_day(console, app):
    monday = b"id,carrier,amount\nm,Alder,10\n"
    ok(app.run_file(monday), 201)
    ok(app.expect(case("m", "passed"), case("b", "failed", note="Disputed"), case("typo", "passed")))
    app.draft(varied(FREIGHT, limit=150))
    dry = ok(app.run_file(monday, dry_run=True), 201)
    visit(console, app, f"acceptance?run_id={dry['id']}", "senior_member")
    expect(panel(console, "Draft 2 against all cases")).to_contain_text("Fails")
    expect(panel(console, "One run alone")).to_contain_text("holds 1 of 3 cases")
    expect(console.rows("Cases")).to_contain_text(
        ["Broken decided PassedDisputed", "No run holds it", "As expected"]
    )
    expect(console.main).not_to_contain_text("100%")
    console.check("acceptance")
    console.button("Broken").click()
    console.page.reload()
    expect(console.rows("Cases")).to_have_count(1)

    console.button("Change b").click()
    console.field("The right outcome").select_option("passed")
    console.confirm("Save the case")
    expect(panel(console, "Draft 2 against all cases")).to_contain_text("Not every case can be tested")
    assert saved(app)["cases"][1] == case("b", "passed", note="Disputed")


def test_cases_removed_quickly_all_go_and_a_failed_removal_is_named(console, app):
    ok(app.expect(case("a", "passed"), case("b", "failed"), case("c", "failed")))
    visit(console, app, "acceptance")
    with console.slow("PATCH", "**/acceptance") as held:
        console.button("Remove a").click()
        console.button("Remove b").click()
        held.wait(2)
    expect(console.rows("Cases")).to_have_count(1)
    with console.slow("PATCH", "**/acceptance", then_fail=503) as held:
        console.button("Remove c").click()
        held.wait()
        console.tab("Versions")
    expect(console.toast).to_contain_text("The case c was not removed")
    assert saved(app)["cases"] == [case("c", "failed")]


def test_a_typed_key_is_trimmed_and_the_set_grows_from_its_weak_spots(console, app):
    visit(console, app, "acceptance")
    console.button("Add case").click()
    console.field("Subject").fill("a ")
    with console.failing("PATCH", "**/acceptance"):
        console.confirm("Save the case")
        expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.confirm("Save the case")
    expect(panel(console, "Version 1 against all cases")).to_contain_text("Passes")
    console.button("Tolerance").click()
    console.field("Percent of the cases that may be broken").fill("10.000000000000000001 %")
    console.confirm("Save")
    console.button("Test strength").click()
    console.button("Add as a case").first.wait_for()
    console.check("acceptance-strength")
    console.button("Add as a case").first.click()
    expect(console.main).to_contain_text("2 cases")
    assert saved(app)["tolerance"] == Decimal("0.10000000000000000001")
    assert saved(app)["cases"][0] == case("a", "passed")


def test_keeping_a_subject_that_has_a_case_asks_first_and_keeps_its_note(console, app):
    old = case("b", "passed", note="Agreed with Alder")
    ok(app.expect(old))
    run = ok(app.get("/runs"))["runs"][0]["id"]
    ok(app.run_file(b"id,carrier,amount\nb,Alder,1\n"), 201)
    console.sign_in("senior_member")
    console.open(f"/runs/{run}/verdicts?subject=b")
    console.button("Keep as a case").click()
    console.expect_refusal(409)
    console.button("Save the case").click()
    expect(console.page.get_by_role("alert")).to_contain_text("b has a case already. It expects:Passed")
    assert saved(app)["cases"] == [old]
    console.check("acceptance-keep")
    console.button("Replace the case").click()
    expect(console.toast).to_contain_text("b is an acceptance case")
    assert (saved(app)["cases"], saved(app)["pins"]) == ([old | {"expected_outcome": "failed"}], [run])


def test_a_viewer_sees_the_cases_beside_the_latest_run(console, app):
    ok(app.expect(case("b", "passed")))
    visit(console, app, "acceptance", "viewer")
    expect(console.rows("Broken cases")).to_contain_text(["bPassedFailed"])
    expect(console.main.get_by_role("button")).to_have_count(0)

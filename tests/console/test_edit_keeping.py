"""Nothing that is typed into the editor is lost, or saved as something else."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.console.editing import choose, edit, expression, group, part, problems, save
from tests.harness.apps import LOADS, TestApp, ok, varied


@pytest.fixture
def app(api):
    return TestApp.live(api, LOADS)


def params(app):
    return ok(app.get("/versions/2"))["content"]["logic"]["params"]


def test_a_number_with_separators_stays_as_typed_and_is_not_saved(console, app):
    edit(console, app)
    console.field("limit").fill("1")
    console.page.keyboard.type(",200")
    console.tab("Runs")
    console.tab("Edit")
    console.button("Save draft").click()
    expect(console.field("limit")).to_be_focused()
    expect(console.field("limit")).to_have_value("1,200")
    expect(problems(console)).to_contain_text("Parameter limit Write a number such as 1200.50")
    assert ok(app.get("/logic"))["draft"] is None
    console.field("limit").fill("1.200")
    expect(group(console.page, "Parameters")).to_contain_text("For 1200, leave it out.")


def test_broken_json_outlives_a_reload(console, app):
    edit(console, app, "?part=json")
    broken = '{"logic": {"params": {"limit": 1 "other": 2}}}'
    console.field("Content as JSON").fill(broken)
    console.page.reload()
    expect(console.field("Content as JSON")).to_have_text(broken)
    expect(problems(console)).to_contain_text("This is not JSON yet")
    console.check("edit-json")
    part(console, "Cards")
    expect(console.main).to_contain_text("The forms cannot show this content")

    part(console, "JSON")
    console.field("Content as JSON").fill('{"logic": {"params": {"limit": 1, "limit": 2}}}')
    expect(problems(console)).to_contain_text("logic.params.limit is given twice")
    console.field("Content as JSON").fill('{"logic": {"cards": 5}}')
    expect(console.page.locator(".cm-lintRange-error")).to_have_text("5")
    console.button("Discard").click()
    console.confirm("Discard")
    expect(console.field("Content as JSON")).to_contain_text("quantity-tolerance")


def test_closing_the_tab_asks_first_on_any_page(console, app):
    edit(console, app)
    console.field("limit").click()
    console.page.keyboard.type("5")
    typed = console.field("limit").input_value()
    console.open("/apps")
    with console.page.expect_event("dialog") as asked:
        console.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    console.page.go_back()
    expect(console.field("limit")).to_have_value(typed)


def test_what_is_typed_during_a_save_stays_and_can_be_saved_next(console, app):
    edit(console, app)
    console.field("limit").fill("150")
    with console.slow("PATCH", "**/v1/apps/*") as held:
        console.button("Save draft").click()
        held.wait()
        console.field("limit").fill("175")
    expect(console.toast).to_contain_text("Saved as draft 2")
    console.settle()
    expect(console.field("limit")).to_have_value("175")
    expect(console.main.get_by_role("status").last).to_have_text("Unsaved changes")
    assert params(app) == {"limit": 150}
    assert save(console, app)["logic"]["params"] == {"limit": 175}


def test_the_saved_values_stay_while_the_page_catches_up(console, app):
    edit(console, app)
    console.field("limit").fill("150")
    with console.slow("GET", f"**/v1/apps/{app.id}") as held, console.page.expect_response("**/versions/*"):
        console.button("Save draft").click()
        held.wait()
    console.field("Sentence").fill("Reworded.")
    assert save(console, app)["logic"]["params"] == {"limit": 150}


def test_a_save_that_fails_after_she_has_left_is_reported_and_loses_nothing(console, app):
    edit(console, app)
    console.field("limit").fill("150")
    with console.slow("PATCH", "**/v1/apps/*", then_fail=503) as held:
        console.button("Save draft").click()
        held.wait()
        console.tab("Rules")
    expect(console.toast).to_contain_text("was not saved, and your changes are kept")
    console.tab("Edit")
    expect(console.field("limit")).to_have_value("150")


def test_a_choice_in_the_builder_waits_for_a_server_that_is_down(console, app):
    edit(console, app)
    require = group(console.page, "Require")
    expect(require.get_by_label("Comparison")).to_have_value("<=")
    with console.failing("POST", "**/v1/conditions"):
        choose(require, "Comparison", "is less than")
        expect(console.main).to_contain_text("Your changes are kept, but could not be checked")
    assert save(console, app)["logic"]["cards"][0]["require"] == "row.quantity < params.limit"
    expect(expression(console)).to_have_text("row.quantity < params.limit")


def test_editing_changes_no_number(console, api):
    given = '"limit": 0.1000000000000000055511, "id": 9007199254740993, "list": [1e-30, 2.50]'
    app = TestApp(api)
    ok(api.patch(app.path, content=f'{{"content": {{"logic": {{"params": {{{given}}}}}}}}}'))
    before = ok(app.get("/versions/1"))["content"]["logic"]["params"]
    edit(console, app)
    console.field("limit").fill("12345678901234567.000000001")
    part(console, "JSON")
    console.field("Content as JSON").press("Space")
    console.page.reload()
    assert before["id"] == 9007199254740993
    assert save(console, app)["logic"]["params"] == before | {"limit": Decimal("12345678901234567.000000001")}


def test_another_persons_draft_is_replaced_only_on_request(console, app):
    edit(console, app)
    console.field("limit").fill("150")
    app.draft(varied(LOADS, limit=7))
    console.expect_refusal(409)
    console.button("Save draft").click()
    expect(console.dialog).to_contain_text("The parameter limit 7 becomes 150")
    assert params(app) == {"limit": 7}
    console.confirm("Replace their draft")
    expect(console.toast).to_contain_text("Saved")
    expect(console.main).to_contain_text("No unsaved changes")
    assert params(app) == {"limit": 150}

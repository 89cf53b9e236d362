"""Rules that come from reviews."""

from playwright.sync_api import expect

from tests.console.history import FREIGHT, visit
from tests.harness.apps import LOADS, TestApp, loads, ok
from tests.harness.reviews import held


def ask_for_a_rule(console, owner, review, note):
    answer = {"values": {"outcome": "passed", "note": note}, "feedback": {"generalize": True}}
    ok(owner.post(f"/v1/reviews/{review['id']}/resolve", json=answer))
    console.stack.drain()


def test_a_suggestion_shows_its_reviews_and_asking_for_it_again_is_answered(
    console, api, owner, stack, workspace
):
    app = TestApp.live(api, FREIGHT)
    reviews = held(stack, app, {"loads": [{"id": key, "carrier": None, "amount": 5} for key in "ab"]})
    ask_for_a_rule(console, owner, reviews["a"], "Our own lorry")
    visit(console, app, "suggestions")
    expect(console.rows("Reviews behind")).to_have_text(
        [f"aPassed{workspace.owner_email}Our own lorryDecides the same"]
    )
    expect(console.main.get_by_role("list", name="Changes")).to_contain_text("carrier is blank or")
    console.check("suggestions")
    with console.slow("POST", "**/promote", then_fail=503) as waiting:
        console.button("Add to the draft").click()
        waiting.wait()
    expect(console.toast).to_contain_text("The service is busy")
    console.button("Add to the draft").click()
    expect(console.toast).to_contain_text("The card is in draft 2")

    ask_for_a_rule(console, owner, reviews["b"], "Ours too")
    console.page.reload()
    expect(console.main).to_contain_text(
        "from b, and no new one was made. Draft 2, which is not published yet, already decides"
    )
    console.button("Added").click()
    expect(console.main).to_contain_text("Added to draft 2")


def test_a_rule_with_no_condition_is_added_only_after_a_warning(console, api, owner, stack):
    app = TestApp.live(api, LOADS | {"thresholds": {"ceilings": {"quantity": 10}}})
    ask_for_a_rule(console, owner, held(stack, app, loads(a=50))["a"], "Up to 60 is fine")
    visit(console, app, "suggestions")
    console.button("Add to the draft").click()
    expect(console.dialog).to_contain_text("nothing can be published until")
    console.check("suggestions-no-condition")
    assert ok(app.get("/logic"))["draft"] is None
    console.confirm("Add it and write the condition")
    console.page.wait_for_url("**/edit?*")
    assert [card["state"] for card in ok(app.get("/logic"))["draft"]["cards"]] == ["compiled", "pending"]


def test_a_suggestion_that_someone_else_closed_says_so(console, api, owner, stack):
    app = TestApp.live(api, LOADS)
    ask_for_a_rule(console, owner, held(stack, app, loads(a=None))["a"], "Empty")
    visit(console, app, "suggestions", "senior_member")
    console.button("Dismiss").wait_for()
    ok(api.post(f"/v1/rule-candidates/{ok(app.get('/rule-candidates'))['data'][0]['id']}/dismiss"))
    console.expect_refusal(409)
    console.button("Dismiss").click()
    expect(console.toast).to_contain_text("Someone else has added or dismissed this suggestion")
    expect(console.main).to_contain_text("No open suggestions")

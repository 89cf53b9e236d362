"""The inbox, and what each role is offered."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.harness.apps import LOADS, TestApp, loads, ok, varied


@pytest.fixture
def app(stack, api):
    """With three open reviews."""
    app = TestApp.live(api, varied(LOADS, mode="assisted", acts=[]))
    app.run(loads(a=None, b=None, c=None))
    stack.drain()
    return app


def press(console, *keys):
    for key in keys:
        console.page.keyboard.press(key)


def test_a_senior_member_clears_the_inbox_from_the_keyboard(console, app):
    first, second, third = (review["subject_key"] for review in app.reviews())
    email = console.sign_in("senior_member")
    console.open("/reviews")
    question = console.page.get_by_role("article").get_by_role("heading").first
    expect(question).to_contain_text(f"{first} is held")

    press(console, "j", "f", "n")
    console.page.keyboard.type("jpk no papers")
    press(console, "Control+Enter")
    expect(question).to_contain_text(f"{third} is held")
    expect(console.page.get_by_role("group", name="Precedents")).to_contain_text("jpk no papers")
    press(console, "p", "Enter")
    expect(question).to_contain_text(f"{first} is held")
    press(console, "Control+Enter", "p", "Enter")
    expect(console.main).to_contain_text("Nothing is waiting")

    standing = app.subjects()
    assert [standing[key]["outcome"] for key in (first, second, third)] == ["passed", "failed", "passed"]
    assert standing[second]["decided_by"] == {"type": "human", "label": email}


def test_a_proposal_is_used_and_the_rule_that_follows_goes_to_the_draft(console, stack, app):
    for review in app.reviews():
        ok(app.api.post(f"/v1/reviews/{review['id']}/resolve", json={"values": {"outcome": "passed"}}))
    app.run(loads(d=None))
    stack.drain()
    console.sign_in()
    console.open("/reviews")
    expect(console.main).to_contain_text("Proposed from precedents")
    console.field("Suggest a rule from this answer").check()
    press(console, "a", "Enter")
    expect(console.main).to_contain_text("Nothing is waiting")
    [resolved] = [review for review in app.reviews("resolved") if review["subject_key"] == "d"]
    assert resolved["values"]["outcome"] == "passed"
    assert (resolved["feedback"]["proposal_verdict"], resolved["feedback"]["generalize"]) == (
        "accepted",
        True,
    )

    stack.drain()
    console.open(f"/apps/{app.id}/suggestions")
    console.button("Add to the draft").first.click()
    console.button("Publish draft 2").wait_for()
    assert app.run(loads(e=None), dry_run=True)["summary"]["passed"] == 1


def test_the_form_follows_the_reviews_contract(console, api):
    app = TestApp.live(api, LOADS)
    properties = {"amount": {"type": "number"}, "urgent": {"type": "boolean"}, "tags": {"type": "array"}}
    contract = {"type": "object", "required": ["amount", "urgent"], "properties": properties}
    ok(app.post("/reviews", kind="data_request", question="How much?", input_contract=contract), 201)
    console.sign_in("senior_member")
    console.open("/reviews")
    console.field("No").check()
    console.field("Amount").fill("1,200")
    console.button("Resolve").click()
    expect(console.main.get_by_role("alert")).to_contain_text("Amount: write a number")
    console.field("Amount").fill("1200.100000000000000001")
    console.button("Resolve").click()
    expect(console.main).to_contain_text("Nothing is waiting")
    [review] = app.reviews("resolved")
    assert review["values"] == {"amount": Decimal("1200.100000000000000001"), "urgent": False}


def test_a_review_is_assigned_and_another_is_withdrawn(console, app):
    first, second, _ = (review["id"] for review in app.reviews())
    console.sign_in("senior_member")
    console.open("/reviews")
    for verb, left in [("Assign", 2), ("Withdraw", 1)]:
        console.button(verb).click()
        console.confirm(verb)
        expect(console.main).to_contain_text(f"{left} open")
    assert [review["id"] for review in app.reviews("assigned") + app.reviews("cancelled")] == [first, second]


def test_the_second_of_two_resolvers_is_told(console, app):
    console.sign_in("senior_member")
    console.open("/reviews")
    console.field("Passed").check()
    ok(app.api.post(f"/v1/reviews/{app.reviews()[0]['id']}/resolve", json={"values": {"outcome": "failed"}}))
    console.expect_refusal(409)
    console.button("Resolve").click()
    expect(console.main.get_by_role("alert")).to_contain_text("resolved")


@pytest.mark.parametrize(
    ("role", "pages", "buttons"),
    [
        ("viewer", [], []),
        ("member", [], ["Type input", "Choose a file"]),
        ("senior_member", ["Verdict diff", "Sweep"], ["Disable", "Type input", "Choose a file"]),
    ],
)
def test_controls_above_the_role_are_not_offered(console, app, role, pages, buttons):
    app.draft(varied(LOADS, limit=1))
    console.sign_in(role)
    console.open(f"/apps/{app.id}/runs")
    tabs = console.page.get_by_role("navigation", name="Pages").get_by_role("link")
    expect(tabs).to_have_text(["Rules", "Runs", "Acceptance", *pages, "Suggestions", "Versions"])
    expect(console.main.get_by_role("button")).to_have_text(buttons)
    console.open("/settings/keys")
    expect(tabs).to_have_text(["Members"])
    expect(console.rows("Members")).to_have_count(2)
    expect(console.main.get_by_role("button")).to_have_count(0)
    console.open("/reviews")
    expect(console.main).to_contain_text("Does it pass?")
    expect(console.button("Resolve")).to_have_count(int(role == "senior_member"))


def test_an_override_shows_the_failed_cards_and_who_has_approved(console, stack, api, owner, workspace):
    approval = {"id": "seen", "require": "false", "on_fail": "review", "review": {"kind": "approval"}}
    cards = [*LOADS["logic"]["cards"], approval, approval | {"id": "seen-twice"}]
    app = TestApp.live(api, varied(LOADS, cards=cards))
    app.run(loads(a=200))
    stack.drain()
    first = ok(
        app.post("/reviews", question="Bill it anyway?", subject_key="a", context={"why": "Urgent"}), 201
    )
    ok(owner.post(f"/v1/reviews/{first['id']}/resolve", json={"values": {"outcome": "passed"}}))
    console.sign_in("senior_member")
    console.open("/reviews")
    for text in ("Hold any load above the limit.", f"Approved so far by {workspace.owner_email}.", "Urgent"):
        expect(console.page.get_by_role("article")).to_contain_text(text)
